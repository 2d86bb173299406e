//! A value times the normal distribution function at it, exactly or approximated by a hyperbolic tangent.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use super::sigmoid::sigmoid;
use super::smooth::{swish, swish_backward};
use crate::kernels::exponential::exp;
use crate::ops::prelude::*;
use crate::validate::check_alike;

/// The approximation is `sigmoid(LINEAR * x + CUBIC * x^3)`, since `(1 + tanh(u)) / 2 = sigmoid(2 * u)`.
const LINEAR: f32 = 2.0 * FRAC_2_SQRT_PI * FRAC_1_SQRT_2;
const CUBIC: f32 = LINEAR * 0.044715;
/// The coarser approximation is `sigmoid(FAST * x)`.
const FAST: f32 = 1.702;

pub fn fast_gelu(x: f32) -> f32 {
    x * sigmoid(FAST * x)
}

#[inline]
pub fn gelu_by_tanh(x: f32) -> f32 {
    x * sigmoid(x * (LINEAR + CUBIC * x * x))
}

#[inline]
pub fn gelu_by_erf(x: f32) -> f32 {
    0.5 * x * libm::erfcf(-x * FRAC_1_SQRT_2)
}

#[inline]
pub(super) fn gelu_slope(x: f32, by_tanh: bool) -> f32 {
    if !by_tanh {
        return 0.5 * libm::erfcf(-x * FRAC_1_SQRT_2) + x * (LINEAR / 4.0) * exp(-0.5 * x * x);
    }
    let gate = sigmoid(x * (LINEAR + CUBIC * x * x));
    let slope = gate * (1.0 - gate) * x * (LINEAR + 3.0 * CUBIC * x * x);
    // Far out, that is 0 times infinity.
    gate + if slope.is_nan() { 0.0 } else { slope }
}

/// Plans `out = GELU(self)`, in the approximation by a hyperbolic tangent.
pub fn aclnnGelu(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::public_format(&[&self_, &out])?;
    validate::rank_at_most(&self_, 8)?;
    aclnnGeluV2(card, self_, 1, out)
}

/// Plans `y = GELU(x)`: exactly for an `approximate` of 0, and as by `aclnnGelu` for 1.
pub fn aclnnGeluV2(card: &Card, x: In, approximate: i64, y: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&x, Dtypes::core_floats(card))?;
    validate::same_dtype(&y, &x)?;
    validate::shape_is(&y, x.dims())?;
    validate::undocumented(card, !matches!(approximate, 0 | 1), || format!("approximate is {approximate}"));
    if approximate == 1 {
        map(card, x.dtype(), [x], [y], formula!([f32], |x| gelu_by_tanh(x)))
    } else {
        map(card, x.dtype(), [x], [y], formula!([f32], |x| gelu_by_erf(x)))
    }
}

/// Plans `gradInput` = `gradOutput` times the derivative of `aclnnGelu` at `self`, with broadcasting and type
/// promotion.
pub fn aclnnGeluBackward(card: &Card, gradOutput: In, self_: In, gradInput: Const<Out>) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = validate::common_type(&gradOutput, &self_)?;
    validate::type_in("the product of gradOutput and self", dtype, Dtypes::core_floats(card))?;
    validate::broadcasts_to(&[&gradOutput, &self_], &gradInput)?;
    map(card, dtype, [gradOutput, self_], [gradInput], formula!([f32], |dy, x| dy * gelu_slope(x, true)))
}

/// Plans `gradInput` = `gradOutput` times the derivative of GELU at `self`. `approximate` is "none" or "tanh".
pub fn aclnnGeluBackwardV2(
    card: &Card,
    gradOutput: In,
    self_: In,
    approximate: Mut<Text>,
    gradInput: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = validate::common_type(&gradOutput, &self_)?;
    validate::type_in("the product of gradOutput and self", dtype, Dtypes::core_floats(card))?;
    validate::of_type(&gradInput, &[dtype])?;
    validate::shape_is(&gradInput, &validate::broadcast(&gradOutput, &self_)?)?;
    let by_tanh = named_approximation(&approximate)?;
    map(card, dtype, [gradOutput, self_], [gradInput], formula!([f32], |dy, x| dy * gelu_slope(x, by_tanh)))
}

/// Plans `out = self * sigmoid(1.702 * self)`.
pub fn aclnnFastGelu(card: &Card, self_: In, out: Out) -> Result<Plan> {
    check_fast(card, &self_, &out)?;
    swish(card, self_, FAST, out)
}

/// Plans `gradInput` = `gradOutput` times the derivative of `aclnnFastGelu` at `self`.
pub fn aclnnFastGeluBackward(card: &Card, gradOutput: In, self_: In, gradInput: Out) -> Result<Plan> {
    check_fast(card, &self_, &gradOutput)?;
    check_fast(card, &self_, &gradInput)?;
    swish_backward(card, [gradOutput, self_], FAST, gradInput)
}

fn check_fast(card: &Card, input: &In, other: &Operand) -> Result<()> {
    validate::only_on(card, NEWER)?;
    check_alike(input, Dtypes::core_floats(card), &[other])?;
    validate::rank_at_most(input, 8)?;
    validate::same_format(other, input)
}

/// Whether it asks for the hyperbolic tangent.
pub(super) fn named_approximation(text: &Text) -> Result<bool> {
    Ok(validate::word_among(text, &["none", "tanh"])? == 1)
}

/// The same for a number.
pub(super) fn numbered_approximation(approximate: i64) -> Result<bool> {
    validate::require(matches!(approximate, 0 | 1), || {
        format!("approximate is {approximate}; it must be 0 (exact) or 1 (by tanh)")
    })?;
    Ok(approximate == 1)
}
