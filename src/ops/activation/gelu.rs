//! A value times the normal distribution function at it, exactly or approximated by a hyperbolic tangent.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use super::sigmoid::sigmoid;
use crate::ops::prelude::*;

/// The approximation is `sigmoid(LINEAR * x + CUBIC * x^3)`, since `(1 + tanh(u)) / 2 = sigmoid(2 * u)`.
const LINEAR: f32 = 2.0 * FRAC_2_SQRT_PI * FRAC_1_SQRT_2;
const CUBIC: f32 = LINEAR * 0.044715;

#[inline]
pub fn gelu_by_tanh(x: f32) -> f32 {
    x * sigmoid(x * (LINEAR + CUBIC * x * x))
}

#[inline]
pub fn gelu_by_erf(x: f32) -> f32 {
    0.5 * x * libm::erfcf(-x * FRAC_1_SQRT_2)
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

/// Plans `gradInput` = `gradOutput` times the derivative of `aclnnGelu` at `self`, with broadcasting and type promotion.
pub fn aclnnGeluBackward(card: &Card, gradOutput: In, self_: In, gradInput: Const<Out>) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = validate::common_type(&gradOutput, &self_)?;
    validate::type_in("the product of gradOutput and self", dtype, Dtypes::core_floats(card))?;
    validate::broadcasts_to(&[&gradOutput, &self_], &gradInput)?;
    let formula = formula!([f32], |dy, x| {
        let gate = sigmoid(x * (LINEAR + CUBIC * x * x));
        let slope = gate * (1.0 - gate) * x * (LINEAR + 3.0 * CUBIC * x * x);
        // Far out, that is 0 times infinity.
        dy * (gate + if slope.is_nan() { 0.0 } else { slope })
    });
    map(card, dtype, [gradOutput, self_], [gradInput], formula)
}
