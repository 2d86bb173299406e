//! Functions that pass large values on and suppress the others.

use super::checks::{check_widening, real};
use crate::ops::prelude::*;

/// Plans `out = max(self, 0)`.
pub fn aclnnRelu(card: &Card, self_: In, out: Const<Out>) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&self_, Dtypes::core_floats(card).and(&[ACL_INT8, ACL_UINT8, ACL_INT32, ACL_INT64]))?;
    validate::same_dtype(&out, &self_)?;
    validate::keeps_shape(&self_, &out)?;
    if self_.is_empty() || self_.dtype() == ACL_UINT8 && self_.handle == out.handle {
        return Ok(Plan::empty());
    }
    validate::format_kept(&self_, &out)?;
    if self_.dtype() == ACL_UINT8 {
        return unchanged(card, self_, out);
    }
    let formula = formula!([f32], |x| if x <= 0.0 { 0.0 } else { x }).or(formula!([i64], |x| x.max(0)));
    map(card, self_.dtype(), [self_], [out], formula)
}

/// Plans `selfRef = max(selfRef, 0)`.
pub fn aclnnInplaceRelu(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnRelu(card, input, out)
}

/// Plans `out = self > 0 ? self : negativeSlope * self`.
pub fn aclnnLeakyRelu(card: &Card, self_: In, negativeSlope: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_widening(&self_, Dtypes::FLOATS.and_bfloat16(card), &out)?;
    if !self_.is_empty() {
        validate::format_kept(&self_, &out)?;
    }
    let slope: f32 = value_of(negativeSlope)?;
    map(card, self_.dtype(), [self_], [out], formula!(floats, |x| if x > 0.0 { x } else { x * T::from(slope) }))
}

/// Plans `aclnnLeakyRelu` in place.
pub fn aclnnInplaceLeakyRelu(card: &Card, selfRef: InOut, negativeSlope: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnLeakyRelu(card, input, negativeSlope, out)
}

/// Plans `out = scale * (self > 0 ? self : alpha * (exp(inputScale * self) - 1))`.
pub fn aclnnElu(card: &Card, self_: In, alpha: Scalar, scale: Scalar, inputScale: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_widening(&self_, Dtypes::ALL_FLOATS, &out)?;
    let (alpha, scale, input_scale) = (real(alpha)?, real(scale)?, real(inputScale)?);
    if !alpha.is_finite() || !input_scale.is_finite() {
        // The card then takes the exponential for 0.
        return map(card, ACL_FLOAT, [self_], [out], formula!([f32], |x| scale * if x <= 0.0 { -alpha } else { x }));
    }
    let formula = formula!(floats, |x| {
        T::from(scale) * if x > 0.0 { x } else { T::from(alpha) * (x * T::from(input_scale)).exp_m1() }
    });
    map(card, self_.dtype(), [self_], [out], formula)
}

/// Plans `aclnnElu` in place.
pub fn aclnnInplaceElu(card: &Card, selfRef: InOut, alpha: Scalar, scale: Scalar, inputScale: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnElu(card, input, alpha, scale, inputScale, out)
}

/// Plans `out = ln(1 + exp(beta * self)) / beta`, or `out = self` where `beta * self > threshold`.
pub fn aclnnSoftplus(card: &Card, self_: In, beta: Scalar, threshold: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2 | P310P | P910);
    check_widening(&self_, Dtypes::core_floats(card), &out)?;
    let (beta, threshold) = (real(beta)?, real(threshold)?);
    let formula = formula!([f32], |x| if x * beta > threshold { x } else { (x * beta).exp().ln_1p() / beta });
    map(card, self_.dtype(), [self_], [out], formula)
}

/// Plans `out = self <= threshold ? value : self`.
pub fn aclnnThreshold(card: &Card, self_: In, threshold: Scalar, value: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&self_, Dtypes::core_floats(card).and(Dtypes::INTEGERS))?;
    if !card.is(P950) {
        validate::can_hold(out.name, out.dtype(), self_.name, self_.dtype())?;
    }
    validate::keeps_shape(&self_, &out)?;
    if !self_.is_empty() {
        validate::format_kept(&self_, &out)?;
    }
    let dtype = if self_.dtype() == ACL_INT16 && !card.is(P950) { ACL_INT32 } else { self_.dtype() };
    let formula = formula!([f32, i64], |x, threshold, value| if x <= threshold { value } else { x });
    map(card, dtype, [Source::from(self_), threshold.into(), value.into()], [out], formula)
}

/// Plans `aclnnThreshold` in place.
pub fn aclnnInplaceThreshold(card: &Card, selfRef: InOut, threshold: Scalar, value: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnThreshold(card, input, threshold, value, out)
}

/// Plans `out = self <= threshold ? 0 : gradOutput`, with broadcasting. It is also the gradient of `aclnnRelu`.
pub fn aclnnThresholdBackward(card: &Card, gradOutput: In, self_: In, threshold: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let threshold: f32 = value_of(threshold)?;
    let is_relu = threshold.abs() <= f32::EPSILON;
    let dtypes = Dtypes::core_floats(card).and(&[ACL_INT8, ACL_UINT8, ACL_INT32]);
    validate::dtype_in(&self_, dtypes.and_if(is_relu && card.is(P950), &[ACL_INT64]))?;
    validate::typed_like(&self_, &[&gradOutput, &out])?;
    validate::broadcasts_to(&[&gradOutput, &self_], &out)?;
    let (dtype, inputs) = (self_.dtype(), [gradOutput, self_]);
    if is_relu {
        // This kernel multiplies, so an infinite gradient gives NaN where it is masked.
        let formula = formula!([f32, i64], |dy, x| dy * if x <= T::default() { T::default() } else { T::from(1u8) });
        return map(card, dtype, inputs, [out], formula);
    }
    let integers = formula!([i64], |dy, x| if x as f32 <= threshold { 0 } else { dy });
    map(card, dtype, inputs, [out], formula!([f32], |dy, x| if x <= threshold { 0.0 } else { dy }).or(integers))
}
