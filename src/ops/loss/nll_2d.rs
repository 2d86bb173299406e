//! The negative log likelihood of each pixel of a batch of images.

use super::nll::{backward, forward};
use super::reduction::{NONE, check_reduction};
use crate::ops::prelude::*;
use crate::validate::check_alike;

const CLASSES_LAST: &[usize] = &[0, 2, 3, 1];

/// Plans `aclnnNLLLoss` for a `self` of shape [N, C, H, W] and a `target` of shape [N, H, W].
pub fn aclnnNLLLoss2d(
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
    let classes = check(card, &self_, &target, &weight, reduction, &out)?;
    for tensor in [&out, &totalWeightOut] {
        validate::can_hold(tensor.name, tensor.dtype(), "the result", self_.dtype())?;
    }
    if weight.dims().first() != Some(&classes) {
        validate::shape_is(&weight, &[classes])?;
    }
    validate::count_is(&totalWeightOut, 1)?;
    forward(card, [self_.permuted(CLASSES_LAST), target, weight], reduction, ignoreIndex, [out, totalWeightOut])
}

/// Plans `out` = the gradient of `aclnnNLLLoss2d` by `self`. `totalWeight` is read only for `reduction` 1.
pub fn aclnnNLLLoss2dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    target: In,
    weight: In,
    reduction: i64,
    ignoreIndex: i64,
    totalWeight: Mut<In>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let classes = check(card, &self_, &target, &weight, reduction, &gradOutput)?;
    validate::typed_like(&self_, &[&gradOutput, &totalWeight])?;
    check_alike(&self_, Dtypes::core_floats(card), &[&out])?;
    validate::rank_at_most(&gradOutput, if reduction == NONE { 3 } else { 1 })?;
    validate::count_is(&weight, classes)?;
    validate::count_is(&totalWeight, 1)?;
    backward(card, [gradOutput, target, weight, totalWeight], reduction, ignoreIndex, out.permuted(CLASSES_LAST))
}

/// Gives the number of classes. `loss` is the loss or its gradient.
fn check(card: &Card, scores: &In, target: &In, weight: &In, reduction: i64, loss: &Operand) -> Result<usize> {
    validate::dtype_in(scores, Dtypes::core_floats(card))?;
    validate::same_dtype(weight, scores)?;
    validate::dtype_in(target, Dtypes::INDEX.and(&[ACL_UINT8]))?;
    check_reduction(reduction)?;
    validate::rank_within(scores, 4..=4)?;
    validate::shape_is(target, &[0, 2, 3].map(|axis| scores.dims()[axis]))?;
    if reduction == NONE { validate::shape_is(loss, target.dims()) } else { validate::count_is(loss, 1) }?;
    Ok(scores.dims()[1])
}
