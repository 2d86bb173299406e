//! The relatives of ELU, which approach a negative limit exponentially.

use super::checks::{check_widening, floats_unless_old, real};
use crate::ops::prelude::*;
use crate::validate::check_alike;

const SELU_SCALE: f32 = 1.050_701;
/// Its `scale * alpha`.
const SELU_LIMIT: f32 = 1.758_099_3;

/// Plans `out = self > 0 ? self : alpha * (exp(self / alpha) - 1)`.
pub fn aclnnCelu(card: &Card, self_: In, alpha: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_widening(&self_, floats_unless_old(card), &out)?;
    let alpha = real(alpha)?;
    validate::require(alpha.abs() > 0.0, || format!("alpha is {alpha}; it must be a number other than 0"))?;
    map(
        card,
        self_.dtype(),
        [self_],
        [out],
        formula!([f32], |x| if x > 0.0 { x } else { alpha * (x / alpha).exp_m1() }),
    )
}

/// Plans `aclnnCelu` in place.
pub fn aclnnInplaceCelu(card: &Card, selfRef: InOut, alpha: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnCelu(card, input, alpha, out)
}

/// Plans `out = 1.0507 * (self > 0 ? self : 1.6733 * (exp(self) - 1))`. For integers the result loses its fraction.
pub fn aclnnSelu(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtypes_in(&[&self_, &out], selu_types(card))?;
    validate::shape_is(&out, self_.dims())?;
    let selu = |x: f32| if x > 0.0 { SELU_SCALE * x } else { SELU_LIMIT * x.exp_m1() };
    map(
        card,
        self_.dtype(),
        [self_],
        [out],
        formula!([f32], |x| selu(x)).or(formula!([i64], |x| selu(x as f32) as i64)),
    )
}

/// Plans `aclnnSelu` in place.
pub fn aclnnInplaceSelu(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnSelu(card, input, out)
}

/// Plans `gradInput` = `gradOutput` times the derivative of `aclnnSelu` where that gave `result`. Integers are rounded.
pub fn aclnnSeluBackward(card: &Card, gradOutput: In, result: In, gradInput: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_alike(&gradOutput, selu_types(card), &[&result, &gradInput])?;
    let gradient = |dy: f32, y: f32| dy * if y <= 0.0 { y + SELU_LIMIT } else { SELU_SCALE };
    let integers = formula!([i64], |dy, y| gradient(dy as f32, y as f32).round_ties_even() as i64);
    map(card, result.dtype(), [gradOutput, result], [gradInput], formula!([f32], |dy, y| gradient(dy, y)).or(integers))
}

fn selu_types(card: &Card) -> Dtypes {
    Dtypes::core_floats(card).and(&[ACL_INT8, ACL_INT32])
}

/// Plans `gradInput` = `gradOutput` times the derivative of `aclnnElu`, from its input or, with `isResult`, its result.
pub fn aclnnEluBackward(
    card: &Card,
    gradOutput: In,
    alpha: Scalar,
    scale: Scalar,
    inputScale: Scalar,
    isResult: bool,
    selfOrResult: In,
    gradInput: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_alike(&gradOutput, Dtypes::core_floats(card), &[&selfOrResult])?;
    let (alpha, scale, input_scale) = (real(alpha)?, real(scale)?, real(inputScale)?);
    check_widening(&gradOutput, Dtypes::core_floats(card), &gradInput)?;
    if isResult {
        validate::at_least("with isResult, alpha", alpha, 0.0)?;
    }
    let formula = formula!([f32], |dy, x| match x <= 0.0 {
        true if isResult => dy * input_scale * (x + alpha * scale),
        true => dy * input_scale * alpha * scale * (x * input_scale).exp(),
        false => dy * scale,
    });
    map(card, gradOutput.dtype(), [gradOutput, selfOrResult], [gradInput], formula)
}
