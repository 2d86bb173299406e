//! Choosing each token's experts.

use crate::ops::activation::sigmoid::sigmoid;
use crate::ops::prelude::*;
use crate::validate::if_given;

const MOST_EXPERTS: usize = 2048;

pub fn softmax_in_place(row: &mut [f32]) {
    let top = row.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    row.iter_mut().for_each(|value| *value = libm::expf(*value - top));
    let total = sum(row);
    row.iter_mut().for_each(|value| *value /= total);
}

/// The `count` candidates with the highest scores, best first. Of equal ones the earlier wins.
fn best(scores: &[f32], candidates: impl Iterator<Item = usize>, count: usize) -> Vec<usize> {
    let mut order: Vec<usize> = candidates.collect();
    order.sort_unstable_by(|&a, &b| (scores[b] + 0.0).total_cmp(&(scores[a] + 0.0)).then(a.cmp(&b)));
    order.truncate(count);
    order
}

/// Plans the softmax of each row of `x`, and choosing its `k` largest values. A finished row gets the number of experts
/// for its indices. `rowIdxOut` numbers the choices column by column.
pub fn aclnnMoeGatingTopKSoftmax(
    card: &Card,
    x: In,
    finishedOptional: Option<In>,
    k: i64,
    yOut: Const<Out>,
    expertIdxOut: Const<Out>,
    rowIdxOut: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, A2)?;
    validate::of_type(&rowIdxOut, &[ACL_INT32])?;
    with_softmax(card, (x, finishedOptional), k, false, [yOut, expertIdxOut], [None, Some(rowIdxOut)])
}

/// Plans `aclnnMoeGatingTopKSoftmax` without the numbering. With `renorm` 1 the softmax is that of the chosen values.
pub fn aclnnMoeGatingTopKSoftmaxV2(
    card: &Card,
    x: In,
    finishedOptional: Option<In>,
    k: i64,
    renorm: i64,
    outputSoftmaxResultFlag: bool,
    yOut: Const<Out>,
    expertIdxOut: Const<Out>,
    softmaxResultOutOptional: Option<Const<Out>>,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    if_given(&[&softmaxResultOutOptional], |all| validate::of_type(all, &[ACL_FLOAT]))?;
    validate::within("renorm", renorm, 0..=1).map_err(validate::in_tiling)?;
    let all = (outputSoftmaxResultFlag && renorm == 0)
        .then(|| validate::given("softmaxResultOutOptional", softmaxResultOutOptional, "with outputSoftmaxResultFlag"));
    let all = all.transpose().map_err(validate::in_tiling)?;
    with_softmax(card, (x, finishedOptional), k, renorm == 1, [yOut, expertIdxOut], [all, None])
}

fn with_softmax(
    card: &Card,
    (x, finished): (In, Option<In>),
    k: i64,
    chooses_first: bool,
    [y, experts]: [Out; 2],
    [all, numbers]: [Option<Out>; 2],
) -> Result<Plan> {
    validate::dtype_in(&x, Dtypes::core_floats(card))?;
    if_given(&[&finished], |finished| validate::of_type(finished, &[ACL_BOOL]))?;
    validate::same_dtype(&y, &x)?;
    validate::of_type(&experts, &[ACL_INT32])?;
    if y.is_empty() && experts.is_empty() {
        return Ok(Plan::empty());
    }
    let tile = || {
        validate::rank_within(&x, 2..=3)?;
        validate::last_axes_filled(&x, 3)?;
        validate::lengths_at_most(&x, i32::MAX as usize)?;
        let (leading, count) = (&x.dims()[..x.rank() - 1], x.dims()[x.rank() - 1]);
        if_given(&[&finished], |finished| validate::shape_is(finished, leading))?;
        validate::within("k", k, 1..=count.min(1024) as i64)?;
        validate::all_shaped(&[leading, &[k as usize]].concat(), &[&y, &experts])?;
        if_given(&[&numbers], |numbers| validate::shape_is(numbers, y.dims()))?;
        if_given(&[&all], |all| validate::shape_is(all, x.dims())).map(|()| x.element_count() / count)
    };
    let tokens = tile().map_err(validate::in_tiling)?;
    let formula = formula!([f32], numbered, |token, [x, finished], [y, all], [experts, numbers]| {
        all.copy_from_slice(x);
        if !chooses_first {
            softmax_in_place(all);
        }
        let chosen = best(all, 0..x.len(), y.len());
        fill(y, chosen.iter().map(|&expert| all[expert]));
        if chooses_first {
            softmax_in_place(y);
        }
        fill(experts, chosen.iter().map(|&expert| if finished[0] == 0.0 { expert } else { x.len() } as i64));
        fill(numbers, (0..y.len()).map(|choice| (choice * tokens + token) as i64));
    });
    let (axes, finished) = (Axes::last(x.dims(), 1), finished.map(|flags| flags.unsqueezed(x.rank() - 1)));
    let outputs = [Some(y), all, Some(experts), numbers];
    outputs.iter().flatten().for_each(|out| validate::taken_for_contiguous(card, out));
    Ok(rows(card, ACL_FLOAT, axes, [x.into(), or_constant(finished, 0.0)], outputs, formula)?
        .with_reuse(Reuse::Generated))
}

/// Plans choosing `k` experts from the best `kGroup` of `groupCount` groups, by the softmax (`normType` 0) or the
/// sigmoid of `x` plus the bias. A group counts with its best score, or with `groupSelectMode` 1 its best two. `yOut`
/// has the scores without the bias times `routedScalingFactor`; sigmoids are first divided by their sum plus `eps`.
pub fn aclnnMoeGatingTopK(
    card: &Card,
    x: In,
    biasOptional: Option<In>,
    k: i64,
    kGroup: i64,
    groupCount: i64,
    groupSelectMode: i64,
    renorm: i64,
    normType: i64,
    outFlag: bool,
    routedScalingFactor: f64,
    eps: f64,
    yOut: Const<Out>,
    expertIdxOut: Const<Out>,
    outOut: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::dtype_in(&x, Dtypes::core_floats(card))?;
    if_given(&[&biasOptional], |bias| validate::same_dtype(bias, &x))?;
    validate::same_dtype(&yOut, &x)?;
    validate::of_type(&expertIdxOut, &[ACL_INT32])?;
    validate::of_type(&outOut, &[ACL_FLOAT])?;
    if yOut.is_empty() && outOut.is_empty() {
        return Ok(Plan::empty());
    }
    let tile = || {
        let [tokens, count] = validate::lengths_of(&x)?;
        if_given(&[&biasOptional], |bias| validate::shape_is(bias, &[count]))?;
        validate::within("the last axis of x", count, 1..=MOST_EXPERTS)?;
        validate::within("groupCount", groupCount, 1..=count as i64)?;
        validate::within("kGroup", kGroup, 1..=groupCount)?;
        validate::within("normType", normType, 0..=1)?;
        validate::within("groupSelectMode", groupSelectMode, 0..=1)?;
        validate::within("renorm", renorm, 0..=0)?;
        validate::multiple_of("the last axis of x", count, groupCount as usize)?;
        let size = count / groupCount as usize;
        validate::at_least("the number of experts in a group", size, 1 + groupSelectMode as usize)?;
        validate::within("k", k, 1..=kGroup * size as i64)?;
        let padded = groupCount as usize * size.next_multiple_of(32);
        validate::within("the number of experts, with each group filled up to 32,", padded, 1..=MOST_EXPERTS)?;
        validate::all_shaped(&[tokens, k as usize], &[&yOut, &expertIdxOut])?;
        validate::shape_is(&outOut, x.dims()).map(|()| size)
    };
    let size = tile().map_err(validate::in_tiling)?;
    validate::written_in_place(card, &[&yOut, &expertIdxOut, &outOut]);
    let formula = formula!([f32], |[x, bias], [y, all], [experts]| {
        fill(all, x.iter().map(|&x| if normType == 1 { sigmoid(x) } else { x }));
        if normType == 0 {
            softmax_in_place(all);
        }
        let scores: Vec<f32> = zip(&*all, bias).map(|(score, bias)| score + bias).collect();
        let merit =
            |group: &[f32]| best(group, 0..size, 1 + groupSelectMode as usize).iter().map(|&at| group[at]).sum();
        let merits: Vec<f32> = scores.chunks(size).map(merit).collect();
        let groups = best(&merits, 0..merits.len(), kGroup as usize);
        let chosen = best(&scores, groups.iter().flat_map(|group| group * size..(group + 1) * size), y.len());
        let total = if normType == 1 { chosen.iter().map(|&at| all[at]).sum::<f32>() + eps as f32 } else { 1.0 };
        fill(y, chosen.iter().map(|&at| all[at] / total * routedScalingFactor as f32));
        fill(experts, chosen.iter().map(|&at| at as i64));
    });
    let (axes, outputs) = (Axes::last(x.dims(), 1), [Some(yOut), outFlag.then_some(outOut), Some(expertIdxOut)]);
    Ok(rows(card, ACL_FLOAT, axes, [x.into(), or_constant(biasOptional, 0.0)], outputs, formula)?
        .with_reuse(Reuse::Generated))
}
