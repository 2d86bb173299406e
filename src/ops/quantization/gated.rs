//! A gated unit between a dequantisation and a quantisation.

use std::ops::Range;

use super::groups::{Listing, leading_rows, ranges};
use super::levels::{adjust, adjust_runs, store_quantised, stretch_rows};
use crate::ops::activation::sigmoid::silu;
use crate::ops::prelude::*;
use crate::validate::{if_given, require};

/// Plans scaling an INT32 `x`, multiplying one half of each row by the SiLU of the other, and quantising that to INT8.
/// `groupIndexOptional` counts the rows that use each row of the scales.
pub fn aclnnDequantSwigluQuant(
    card: &Card,
    x: In,
    weightScaleOptional: Option<In>,
    activationScaleOptional: Option<In>,
    biasOptional: Option<In>,
    quantScaleOptional: Option<In>,
    quantOffsetOptional: Option<In>,
    groupIndexOptional: Option<In>,
    activateLeft: bool,
    quantModeOptional: Option<Mut<Text>>,
    yOut: Const<Out>,
    scaleOut: Const<Out>,
) -> Result<Plan> {
    let (mut before, mut after) =
        ([weightScaleOptional, activationScaleOptional, biasOptional], [quantScaleOptional, quantOffsetOptional]);
    let groups = groupIndexOptional;
    validate::only_on(card, NEWER)?;
    validate::of_type(&x, &[ACL_FLOAT16, ACL_BF16, ACL_INT32])?;
    if_given(&[&before[0], &before[1], &after[0], &after[1]], |factors| validate::of_type(factors, &[ACL_FLOAT]))?;
    let biases = Dtypes::of(&[ACL_FLOAT]).and_if(x.dtype() == ACL_INT32, &[ACL_FLOAT16, ACL_BF16, ACL_INT32]);
    if_given(&[&before[2]], |bias| validate::dtype_in(bias, biases))?;
    if_given(&[&groups], |groups| {
        validate::dtype_in(groups, Dtypes::of(&[ACL_INT64]).and_if(card.is(P950), &[ACL_INT32]))
    })?;
    validate::of_type(&yOut, &[ACL_INT8])?;
    validate::of_type(&scaleOut, &[ACL_FLOAT])?;
    if yOut.is_empty() && scaleOut.is_empty() {
        return Ok(Plan::empty());
    }
    if groups.as_ref().is_some_and(|groups| groups.rank() == 2) {
        return Err(validate::left_out("a groupIndexOptional of pairs"));
    }
    let mode = quantModeOptional.map_or(Ok(0), |mode| validate::word_among(&mode, &["static", "dynamic"]));
    let is_dynamic = mode.map_err(validate::in_tiling)? == 1;
    check_tiling(card, &x, (&mut before, &mut after, &groups), is_dynamic, [&yOut, &scaleOut])
        .map_err(validate::in_tiling)?;
    validate::written_in_place(card, &[&x, &yOut, &scaleOut]);

    let (half, count) = (yOut.dims()[yOut.rank() - 1], scaleOut.element_count());
    let operands = ((x, groups), before, after, (yOut, is_dynamic.then_some(scaleOut)));
    let plan = whole(card, operands, move |((x, groups), before, after, (mut y, scale))| {
        let groups = match dense_if_given(&groups)? {
            Some(counts) => ranges("groupIndexOptional", &counts, Listing::Counts, count)?,
            None => vec![Range { start: 0, end: count }],
        };
        let used = groups.last().map_or(0, |rows| rows.end);
        let (mut wide, mut values) = (x.dense::<f32>()?.into_owned(), zeroed::<f32>(used * half)?);
        let is_bias_first = before[2].as_ref().is_some_and(|bias| bias.dtype() == ACL_INT32);
        let [weights, tokens, bias] = before.each_ref().map(dense_if_given::<f32>);
        let [factors, offsets] = after.each_ref().map(dense_if_given::<f32>);
        let (tables, tokens) = ([weights?, bias?, factors?, offsets?], tokens?);
        for (group, rows) in groups.iter().enumerate() {
            let [weights, bias, factors, offsets] = tables
                .each_ref()
                .map(|table| table.as_ref().and_then(|all| all.chunks(all.len() / groups.len()).nth(group)));
            let wide = &mut wide[rows.start * 2 * half..rows.end * 2 * half];
            adjust(wide, bias.filter(|_| is_bias_first), |x, bias| x + bias);
            adjust(wide, weights, |x, scale| x * scale);
            tokens.iter().for_each(|scales| adjust_runs(wide, &scales[rows.clone()], 2 * half, |x, scale| x * scale));
            adjust(wide, bias.filter(|_| !is_bias_first), |x, bias| x + bias);
            let values = &mut values[rows.start * half..rows.end * half];
            for (row, wide) in zip(values.chunks_mut(half), wide.chunks(2 * half)) {
                let (left, right) = wide.split_at(half);
                let (gates, others) = if activateLeft { (left, right) } else { (right, left) };
                fill(row, zip(gates, others).map(|(&gate, other)| silu(gate) * other));
            }
            adjust(values, factors, |x, factor| if is_dynamic { x * factor } else { x / factor });
            adjust(values, offsets, |x, offset| x + offset);
        }
        if let Some(mut scale) = scale {
            let scales = stretch_rows(&mut values, half, ACL_INT8)?;
            leading_rows(&mut scale, scales, &|out, scales| out.store(scales))?;
        }
        leading_rows(&mut y, values, &store_quantised)
    })?;
    Ok(plan.with_reuse(Reuse::Generated))
}

/// Also drops the tensors that the card ignores.
fn check_tiling(
    card: &Card,
    x: &In,
    (before, [factors, offsets], groups): (&mut [Option<In>; 3], &mut [Option<In>; 2], &Option<In>),
    is_dynamic: bool,
    [y, scale]: [&Out; 2],
) -> Result<()> {
    validate::rank_within(x, 2..=8)?;
    validate::last_axes_filled(x, x.rank())?;
    let (leading, width) = (&x.dims()[..x.rank() - 1], x.dims()[x.rank() - 1]);
    validate::multiple_of("the last axis of x", width, if card.is(A2) && groups.is_some() { 64 } else { 2 })?;
    validate::shape_is(y, &[leading, &[width / 2]].concat())?;
    if card.is(P950) {
        validate::shape_is(scale, leading)?;
    }
    validate::count_is(scale, x.element_count() / width)?;
    if_given(&[groups], |groups| validate::rank_within(groups, 1..=1).and(validate::last_axes_filled(groups, 1)))?;
    let count = groups.as_ref().map_or(1, |groups| groups.element_count());
    if x.dtype() == ACL_INT32 {
        require(before[0].is_some(), || "weightScaleOptional is null; an x of INT32 needs it".into())?;
    } else if let Some(given) = std::mem::take(before).into_iter().flatten().next() {
        let message = format!("{} is given with an x of {}", given.name, x.dtype());
        require(card.is(A2), || format!("{message}; it needs one of INT32"))?;
        validate::undocumented(card, true, || message);
    }
    if_given(&[&before[0], &before[2]], |table| validate::count_is(table, count.saturating_mul(width)))?;
    if_given(&[&before[1]], |scales| validate::count_is(scales, scale.element_count()))?;
    if is_dynamic {
        require(offsets.take().is_none() || card.is(A2) && groups.is_none(), || {
            "quantOffsetOptional is given; it needs the quantModeOptional static".into()
        })?;
    } else if factors.is_some() || groups.is_some() || card.is(P950) {
        require(factors.is_some() && (offsets.is_some() || card.is(P950)), || {
            "quantScaleOptional or quantOffsetOptional is null; the quantModeOptional static needs them".into()
        })?;
    } else {
        *offsets = None;
    }
    let may_be_single = !is_dynamic || card.is(A2) && groups.is_none();
    if_given(&[factors, offsets], |table| {
        let is_single = may_be_single && table.element_count() == count;
        if is_single { Ok(()) } else { validate::count_is(table, count.saturating_mul(width / 2)) }
    })
}
