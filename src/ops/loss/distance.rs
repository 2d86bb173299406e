//! Losses that measure the distance from a target. `reduction` is 0 for each term, 1 for their mean and 2 for their
//! sum.

use super::reduction::{MEAN, NONE, Terms, check_reduction, divisor, reduced, shape_of_terms};
use crate::ops::prelude::*;
use crate::validate::check_mixed;

/// Plans `out = (self - target)^2`, or for `reduction` 1 their mean and for 2 their sum.
pub fn aclnnMseLoss(card: &Card, self_: In, target: In, reduction: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check_mixed(&[&self_, &target], Dtypes::core_floats(card))?;
    validate::dtype_in(&out, Dtypes::core_floats(card))?;
    check_reduction(reduction)?;
    let dims = shape_of_terms(&[&self_, &target])?;
    validate::shape_is(&out, reduced(reduction, &dims))?;
    Terms::new(dtype, &dims, reduction).plan(card, [self_, target], out, |[x, y]| (x - y) * (x - y))
}

/// Plans `out = 2 * (self - target) * gradOutput`, divided for `reduction` 1 by the number of elements of `self`.
pub fn aclnnMseLossBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    target: In,
    reduction: i64,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P);
    validate::typed_like(&self_, &[&gradOutput, &target])?;
    check_mixed(&[&self_, &out], Dtypes::core_floats(card))?;
    check_reduction(reduction)?;
    validate::broadcasts_to(&[&gradOutput, &self_, &target], &out)?;
    let factor = 2.0 / divisor(reduction, self_.dims());
    map(card, self_.dtype(), [gradOutput, self_, target], [out], formula!([f32], |dy, x, y| (x - y) * factor * dy))
}

/// Plans `out = |self - target|`, or for `reduction` 1 their mean and for 2 their sum.
pub fn aclnnL1Loss(card: &Card, self_: In, target: In, reduction: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_reduction(reduction)?;
    let [own, other] = [&self_, &target].map(|input| validate::is_floating(input.dtype()));
    validate::require(own || reduction != if other { NONE } else { MEAN }, || {
        let (dtype, other) = (self_.dtype(), target.dtype());
        format!("self is of type {dtype}; with reduction {reduction} and a target of {other} it must be floating")
    })?;
    let dtype = validate::common_type(&self_, &target)?;
    validate::type_in("the difference of self and target", dtype, Dtypes::core_floats(card).and(&[ACL_INT64]))?;
    validate::can_hold(out.name, out.dtype(), "the loss", dtype)?;
    let dims = shape_of_terms(&[&self_, &target])?;
    validate::shape_is(&out, reduced(reduction, &dims))?;
    let terms = Terms::new(dtype, &dims, reduction);
    if dtype != ACL_INT64 {
        return terms.plan(card, [self_, target], out, |[x, y]| (x - y).abs());
    }
    let formula = formula!([i64], |[x, y], [loss]| loss[0] = sum_of(x, y, &|x, y| x.wrapping_sub(y).wrapping_abs()));
    terms.plan_formula(card, vec![self_.into(), target.into()], out, formula.for_type(dtype)?)
}

/// Plans `gradInput = sign(self - target) * gradOutput`, divided for `reduction` 1 by its number of elements.
pub fn aclnnL1LossBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    target: In,
    reduction: i64,
    gradInput: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_reduction(reduction)?;
    let dtype = validate::common_type_of(&[&gradOutput, &self_, &target])?;
    validate::can_hold(gradInput.name, gradInput.dtype(), "the gradient", dtype)?;
    validate::type_in("the combination of gradOutput, self and target", dtype, Dtypes::core_floats(card))?;
    validate::broadcasts_to(&[&gradOutput, &self_, &target], &gradInput)?;
    let count = divisor(reduction, gradInput.dims());
    let formula = formula!([f32], |dy, x, y| (f32::from(x > y) - f32::from(x < y)) * dy / count);
    map(card, dtype, [gradOutput, self_, target], [gradInput], formula)
}

/// Plans `result = d < beta ? d^2 / (2 * beta) : d - beta / 2`, where `d = |self - target|`, or for `reduction` 1 their
/// mean and for 2 their sum.
pub fn aclnnSmoothL1Loss(card: &Card, self_: In, target: In, reduction: i64, beta: f32, result: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check_mixed(&[&self_, &target], Dtypes::core_floats(card))?;
    validate::can_hold(result.name, result.dtype(), "the loss", dtype)?;
    check_reduction(reduction)?;
    let dims = shape_of_terms(&[&self_, &target])?;
    if reduction == NONE {
        validate::shape_is(&result, &dims)?;
    }
    validate::within("beta", beta, 0.0..=f32::INFINITY)?;
    validate::result_fits(reduced(reduction, &dims), &result)?;
    Terms::new(dtype, &dims, reduction).plan(card, [self_, target], result, move |[x, y]| {
        let distance = (x - y).abs();
        if distance < beta { 0.5 * distance * distance / beta } else { distance - 0.5 * beta }
    })
}

/// Plans `gradInput` = the gradient of `aclnnSmoothL1Loss` by `self`.
pub fn aclnnSmoothL1LossBackward(
    card: &Card,
    gradOut: In,
    self_: In,
    target: In,
    reduction: i64,
    beta: f32,
    gradInput: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check_mixed(&[&gradOut, &self_, &target], Dtypes::core_floats(card))?;
    validate::dtype_in(&gradInput, Dtypes::core_floats(card))?;
    check_reduction(reduction)?;
    validate::within("beta", beta, 0.0..=f32::INFINITY)?;
    validate::broadcasts_to(&[&gradOut, &self_, &target], &gradInput)?;
    let count = divisor(reduction, gradInput.dims());
    let formula = formula!([f32], |dy, x, y| dy / count * if x == y { 0.0 } else { ((x - y) / beta).clamp(-1.0, 1.0) });
    map(card, dtype, [gradOut, self_, target], [gradInput], formula)
}
