//! Whole quotients, remainders and common divisors.

use super::div::{DOWNWARDS, divide};
use crate::ops::prelude::*;

/// Plans `out = floor(self / other)`, with broadcasting and type promotion.
pub fn aclnnFloorDivide(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let common = validate::promote(self_.dtype(), other.dtype());
    let dtype = check_quotient(card, &self_, (other.name, other.dtype()), common, &out)?;
    validate::broadcasts_to(&[&self_, &other], &out)?;
    divide(card, dtype, [self_.into(), other.into()], DOWNWARDS, out)
}

/// Plans `selfRef = floor(selfRef / other)`.
pub fn aclnnInplaceFloorDivide(card: &Card, selfRef: InOut, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnFloorDivide(card, input, other, out)
}

/// Plans `out = floor(self / other)` for a scalar `other`.
#[doc(alias = "aclnn_floor_divide.h")]
pub fn aclnnFloorDivides(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let common = if card.is(P950) {
        validate::promote_with_scalar_category(self_.dtype(), other.dtype).map(working_type)
    } else {
        validate::promote(self_.dtype(), other.dtype)
    };
    let dtype = check_quotient(card, &self_, (other.name, other.dtype), common, &out)?;
    validate::keeps_shape(&self_, &out)?;
    divide(card, dtype, [self_.into(), other.into()], DOWNWARDS, out)
}

/// Plans `selfRef = floor(selfRef / other)` for a scalar `other`.
#[doc(alias = "aclnn_floor_divide.h")]
pub fn aclnnInplaceFloorDivides(card: &Card, selfRef: InOut, other: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnFloorDivides(card, input, other, out)
}

/// Plans `out` = the remainder of `self / other` that has the sign of `self`, with broadcasting and type promotion.
pub fn aclnnFmodTensor(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let common = validate::promote(self_.dtype(), other.dtype());
    let dtype = check_fmod(card, &self_, (other.name, other.dtype()), common, &out)?;
    validate::broadcasts_to(&[&self_, &other], &out)?;
    fmod(card, dtype, [self_.into(), other.into()], out)
}

/// Plans `selfRef = fmod(selfRef, other)`.
pub fn aclnnInplaceFmodTensor(card: &Card, selfRef: InOut, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnFmodTensor(card, input, other, out)
}

/// Plans `out = fmod(self, other)` for a scalar `other`.
pub fn aclnnFmodScalar(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let promote = if card.is(P950) { validate::promote_with_weaker } else { validate::promote };
    let dtype = check_fmod(card, &self_, (other.name, other.dtype), promote(self_.dtype(), other.dtype), &out)?;
    validate::keeps_shape(&self_, &out)?;
    fmod(card, dtype, [self_.into(), other.into()], out)
}

/// Plans `selfRef = fmod(selfRef, other)` for a scalar `other`.
pub fn aclnnInplaceFmodScalar(card: &Card, selfRef: InOut, other: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnFmodScalar(card, input, other, out)
}

/// Plans `out` = the remainder of `self / other` that has the sign of `other`, with broadcasting and type promotion.
#[doc(alias = "aclnn_remainder.h")]
pub fn aclnnRemainderTensorTensor(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = validate::common_type(&self_, &other)?;
    check_remainder(card, dtype, &out)?;
    // Older cores take rank 0 and one element in one dimension for the same, but not in place.
    let is_single = [&*self_, &other, &out].iter().all(|operand| matches!(operand.dims(), [] | [1]));
    if !is_single || card.is(P950) || self_.name == out.name {
        validate::broadcasts_to(&[&self_, &other], &out)?;
    }
    remainder(card, dtype, [self_.into(), other.into()], out)
}

/// Plans `selfRef` = the remainder of `selfRef / other` that has the sign of `other`.
#[doc(alias = "aclnn_remainder.h")]
pub fn aclnnInplaceRemainderTensorTensor(card: &Card, selfRef: InOut, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnRemainderTensorTensor(card, input, other, out)
}

/// Plans `aclnnRemainderTensorTensor` for a scalar `other`.
#[doc(alias = "aclnn_remainder.h")]
pub fn aclnnRemainderTensorScalar(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::keeps_shape(&self_, &out)?;
    check_real(other.name, other.dtype)?;
    let dtype =
        validate::promoted(validate::promote_with_weaker(self_.dtype(), other.dtype), &self_, other.name, other.dtype)?;
    check_remainder(card, dtype, &out)?;
    remainder(card, dtype, [self_.into(), other.into()], out)
}

/// Plans `aclnnInplaceRemainderTensorTensor` for a scalar `other`.
#[doc(alias = "aclnn_remainder.h")]
pub fn aclnnInplaceRemainderTensorScalar(card: &Card, selfRef: InOut, other: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnRemainderTensorScalar(card, input, other, out)
}

/// Plans `aclnnRemainderTensorTensor` for a scalar `self`. Older cores first convert both to the type of `out`.
/// A null gives 561103.
#[doc(alias = "aclnn_remainder.h")]
pub fn aclnnRemainderScalarTensor(card: &Card, self_: Scalar, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::keeps_shape(&other, &out)?;
    check_real(self_.name, self_.dtype)?;
    check_real(other.name, other.dtype())?;
    let common =
        if card.is(P950) { validate::promote_with_weaker(other.dtype(), self_.dtype) } else { Some(other.dtype()) };
    let common = validate::promoted(common, &other, self_.name, self_.dtype)?;
    validate::can_hold(out.name, out.dtype(), "the remainder", common)?;
    validate::dtype_in(&out, remainder_types(card)?)?;
    if other.is_empty() {
        return Ok(Plan::empty());
    }
    let dtype = if card.is(P950) { common } else { out.dtype() };
    validate::type_in("the remainder", dtype, remainder_types(card)?).map_err(validate::in_planning)?;
    validate::convertible(card, other.dtype(), &out)?;
    remainder(card, dtype, [self_.into(), other.into()], out)
}

/// Plans `out` = the greatest common divisor of `self` and `other`, with broadcasting and type promotion.
pub fn aclnnGcd(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    const INTEGERS: Dtypes = Dtypes::of(Dtypes::INTEGERS);
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&out, INTEGERS.and(Dtypes::WIDE_UNSIGNED))?;
    let dtype = validate::common_type(&self_, &other)?;
    let older = Dtypes::of(&[ACL_INT32]).and_if(!card.is(P910), &[ACL_INT16, ACL_INT64]);
    validate::type_in("the common divisor of self and other", dtype, if card.is(P950) { INTEGERS } else { older })?;
    validate::broadcasts_to(&[&self_, &other], &out)?;
    map(card, dtype, [self_, other], [out], formula!([i64], |a, b| gcd(a.unsigned_abs(), b.unsigned_abs()) as i64))
}

/// Gives the type to compute in, which is `common` if there is one.
fn check_quotient(
    card: &Card,
    input: &In,
    (name, other): (&str, DataType),
    common: Option<DataType>,
    out: &Out,
) -> Result<DataType> {
    validate::dtype_in(input, Dtypes::BASIC.and_bfloat16(card))?;
    validate::type_in(name, other, Dtypes::BASIC.and_bfloat16(card))?;
    let dtype = validate::promoted(common, input, name, other)?;
    if card.is(P950) {
        validate::can_hold(out.name, out.dtype(), "the quotient", dtype)?;
    }
    Ok(dtype)
}

/// The same for `fmod`.
fn check_fmod(
    card: &Card,
    input: &In,
    (name, other): (&str, DataType),
    common: Option<DataType>,
    out: &Out,
) -> Result<DataType> {
    let dtypes = Dtypes::FLOATS.and(&[ACL_INT8, ACL_UINT8, ACL_INT32, ACL_INT64]).and_bfloat16(card);
    validate::dtype_in(input, dtypes)?;
    validate::type_in(name, other, dtypes)?;
    validate::dtype_in(out, dtypes)?;
    let dtype = validate::promoted(common, input, name, other)?;
    validate::type_in("the remainder", dtype, dtypes).map(|()| dtype)
}

fn check_real(name: &str, dtype: DataType) -> Result<()> {
    validate::require(!Dtypes::COMPLEX.contains(&dtype), || format!("{name} is of type {dtype}; it must be real"))
}

fn remainder_types(card: &Card) -> Result<Dtypes> {
    validate::only_on(card, NEWER | P310P | P910)?;
    Ok(Dtypes::FLOATS.and(&[ACL_INT32, ACL_INT64]).and_bfloat16(card))
}

fn check_remainder(card: &Card, dtype: DataType, out: &Out) -> Result<()> {
    validate::type_in("the remainder", dtype, remainder_types(card)?)?;
    validate::can_hold(out.name, out.dtype(), "the remainder", dtype)
}

fn fmod(card: &Card, dtype: DataType, operands: [Source; 2], out: Out) -> Result<Plan> {
    let integers = formula!([i64], |a, b| if b == 0 { -1 } else { a.wrapping_rem(b) });
    map(card, dtype, operands, [out], formula!(floats, |a, b| a % b).or(integers))
}

fn remainder(card: &Card, dtype: DataType, operands: [Source; 2], out: Out) -> Result<Plan> {
    let floats = formula!(floats, |a, b| with_sign_of(a % b, b));
    let integers = formula!([i64], |a, b| if b == 0 { a } else { with_sign_of(a.wrapping_rem(b), b) });
    map(card, dtype, operands, [out], floats.or(integers))
}

fn with_sign_of<T: Number + PartialOrd + Default>(rest: T, divisor: T) -> T {
    let zero = T::default();
    if rest != zero && (rest < zero) != (divisor < zero) { rest.plus(divisor) } else { rest }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
