//! Smooth rectifiers that are made of the logistic function and of its integral.

use super::checks::real;
use super::sigmoid::sigmoid;
use crate::ops::prelude::*;
use crate::validate::{check_alike, check_mixed};

/// `ln(1 + exp(x))`, without overflow.
pub fn softplus(x: f32) -> f32 {
    x.max(0.0) + (-x.abs()).exp().ln_1p()
}

#[inline]
pub(super) fn silu_slope(x: f32) -> f32 {
    let gate = sigmoid(x);
    gate * (1.0 + x * (1.0 - gate))
}

/// Plans `out = self * sigmoid(betaOptional * self)`. A null `betaOptional` means 1.
pub fn aclnnSwish(card: &Card, self_: In, betaOptional: Option<Scalar>, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_alike(&self_, Dtypes::core_floats(card), &[&out])?;
    validate::rank_at_most(&self_, 8)?;
    swish(card, self_, betaOptional.map_or(Ok(1.0), real)?, out)
}

/// Plans `gradInput` = `gradOutput` times the derivative of `aclnnSwish` at `self`.
pub fn aclnnSwishBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    betaOptional: Option<Scalar>,
    gradInput: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_alike(&self_, Dtypes::core_floats(card), &[&gradOutput, &gradInput])?;
    validate::rank_at_most(&self_, 8)?;
    swish_backward(card, [gradOutput, self_], betaOptional.map_or(Ok(1.0), real)?, gradInput)
}

pub(super) fn swish(card: &Card, input: In, beta: f32, out: Out) -> Result<Plan> {
    map(card, input.dtype(), [input], [out], formula!([f32], |x| x * sigmoid(beta * x)))
}

pub(super) fn swish_backward(card: &Card, inputs: [In; 2], beta: f32, out: Out) -> Result<Plan> {
    map(card, out.dtype(), inputs, [out], formula!([f32], |dy, x| dy * silu_slope(beta * x)))
}

/// Plans `out = self * tanh(ln(1 + exp(self)))`.
pub fn aclnnMish(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_alike(&self_, Dtypes::core_floats(card), &[&out])?;
    validate::rank_at_most(&self_, 8)?;
    map(card, self_.dtype(), [self_], [out], formula!([f32], |x| x * softplus(x).tanh()))
}

/// Plans `aclnnMish` in place.
pub fn aclnnInplaceMish(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnMish(card, input, out)
}

/// Plans `gradInput` = `gradOutput` times the derivative of `aclnnMish` at `self`, with broadcasting and type
/// promotion.
pub fn aclnnMishBackward(card: &Card, gradOutput: In, self_: In, gradInput: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check_mixed(&[&gradOutput, &self_], Dtypes::core_floats(card))?;
    validate::dtype_in(&gradInput, Dtypes::core_floats(card))?;
    validate::broadcasts_to(&[&gradOutput, &self_], &gradInput)?;
    let formula = formula!([f32], |dy, x| {
        let gate = softplus(x).tanh();
        dy * (gate + x * sigmoid(x) * (1.0 - gate * gate))
    });
    map(card, dtype, [gradOutput, self_], [gradInput], formula)
}

/// Plans `gradInput = beta * self > threshold ? gradOutput : gradOutput * sigmoid(beta * self)`.
pub fn aclnnSoftplusBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    beta: Scalar,
    threshold: Scalar,
    gradInput: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_mixed(&[&gradOutput, &gradInput], Dtypes::FLOATS.and_bfloat16(card))?;
    validate::dtype_in(&self_, Dtypes::BASIC.and_bfloat16(card))?;
    validate::keeps_shape(&self_, &gradOutput)?;
    validate::shape_is(&gradInput, self_.dims())?;
    let is_kept = gradOutput.dtype() == self_.dtype() && self_.dtype() != ACL_DOUBLE;
    let (beta, threshold): (f32, f32) = (value_of(beta)?, value_of(threshold)?);
    let formula = formula!([f32], |dy, x| if beta * x > threshold { dy } else { dy * sigmoid(beta * x) });
    map(card, if is_kept { self_.dtype() } else { ACL_FLOAT }, [gradOutput, self_], [gradInput], formula)
}

/// Plans `out = ln(sigmoid(self))`.
#[doc(alias = "aclnn_logsigmoid.h")]
pub fn aclnnLogSigmoid(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    log_sigmoid(card, self_, out)
}

/// Plans `aclnnLogSigmoid`. `buffer` is neither checked nor written.
#[doc(alias = "aclnn_logsigmoid.h")]
pub fn aclnnLogSigmoidForward(card: &Card, self_: In, out: Out, buffer: Option<Out>) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    drop(buffer);
    log_sigmoid(card, self_, out)
}

fn log_sigmoid(card: &Card, input: In, out: Out) -> Result<Plan> {
    check_alike(&input, Dtypes::core_floats(card), &[&out])?;
    map(card, input.dtype(), [input], [out], formula!([f32], |x| -softplus(-x)))
}

/// Plans `gradInput = gradOutput * sigmoid(-self)`. `buffer` is not read.
#[doc(alias = "aclnn_logsigmoid_backward.h")]
pub fn aclnnLogSigmoidBackward(card: &Card, gradOutput: In, self_: In, buffer: In, gradInput: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    drop(buffer);
    check_alike(&self_, Dtypes::core_floats(card), &[&gradOutput, &gradInput])?;
    if !self_.is_empty() {
        validate::packable(&gradOutput).and(validate::packable(&self_)).map_err(validate::as_null_pointer)?;
    }
    map(card, self_.dtype(), [gradOutput, self_], [gradInput], formula!([f32], |dy, x| dy * sigmoid(-x)))
}
