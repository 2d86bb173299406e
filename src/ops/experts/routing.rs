//! Sorting copies of the tokens by their experts.

use super::slots::{Slots, tally};
use crate::ops::bad_index::check_indices;
use crate::ops::prelude::*;
use crate::ops::quantization::groups::bad_list;
use crate::validate::{if_given, require};

/// Plans sorting the choices by `expertIdx`. `rowIdx` numbers them; a number modulo the rows of `x` is the token.
/// `expandedRowIdxOut` has the place of each number, and `expandedXOut` the tokens of `activeNum` rows of choices.
pub fn aclnnMoeInitRouting(
    card: &Card,
    x: In,
    rowIdx: In,
    expertIdx: In,
    activeNum: i64,
    expandedXOut: Const<Out>,
    expandedRowIdxOut: Const<Out>,
    expandedExpertIdxOut: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::dtype_in(&x, Dtypes::core_floats(card))?;
    validate::of_type(&rowIdx, &[ACL_INT32])?;
    validate::typed_like(&rowIdx, &[&expertIdx, &expandedRowIdxOut, &expandedExpertIdxOut])?;
    validate::same_dtype(&expandedXOut, &x)?;
    let tile = || {
        let ([tokens, width], [_, k]) = (validate::lengths_of(&x)?, validate::lengths_of(&rowIdx)?);
        validate::all_shaped(&[tokens, k], &[&rowIdx, &expertIdx])?;
        validate::at_least("activeNum", activeNum, 0)?;
        validate::shape_is(&expandedXOut, &[tokens.min(activeNum as usize) * k, width])?;
        validate::all_shaped(&[tokens * k], &[&expandedRowIdxOut, &expandedExpertIdxOut]).map(|()| tokens)
    };
    let tokens = tile().map_err(validate::in_tiling)?;
    validate::written_in_place(card, &[&expandedXOut, &expandedRowIdxOut, &expandedExpertIdxOut]);
    let operands = ([x, rowIdx, expertIdx], [expandedXOut, expandedRowIdxOut, expandedExpertIdxOut]);
    let plan = rearrange(card, operands, move |([x, numbers, experts], [mut expanded, mut rows, mut sorted])| {
        let (numbers, experts) = (numbers.dense::<i64>()?, experts.dense::<i64>()?);
        check_indices("rowIdx", &numbers, numbers.len(), |_| false)?;
        let mut slots = Slots::sorted(&experts, None);
        sorted.fill_rows(1, |row, expert| expert[0] = experts[slots.0[row].1])?;
        slots.0.iter_mut().for_each(|(_, choice)| *choice = numbers[*choice] as usize);
        slots.store_rows(&mut rows)?;
        slots.expand(&x, &mut expanded, &|number| number % tokens)
    })?;
    Ok(plan.with_reuse(Reuse::Generated))
}

/// Plans sorting the choices in `expertIdx`. `expandedXOut` has their tokens, and `expandedRowIdxOut` the place of each
/// choice. With `dropPadModeOptional` 1, each expert gets `expertCapacityOptional` rows, and a choice without one gets
/// -1.
pub fn aclnnMoeInitRoutingV2(
    card: &Card,
    x: In,
    expertIdx: In,
    activeNumOptional: i64,
    expertCapacityOptional: i64,
    expertNumOptional: i64,
    dropPadModeOptional: i64,
    expertTokensCountOrCumsumFlagOptional: i64,
    expertTokensBeforeCapacityFlagOptional: bool,
    expandedXOut: Const<Out>,
    expandedRowIdxOut: Const<Out>,
    expertTokensCountOrCumsumOutOptional: Option<Const<Out>>,
    expertTokensBeforeCapacityOutOptional: Option<Const<Out>>,
) -> Result<Plan> {
    let (count, capacity, counting) =
        (expertNumOptional, expertCapacityOptional, expertTokensCountOrCumsumFlagOptional);
    validate::only_on(card, NEWER | P310P)?;
    validate::dtype_in(&x, Dtypes::core_floats(card))?;
    validate::dtype_in(&expertIdx, Dtypes::of(&[ACL_INT32]).and_if(card.is(P950), &[ACL_INT64]))?;
    validate::same_dtype(&expandedXOut, &x)?;
    validate::of_type(&expandedRowIdxOut, &[ACL_INT32])?;
    let is_padded = dropPadModeOptional == 1;
    let counts = match is_padded {
        true => expertTokensBeforeCapacityFlagOptional.then_some(expertTokensBeforeCapacityOutOptional),
        false => (counting != 0).then_some(expertTokensCountOrCumsumOutOptional),
    };
    let tile = || {
        let [tokens, width] = validate::lengths_of(&x)?;
        let choices = choices_of(&expertIdx, tokens, card.is(P950))?;
        validate::at_least("expertCapacityOptional", capacity, i64::from(is_padded))?;
        validate::at_least("expertNumOptional", count, i64::from(is_padded || counting > 0))?;
        validate::within("dropPadModeOptional", dropPadModeOptional, 0..=i64::from(!card.is(P310P)))?;
        validate::within("expertTokensCountOrCumsumFlagOptional", counting, 0..=2)?;
        validate::at_least("activeNumOptional", activeNumOptional, if card.is(P950) { i64::MIN } else { 0 })?;
        validate::multiple_of("the last axis of x", width, if card.is(P310P) { 32 } else { 1 })?;
        if is_padded {
            validate::within("expertCapacityOptional", capacity, 1..=tokens as i64)?;
            validate::shape_is(&expandedXOut, &[count as usize, capacity as usize, width])?;
        } else {
            validate::shape_is(&expandedXOut, &[kept(activeNumOptional, choices), width])?;
        }
        validate::shape_is(&expandedRowIdxOut, &[choices])?;
        let counts =
            counts.map(|counts| validate::given("the output for the counts", counts, "by its flag")).transpose()?;
        if_given(&[&counts], |counts| validate::of_type(counts, &[ACL_INT32]))?;
        if_given(&[&counts], |counts| validate::shape_is(counts, &[count as usize])).map(|()| counts)
    };
    let counts = tile().map_err(validate::in_tiling)?;
    let counts = counts.map(|counts| (counts, !is_padded && counting == 1));
    sort(card, [x, expertIdx], [expandedXOut, expandedRowIdxOut], counts)
}

/// Plans `aclnnMoeInitRoutingV2` without a capacity or counts. A `numOutTokens` below 1 counts from the end.
pub fn aclnnMoeTokenPermute(
    card: &Card,
    tokens: In,
    indices: In,
    numOutTokens: i64,
    paddedMode: bool,
    permuteTokensOut: Const<Out>,
    sortedIndicesOut: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    let unpadded = || require(!paddedMode, || "paddedMode is true; it must be false".into());
    if card.is(P950) {
        unpadded()?;
    }
    validate::dtype_in(&tokens, Dtypes::core_floats(card).and_if(card.is(A2), &[ACL_INT8]))?;
    validate::dtype_in(&indices, Dtypes::INDEX)?;
    validate::same_dtype(&permuteTokensOut, &tokens)?;
    validate::of_type(&sortedIndicesOut, &[ACL_INT32])?;
    let tile = || {
        unpadded()?;
        validate::rank_within(&tokens, 2..=if card.is(A2) { 8 } else { 2 })?;
        let choices = choices_of(&indices, tokens.dims()[0], true)?;
        if card.is(A2) {
            validate::within("the last axis of indices", indices.dims().get(1).copied().unwrap_or(1), 0..=512)?;
            validate::within("the number of indices", choices, 0..=(1 << 24) - 2)?;
        }
        validate::shape_is(&permuteTokensOut, &[&[kept(numOutTokens, choices)], &tokens.dims()[1..]].concat())?;
        validate::shape_is(&sortedIndicesOut, &[choices])
    };
    tile().map_err(validate::in_tiling)?;
    sort(card, [tokens, indices], [permuteTokensOut, sortedIndicesOut], None)
}

/// The number of choices in a matrix with a row for each token.
fn choices_of(experts: &In, tokens: usize, may_be_vector: bool) -> Result<usize> {
    validate::rank_within(experts, if may_be_vector { 1..=2 } else { 2..=2 })?;
    validate::shape_is(experts, &[&[tokens], &experts.dims()[1..]].concat()).map(|()| experts.element_count())
}

fn kept(wanted: i64, choices: usize) -> usize {
    if wanted > 0 { choices.min(wanted as usize) } else { choices.saturating_sub(wanted.unsigned_abs() as usize) }
}

/// `counts` comes with whether they accumulate.
fn sort(card: &Card, inputs: [In; 2], outputs: [Out; 2], counts: Option<(Out, bool)>) -> Result<Plan> {
    let (name, (counts, accumulates)) = (inputs[1].name, counts.unzip());
    outputs.iter().chain(&counts).for_each(|out| validate::taken_for_contiguous(card, out));
    let plan = rearrange(card, (inputs, outputs, counts), move |([x, experts], [mut expanded, mut rows], counts)| {
        let (k, experts) = (experts.dims().get(1).copied().unwrap_or(1), experts.dense::<i64>()?);
        let mut slots = Slots::sorted(&experts, None);
        if expanded.dims().len() > x.dims().len() {
            check_indices(name, &experts, expanded.dims()[0], |_| false)?;
            slots = slots.limited(&experts, expanded.dims()[1]);
        }
        if let Some(mut counts) = counts {
            check_indices(name, &experts, counts.element_count(), |_| false)?;
            counts.store(&tally(&experts, &(0..counts.element_count() as i64), accumulates == Some(true))?)?;
        }
        slots.store_rows(&mut rows)?;
        slots.expand(&x, &mut expanded, &|choice| choice / k)
    })?;
    Ok(plan.with_reuse(Reuse::Generated))
}

/// Plans `out[e]` = how many of `sortedExperts` are at most `e`.
pub fn aclnnMoeComputeExpertTokens(card: &Card, sortedExperts: In, numExperts: i64, out: Const<Out>) -> Result<Plan> {
    validate::only_on(card, A2)?;
    validate::of_type(&sortedExperts, &[ACL_INT32])?;
    validate::of_type(&out, &[ACL_INT32])?;
    let tile = || {
        validate::rank_within(&sortedExperts, 1..=1)?;
        validate::lengths_at_most(&sortedExperts, 1 << 24)?;
        validate::within("numExperts", numExperts, 1..=2048)?;
        validate::shape_is(&out, &[numExperts as usize])
    };
    tile().map_err(validate::in_tiling)?;
    validate::taken_for_contiguous(card, &out);
    let plan = rearrange(card, (sortedExperts, out), |(experts, mut out)| {
        let experts = experts.dense::<i64>()?;
        if let Some(at) = (1..experts.len()).find(|&at| experts[at] < experts[at - 1]) {
            let (value, earlier) = (experts[at], experts[at - 1]);
            return Err(bad_list(format!(
                "sortedExperts holds {value} at position {at}; it must be at least {earlier}"
            )));
        }
        out.fill_rows(1, |expert, end| end[0] = experts.partition_point(|&own| own <= expert as i64) as i64)
    })?;
    Ok(plan.with_reuse(Reuse::Generated))
}
