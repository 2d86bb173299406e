//! Sorting copies of the tokens for the experts of one device, and quantising them on the way.

use std::ops::Range;

use super::slots::{Slots, tally};
use crate::ops::prelude::*;
use crate::ops::quantization::groups::leading_rows;
use crate::ops::quantization::levels::{adjust, store_quantised, stretch};
use crate::validate::{if_given, require};

const UNQUANTISED: i64 = -1;
const STATIC: i64 = 0;
const DYNAMIC: i64 = 1;
const ENDS: i64 = 0;
const PAIRS: i64 = 2;

/// Plans `aclnnMoeInitRoutingV2` for the experts in `activeExpertRangeOptional`. `quantMode` is -1, or 0 or 1 for INT8
/// with given or per-row scales. `expertTokensNumType` asks for where each expert ends (0), for counts (1), or for
/// pairs of an expert and its count (2). With `rowIdxType` 1, `expandedRowIdxOut` has the choice of each row.
pub fn aclnnMoeInitRoutingV3(
    card: &Card,
    x: In,
    expertIdx: In,
    scaleOptional: Option<In>,
    offsetOptional: Option<In>,
    activeNum: i64,
    expertCapacity: i64,
    expertNum: i64,
    dropPadMode: i64,
    expertTokensNumType: i64,
    expertTokensNumFlag: bool,
    quantMode: i64,
    activeExpertRangeOptional: Option<Ints>,
    rowIdxType: i64,
    expandedXOut: Const<Out>,
    expandedRowIdxOut: Const<Out>,
    expertTokensCountOrCumsumOut: Const<Out>,
    expandedScaleOut: Const<Out>,
) -> Result<Plan> {
    let (scale, counts, is_padded) = (scaleOptional, expertTokensCountOrCumsumOut, dropPadMode == 1);
    if card.is(P950) && (2..=17).contains(&quantMode) {
        return Err(validate::left_out(&format!("the quantMode {quantMode}")));
    }
    let tokens_types = [ACL_FLOAT, ACL_FLOAT16, ACL_BF16, ACL_INT8];
    validate::of_type(&x, &tokens_types)?;
    validate::of_type(&expertIdx, &[ACL_INT32])?;
    if_given(&[&scale, &offsetOptional], |factors| validate::of_type(factors, &[ACL_FLOAT]))?;
    validate::of_type(&expandedXOut, &tokens_types)?;
    validate::of_type(&expandedRowIdxOut, &[ACL_INT32])?;
    validate::of_type(&counts, &[ACL_INT64])?;
    validate::of_type(&expandedScaleOut, &[ACL_FLOAT])?;
    let ([tokens, width], [_, k]) = (validate::lengths_of(&x)?, validate::lengths_of(&expertIdx)?);
    validate::shape_is(&expertIdx, &[tokens, k])?;
    if scale.is_some() && quantMode != STATIC {
        validate::rank_within(&expandedScaleOut, 1..=1)?;
    }
    let own_width = expandedXOut.dims().last().copied().unwrap_or(1);
    validate::within("the last axis of expandedXOut", own_width, width..=width)?;
    let choices = tokens * k;
    let tile = || {
        validate::has_kernel_on(card, NEWER)?;
        validate::within("quantMode", quantMode, UNQUANTISED..=DYNAMIC)?;
        validate::at_least("activeNum", activeNum, -1)?;
        validate::within("dropPadMode", dropPadMode, 0..=1)?;
        validate::within("expertTokensNumType", expertTokensNumType, ENDS..=PAIRS)?;
        validate::within("rowIdxType", rowIdxType, 0..=i64::from(!is_padded))?;
        let active = active_experts(activeExpertRangeOptional, expertNum, expertTokensNumFlag || is_padded)?;
        validate::within(
            "the last active expert",
            active.end,
            0..=if expertTokensNumType == PAIRS { 5120 } else { 10240 },
        )?;
        if is_padded {
            validate::within("expertCapacity", expertCapacity, 1..=tokens as i64)?;
            require(active == (0..expertNum), || {
                format!("the active experts are {active:?}; dropPadMode 1 needs all")
            })?;
        }
        require(quantMode != STATIC || scale.is_some() && offsetOptional.is_some(), || {
            "scaleOptional or offsetOptional is null; quantMode 0 needs both".into()
        })?;
        Ok(active)
    };
    let active = tile().map_err(validate::in_planning)?;
    let (active_count, offset) = ((active.end - active.start) as usize, offsetOptional.filter(|_| quantMode == STATIC));
    if_given(&[&scale, &offset], |factors| match quantMode {
        UNQUANTISED => validate::shape_is(factors, &[tokens]),
        STATIC => validate::shape_is(factors, &[1]),
        _ => validate::shape_among(factors, &[&[active_count, width], &[1, width]]),
    })?;
    let capacity = is_padded.then_some(expertCapacity as usize);
    let kept = if activeNum > 0 { choices.min(activeNum as usize) } else { choices };
    let row_count = capacity.map_or(kept, |capacity| capacity.saturating_mul(active_count));
    match capacity {
        Some(capacity) => validate::shape_is(&expandedXOut, &[active_count, capacity, width])?,
        None => validate::shape_is(&expandedXOut, &[kept, width])?,
    }
    validate::shape_is(&expandedRowIdxOut, &[choices])?;
    let scales = (quantMode == DYNAMIC || quantMode == UNQUANTISED && scale.is_some()).then_some(expandedScaleOut);
    if_given(&[&scales], |scales| validate::shape_among(scales, &[&[row_count], &[choices.max(row_count)]]))?;
    let counts = expertTokensNumFlag.then_some(counts);
    if_given(&[&counts], |counts| match expertTokensNumType {
        PAIRS => validate::shape_is(counts, &[expertNum as usize, 2]),
        _ => validate::shape_is(counts, &[active_count]),
    })?;
    let dtype = if quantMode == UNQUANTISED { x.dtype() } else { ACL_INT8 };
    validate::of_type(&expandedXOut, &[dtype]).map_err(validate::in_planning)?;

    // Without a number of experts, all are active.
    let chosen = (active_count > 0).then(|| active.clone());
    let operands = ([x, expertIdx], [scale, offset], [expandedXOut, expandedRowIdxOut], [counts, scales]);
    rearrange(card, operands, move |([x, experts], [scale, offset], [mut expanded, mut rows], [counts, scales])| {
        let (experts, factors) = (experts.dense::<i64>()?, dense_if_given::<f32>(&scale)?);
        let slots = Slots::sorted(&experts, chosen.as_ref());
        let slots = if let Some(capacity) = capacity { slots.limited(&experts, capacity) } else { slots };
        if rowIdxType == 0 {
            slots.store_rows(&mut rows)?;
        } else {
            rows.part(|all| all.narrowed(0, 0..slots.0.len()))
                .fill_rows(1, |row, choice| choice[0] = slots.0[row].1 as i64)?;
        }
        counts.map_or(Ok(()), |mut counts| store_counts(&mut counts, &experts, &active, expertTokensNumType))?;
        let used = if is_padded { row_count } else { row_count.min(slots.0.len()) };
        let mut row_scales = zeroed::<f32>(used)?;
        if quantMode == UNQUANTISED {
            slots.expand(&x, &mut expanded, &|choice| choice / k)?;
            factors
                .inspect(|factors| slots.within(used).for_each(|(row, choice)| row_scales[row] = factors[choice / k]));
        } else {
            let (x, offset, mut values) = (x.dense::<f32>()?, dense_if_given(&offset)?, zeroed::<f32>(used * width)?);
            for (row, choice) in slots.within(used) {
                let values = &mut values[row * width..][..width];
                values.copy_from_slice(&x[choice / k * width..][..width]);
                let own = factors.as_deref().map(|all| match all.len() > width.max(1) {
                    true => &all[(experts[choice] - active.start) as usize * width..][..width],
                    false => all,
                });
                adjust(values, own, |x, factor| x * factor);
                adjust(values, offset.as_deref(), |x, offset| x + offset);
                if quantMode == DYNAMIC {
                    row_scales[row] = stretch(values, ACL_INT8);
                }
            }
            leading_rows(&mut expanded, values, &store_quantised)?;
        }
        scales.map_or(Ok(()), |mut scales| scales.part(|all| all.narrowed(0, 0..used)).store(&row_scales))
    })
}

fn active_experts(range: Option<Ints>, count: i64, needs_count: bool) -> Result<Range<i64>> {
    let range = range.filter(|range| !range.is_empty());
    validate::within("expertNum", count, if needs_count || range.is_some() { 1 } else { -1 }..=i64::MAX)?;
    let Some(range) = range else { return Ok(0..count.max(0)) };
    validate::count_in(&range, &[2])?;
    require(0 <= range[0] && range[0] < range[1] && range[1] <= count, || {
        format!("{} is {:?}; it must rise, from at least 0 to at most expertNum, {count}", range.name, range.value)
    })?;
    Ok(range[0]..range[1])
}

/// Pairs leave out the experts without a token, and end with zeros.
fn store_counts(out: &mut Target, experts: &[i64], active: &Range<i64>, kind: i64) -> Result<()> {
    let counts = tally(experts, active, kind == ENDS)?;
    if kind != PAIRS {
        return out.store(&counts);
    }
    let rows = out.dims()[0].min(counts.len() + 1);
    let mut pairs = zeroed::<i64>(2 * rows)?;
    fill(&mut pairs, zip(active.clone(), counts).filter(|&(_, count)| count > 0).flat_map(<[i64; 2]>::from));
    out.part(|all| all.narrowed(0, 0..rows)).store(&pairs)
}
