//! Arithmetic on three operands, as optimisers use it.

use crate::ops::prelude::*;

/// Plans `out = self + value * tensor1 * tensor2`, with broadcasting and type promotion.
pub fn aclnnAddcmul(card: &Card, self_: In, tensor1: In, tensor2: In, value: Scalar, out: Out) -> Result<Plan> {
    let dtypes = Dtypes::FLOATS.and(&[ACL_INT8, ACL_UINT8, ACL_INT32, ACL_INT64]).and_bfloat16(card);
    let dtype = check_terms(card, [&self_, &tensor1, &tensor2], dtypes, &out)?;
    validate::type_in("the result", dtype, dtypes)?;
    validate::public_format(&[&self_, &tensor1, &tensor2, &out])?;
    let value = factor(card, &self_, dtype, value)?;
    let formula = formula!([f32, f64, i64], |x, a, b, value| x.plus(a.times(b).times(value)));
    map(card, dtype, [self_.into(), tensor1.into(), tensor2.into(), value], [out], formula)
}

/// Plans `selfRef += value * tensor1 * tensor2`.
pub fn aclnnInplaceAddcmul(
    card: &Card,
    selfRef: Const<InOut>,
    tensor1: In,
    tensor2: In,
    value: Scalar,
) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnAddcmul(card, input, tensor1, tensor2, value, out)
}

/// Plans `out = self + value * tensor1 / tensor2`, with broadcasting and type promotion.
pub fn aclnnAddcdiv(card: &Card, self_: In, tensor1: In, tensor2: In, value: Scalar, out: Const<Out>) -> Result<Plan> {
    let dtypes = Dtypes::FLOATS.and(&[ACL_INT64]).and_bfloat16(card);
    let dtype = check_terms(card, [&self_, &tensor1, &tensor2], dtypes, &out)?;
    let value = factor(card, &self_, dtype, value)?;
    let integers = formula!([i64], |x, a, b, value| x.plus(if b == 0 { -1 } else { value.times(a).wrapping_div(b) }));
    let formula = formula!(floats, |x, a, b, value| x + a / b * value).or(integers);
    map(card, dtype, [self_.into(), tensor1.into(), tensor2.into(), value], [out], formula)
}

/// Plans `selfRef += value * tensor1 / tensor2`.
pub fn aclnnInplaceAddcdiv(
    card: &Card,
    selfRef: Const<InOut>,
    tensor1: In,
    tensor2: In,
    value: Scalar,
) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnAddcdiv(card, input, tensor1, tensor2, value, out)
}

/// Gives the common type.
fn check_terms(card: &Card, inputs: [&Operand; 3], dtypes: Dtypes, out: &Out) -> Result<DataType> {
    validate::listed_for(card, NEWER | P910);
    let dtype = validate::check_mixed(&inputs, dtypes)?;
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    validate::broadcasts_to(&inputs, out)?;
    Ok(dtype)
}

/// Only register-based cores scale 16-bit values by a FLOAT.
fn factor(card: &Card, input: &In, dtype: DataType, value: Scalar) -> Result<Source> {
    let is_float =
        card.is(P950) && matches!(input.dtype(), ACL_FLOAT16 | ACL_BF16) && validate::is_floating(value.dtype);
    Ok(Source::Exact(scalar_as(value, if is_float { working_type(dtype) } else { dtype })?))
}

/// Plans `out = self + weight * (end - self)`, with broadcasting.
#[doc(alias = "aclnn_lerp_tensor.h")]
pub fn aclnnLerp(card: &Card, self_: In, end: In, weight: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::same_dtype(&out, &self_)?;
    check_ends(card, &[&self_, &end, &weight], &out)?;
    interpolate(card, self_, end, weight.into(), out)
}

/// Plans `selfRef += weight * (end - selfRef)`.
#[doc(alias = "aclnn_lerp_tensor.h")]
pub fn aclnnInplaceLerp(card: &Card, selfRef: InOut, end: In, weight: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnLerp(card, input, end, weight, out)
}

/// Plans `out = self + weight * (end - self)` for a scalar `weight`.
#[doc(alias = "aclnn_lerp_scalar.h")]
pub fn aclnnLerps(card: &Card, self_: In, end: In, weight: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&out, Dtypes::FLOATS.and_bfloat16(card))?;
    check_ends(card, &[&self_, &end], &out)?;
    let weight = scalar_as(weight, if card.is(P950) { ACL_FLOAT } else { self_.dtype() })?;
    interpolate(card, self_, end, Source::Exact(weight), out)
}

/// Plans `selfRef += weight * (end - selfRef)` for a scalar `weight`.
#[doc(alias = "aclnn_lerp_scalar.h")]
pub fn aclnnInplaceLerps(card: &Card, selfRef: InOut, end: In, weight: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnLerps(card, input, end, weight, out)
}

fn check_ends(card: &Card, inputs: &[&Operand], out: &Out) -> Result<()> {
    validate::dtype_in(inputs[0], Dtypes::core_floats(card))?;
    inputs.iter().try_for_each(|input| validate::same_dtype(input, inputs[0]))?;
    if out.is_contiguous() && inputs.iter().all(|input| input.is_contiguous()) {
        return validate::shape_is(out, &validate::broadcast_all(inputs)?);
    }
    validate::broadcasts_to(inputs, out)
}

fn interpolate(card: &Card, start: In, end: In, weight: Source, out: Out) -> Result<Plan> {
    let formula = formula!([f32], |start, end, weight| lerp(start, end, weight));
    map(card, start.dtype(), [start.into(), end.into(), weight], [out], formula)
}

/// It goes from the nearer end, so that both ends are exact.
#[inline]
pub fn lerp(start: f32, end: f32, weight: f32) -> f32 {
    if weight < 0.5 { start + weight * (end - start) } else { end + (weight - 1.0) * (end - start) }
}
