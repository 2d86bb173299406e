//! Logarithms that combine two operands.

use std::f64::consts::LN_2;

use super::function::of_two;
use crate::ops::prelude::*;

/// Plans `out = ln(exp(self) + exp(other))`, with broadcasting. Both are first converted to the type of `out`.
#[doc(alias = "aclnn_logaddexp.h")]
pub fn aclnnLogAddExp(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    log_of_sum(card, self_, other, out, |a, b| log_add_exp(a, b, 1.0))
}

/// Plans `out = log2(2 ^ self + 2 ^ other)`, with broadcasting. Both are first converted to the type of `out`.
#[doc(alias = "aclnn_logaddexp2.h")]
pub fn aclnnLogAddExp2(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    log_of_sum(card, self_, other, out, |a, b| log_add_exp(a, b, LN_2))
}

/// Plans `out = self * ln(other)`, with broadcasting. It is 0 where `self` is 0 and `other` is not NaN.
pub fn aclnnXLogYTensor(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2 | P310P | P910);
    validate::dtypes_in(&[&self_, &other], factor_types(card))?;
    let dtype = validate::floating(validate::common_type(&self_, &other)?);
    validate::broadcasts_to(&[&self_, &other], &out)?;
    of_two(card, dtype, [self_.into(), other.into()], out, x_log_y)
}

/// Plans `selfRef *= ln(other)`.
pub fn aclnnInplaceXLogYTensor(card: &Card, selfRef: InOut, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnXLogYTensor(card, input, other, out)
}

/// Plans `out = self * ln(other)` for a scalar `other`.
pub fn aclnnXLogYScalarOther(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2 | P910);
    let dtype = check_with_scalar(card, &self_, other, &out)?;
    of_two(card, dtype, [self_.into(), other.into()], out, x_log_y)
}

/// Plans `selfRef *= ln(other)` for a scalar `other`.
pub fn aclnnInplaceXLogYScalarOther(card: &Card, selfRef: InOut, other: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnXLogYScalarOther(card, input, other, out)
}

/// Plans `out = self * ln(other)` for a scalar `self`.
pub fn aclnnXLogYScalarSelf(card: &Card, self_: Scalar, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2 | P310P | P910);
    let dtype = check_with_scalar(card, &other, self_, &out)?;
    of_two(card, dtype, [self_.into(), other.into()], out, x_log_y)
}

/// Plans `z = x * ln(1 + y)`, with broadcasting. It is 0 where `x` is 0 and `y` is not NaN.
pub fn aclnnXlog1py(card: &Card, x: In, y: In, z: Const<Out>) -> Result<Plan> {
    validate::typed_like(&x, &[&y, &z])?;
    validate::dtype_in(&x, Dtypes::CORE_FLOATS)?;
    validate::public_format(&[&x, &y, &z])?;
    validate::ranks_at_most(&[&x, &y, &z], 8)?;
    if x.is_empty() || y.is_empty() {
        return Ok(Plan::empty());
    }
    validate::result_fits(&validate::broadcast(&x, &y).map_err(validate::in_planning)?, &z)?;
    validate::has_kernel_on(card, P950)?;
    of_two(card, x.dtype(), [x.into(), y.into()], z, |x, y| if x == 0.0 && !y.is_nan() { 0.0 } else { x * y.ln_1p() })
}

fn log_of_sum(card: &Card, input: In, other: In, out: Out, function: fn(f64, f64) -> f64) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtypes = Dtypes::BASIC.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(card);
    validate::dtypes_in(&[&input, &other], dtypes)?;
    validate::dtype_in(&out, Dtypes::core_floats(card))?;
    validate::broadcasts_to(&[&input, &other], &out)?;
    if card.is(P950) {
        validate::one_public_format(&[&input, &other, &out])?;
    }
    of_two(card, out.dtype(), [input.into(), other.into()], out, function)
}

/// To the base whose natural logarithm is `scale`.
fn log_add_exp(a: f64, b: f64, scale: f64) -> f64 {
    // Equal infinities have no difference.
    let gap = if a == b { 0.0 } else { (a - b).abs() };
    a.max(b) + (-gap * scale).exp().ln_1p() / scale
}

fn x_log_y(x: f64, y: f64) -> f64 {
    if x == 0.0 && !y.is_nan() { 0.0 } else { x * y.ln() }
}

fn factor_types(card: &Card) -> Dtypes {
    Dtypes::core_floats(card).and(Dtypes::BOOL_AND_INTEGERS)
}

/// Gives the type to compute in.
fn check_with_scalar(card: &Card, tensor: &In, scalar: Scalar, out: &Out) -> Result<DataType> {
    validate::dtype_in(tensor, factor_types(card))?;
    validate::type_in(scalar.name, scalar.dtype, factor_types(card).and(&[ACL_DOUBLE]))?;
    let common =
        validate::promoted(validate::promote(tensor.dtype(), scalar.dtype), tensor, scalar.name, scalar.dtype)?;
    let dtype = if common == ACL_DOUBLE { ACL_FLOAT } else { validate::floating(common) };
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    validate::keeps_shape(tensor, out)?;
    Ok(dtype)
}
