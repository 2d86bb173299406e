//! The negative log likelihood.

use super::reduction::{MEAN, NONE, check_reduction};
use crate::kernels::gather::BadIndex;
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans `out = -weight[target] * self[target]` for each row whose target is not `ignoreIndex`. `reduction` 1 divides
/// their sum by `totalWeightOut`, the sum of their weights; 2 gives the plain sum, and 0 each loss and no total.
pub fn aclnnNLLLoss(
    card: &Card,
    self_: In,
    target: In,
    weight: In,
    reduction: i64,
    ignoreIndex: i64,
    out: Out,
    totalWeightOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check(card, &self_, &target, &weight, reduction, &out)?;
    validate::shape_is(&target, &self_.dims()[..self_.rank() - 1])?;
    for tensor in [&out, &totalWeightOut] {
        validate::can_hold(tensor.name, tensor.dtype(), "the result", self_.dtype())?;
    }
    validate::shape_fits(&totalWeightOut, &[])?;
    if !target.is_empty() {
        validate::last_axes_filled(&self_, 1)?;
    }
    forward(card, [self_, target, weight], reduction, ignoreIndex, [out, totalWeightOut])
}

/// The classes are on the last axis of the scores.
pub(super) fn forward(
    card: &Card,
    [self_, target, weight]: [In; 3],
    reduction: i64,
    ignoreIndex: i64,
    [out, totalWeightOut]: [Out; 2],
) -> Result<Plan> {
    let classes = self_.dims()[self_.rank() - 1];
    if self_.is_empty() || weight.is_empty() {
        let outputs = [(out, if reduction == MEAN { f64::NAN } else { 0.0 }), (totalWeightOut, 0.0)];
        return if reduction == NONE { Ok(Plan::empty()) } else { constants(card, outputs) };
    }
    let (total, rounding) = ((reduction != NONE).then_some(totalWeightOut), result_type(card, &self_));
    total.iter().chain([&out]).try_for_each(|tensor| validate::convertible(card, rounding, tensor))?;
    whole(card, ([self_, target, weight], out, total), move |([scores, target, weight], mut out, total)| {
        let (scores, targets, weights) = (scores.dense::<f32>()?, target.dense::<i64>()?, weight.dense::<f32>()?);
        let (mut losses, mut used) = (zeroed::<f32>(targets.len())?, zeroed::<f32>(targets.len())?);
        check_targets(&targets, classes, ignoreIndex)?;
        for (row, &class) in targets.iter().enumerate().filter(|&(_, &class)| class != ignoreIndex) {
            used[row] = weights[class as usize];
            losses[row] = -used[row] * scores[row * classes + class as usize];
        }
        let Some(mut total) = total else {
            losses.iter_mut().for_each(|loss| *loss = loss.rounded(rounding));
            return out.store(&losses);
        };
        let (loss, weight) = (sum(&losses), sum(&used));
        total.store(&[weight.rounded(rounding)])?;
        out.store(&[if reduction == MEAN { loss / weight } else { loss }.rounded(rounding)])
    })
}

/// Plans `out` = the gradient of `aclnnNLLLoss` by `self`. `totalWeight` is read only for `reduction` 1.
pub fn aclnnNLLLossBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    target: In,
    weight: In,
    reduction: i64,
    ignoreIndex: i64,
    totalWeight: In,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check(card, &self_, &target, &weight, reduction, &gradOutput)?;
    validate::typed_like(&self_, &[&gradOutput, &totalWeight])?;
    validate::can_hold(out.name, out.dtype(), "the result", self_.dtype())?;
    if (self_.rank(), target.rank()) != (1, 0) {
        validate::shape_is(&target, &self_.dims()[..1])?;
    }
    validate::shape_fits(&totalWeight, &[])?;
    validate::shape_is(&out, self_.dims())?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    validate::shape_fits(&target, &self_.dims()[..self_.rank() - 1]).map_err(validate::in_planning)?;
    backward(card, [gradOutput, target, weight, totalWeight], reduction, ignoreIndex, out)
}

/// The classes are on the last axis of `out`.
pub(super) fn backward(
    card: &Card,
    [gradOutput, target, weight, totalWeight]: [In; 4],
    reduction: i64,
    ignoreIndex: i64,
    out: Out,
) -> Result<Plan> {
    let classes = out.dims()[out.rank() - 1];
    let (total, rounding) = ((reduction == MEAN).then_some(totalWeight), result_type(card, &gradOutput));
    validate::convertible(card, rounding, &out)?;
    whole(card, ([gradOutput, target, weight], total, out), move |([gradient, target, weight], total, mut out)| {
        let (gradients, targets, weights) = (gradient.dense::<f32>()?, target.dense::<i64>()?, weight.dense::<f32>()?);
        let divisor = total.map_or(Ok(1.0), |total| total.dense::<f32>().map(|total| total[0]))?;
        check_targets(&targets, classes, ignoreIndex)?;
        out.fill_rows(classes, |row, result: &mut [f32]| {
            result.fill(0.0);
            if targets[row] != ignoreIndex {
                let (class, gradient) = (targets[row] as usize, gradients[row % gradients.len()]);
                result[class] = (-weights[class] * gradient / divisor).rounded(rounding);
            }
        })
    })
}

/// `loss` is the loss or its gradient.
fn check(card: &Card, scores: &In, target: &In, weight: &In, reduction: i64, loss: &Operand) -> Result<()> {
    validate::same_dtype(weight, scores)?;
    validate::dtype_in(scores, Dtypes::core_floats(card))?;
    validate::dtype_in(target, Dtypes::INDEX.and(&[ACL_UINT8]))?;
    check_reduction(reduction)?;
    validate::rank_within(scores, 1..=2)?;
    let (rows, classes) = scores.dims().split_at(scores.rank() - 1);
    validate::shape_is(weight, classes)?;
    validate::rank_at_most(loss, 1)?;
    match rows {
        [_] if reduction == NONE => validate::shape_is(loss, rows)?,
        _ => validate::shape_fits(loss, &[])?,
    }
    Ok(())
}

/// Before Ascend950, the card widens FLOAT16 first.
fn result_type(card: &Card, scores: &In) -> DataType {
    if scores.dtype() == ACL_FLOAT16 && !card.is(P950) { ACL_FLOAT } else { scores.dtype() }
}

pub(super) fn check_targets(targets: &[i64], bound: usize, ignored: i64) -> Result<()> {
    let position = targets.iter().position(|&class| class != ignored && !(0..bound as i64).contains(&class));
    let bad = position.map(|position| BadIndex { value: targets[position], position, bound });
    OnBadIndex::Fault.outcome(bad, "target", false).map(drop)
}
