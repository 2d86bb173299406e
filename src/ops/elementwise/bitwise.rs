//! Operations on the bits of integers, and on booleans.

use crate::ops::prelude::*;

const INTEGERS: Dtypes = Dtypes::of(Dtypes::BOOL_AND_INTEGERS);

/// Plans `out = self & other`, with broadcasting and type promotion.
pub fn aclnnBitwiseAndTensor(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    and(card, self_, other, out)
}

/// Plans `selfRef &= other`.
pub fn aclnnInplaceBitwiseAndTensor(card: &Card, selfRef: Const<InOut>, other: In) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let (input, out) = selfRef.split();
    and(card, input, other, out)
}

/// Plans `aclnnBitwiseAndTensor` for tensors of one format.
#[doc(alias = "aclnn_bitwiseand.h")]
pub fn aclnnBitwiseAndTensorOut(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, P950);
    validate::one_public_format(&[&self_, &other, &out])?;
    and(card, self_, other, out)
}

/// Plans `self &= other` for tensors of one format.
#[doc(alias = "aclnn_bitwiseand.h")]
pub fn aclnnInplaceBitwiseAndTensorOut(card: &Card, self_: Const<InOut>, other: In) -> Result<Plan> {
    let (input, out) = self_.split();
    aclnnBitwiseAndTensorOut(card, input, other, out)
}

/// Plans `out = self & other` for a scalar `other`.
pub fn aclnnBitwiseAndScalar(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    and_scalar(card, self_, other, out)
}

/// Plans `selfRef &= other` for a scalar `other`.
pub fn aclnnInplaceBitwiseAndScalar(card: &Card, selfRef: Const<InOut>, other: Scalar) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let (input, out) = selfRef.split();
    and_scalar(card, input, other, out)
}

/// Plans `out = self | other`, with broadcasting and type promotion.
pub fn aclnnBitwiseOrTensor(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check_pair(&self_, &other, INTEGERS.and(Dtypes::WIDE_UNSIGNED), &out)?;
    map(card, dtype, [self_, other], [out], formula!(integers, |a, b| a | b))
}

/// Plans `selfRef |= other`.
pub fn aclnnInplaceBitwiseOrTensor(card: &Card, selfRef: InOut, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnBitwiseOrTensor(card, input, other, out)
}

/// Plans `out = self | other` for a scalar `other`.
pub fn aclnnBitwiseOrScalar(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtypes = INTEGERS.and(&[ACL_UINT16]).and_if(card.is(P950), Dtypes::WIDE_UNSIGNED);
    let dtype = check_scalar(card, &self_, other, narrowed_type(other)?, dtypes, &out)?;
    map(card, dtype, [Source::from(self_), other.into()], [out], formula!(integers, |a, b| a | b))
}

/// Plans `selfRef |= other` for a scalar `other`.
pub fn aclnnInplaceBitwiseOrScalar(card: &Card, selfRef: InOut, other: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnBitwiseOrScalar(card, input, other, out)
}

/// Plans `out = self ^ other`, with broadcasting and type promotion.
pub fn aclnnBitwiseXorTensor(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check_pair(&self_, &other, INTEGERS.and_if(card.is(P950), Dtypes::WIDE_UNSIGNED), &out)?;
    xor(card, dtype, [self_.into(), other.into()], out)
}

/// Plans `selfRef ^= other`.
pub fn aclnnInplaceBitwiseXorTensor(card: &Card, selfRef: InOut, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnBitwiseXorTensor(card, input, other, out)
}

/// Plans `out = self ^ other` for a scalar `other`.
pub fn aclnnBitwiseXorScalar(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtypes = INTEGERS.and_if(card.is(P950), Dtypes::WIDE_UNSIGNED);
    let dtype = check_scalar(card, &self_, other, narrowed_type(other)?, dtypes, &out)?;
    xor(card, dtype, [self_.into(), other.into()], out)
}

/// Plans `selfRef ^= other` for a scalar `other`.
pub fn aclnnInplaceBitwiseXorScalar(card: &Card, selfRef: InOut, other: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnBitwiseXorScalar(card, input, other, out)
}

/// Plans `out = ~self`, which for booleans is the negation. A null gives 561103.
pub fn aclnnBitwiseNot(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, INTEGERS.and_if(card.is(P950), Dtypes::WIDE_UNSIGNED))?;
    validate::same_dtype(&out, &self_)?;
    validate::public_format(&[&self_, &out])?;
    validate::keeps_shape(&self_, &out)?;
    let bits: i64 = if self_.dtype() == ACL_BOOL { 1 } else { -1 };
    map(card, self_.dtype(), [self_], [out], formula!([i64], |x| x ^ bits).or(formula!([u64], |x| !x)))
}

fn and(card: &Card, input: In, other: In, out: Out) -> Result<Plan> {
    let dtype = check_pair(&input, &other, INTEGERS.and(&[ACL_UINT16]), &out)?;
    validate::public_format(&[&input, &other, &out])?;
    map(card, dtype, [input, other], [out], formula!([i64], |a, b| a & b))
}

fn and_scalar(card: &Card, input: In, other: Scalar, out: Out) -> Result<Plan> {
    let dtype = check_scalar(card, &input, other, other.dtype, INTEGERS.and(&[ACL_UINT16]), &out)?;
    validate::public_format(&[&input, &out])?;
    map(card, dtype, [Source::from(input), other.into()], [out], formula!([i64], |a, b| a & b))
}

fn xor(card: &Card, dtype: DataType, operands: [Source; 2], out: Out) -> Result<Plan> {
    map(card, dtype, operands, [out], formula!(integers, |a, b| a ^ b))
}

/// For `|` and `^`, older cores count an INT64 as INT32 if that holds it.
fn narrowed_type(scalar: Scalar) -> Result<DataType> {
    let fits = scalar.dtype == ACL_INT64 && i32::try_from(value_of::<i64>(scalar)?).is_ok();
    Ok(if fits { ACL_INT32 } else { scalar.dtype })
}

/// Gives the common type. `older` is the type that older cores take the scalar for.
fn check_scalar(
    card: &Card,
    input: &In,
    other: Scalar,
    older: DataType,
    dtypes: Dtypes,
    out: &Out,
) -> Result<DataType> {
    validate::dtype_in(input, dtypes)?;
    validate::type_in(other.name, other.dtype, dtypes)?;
    let own = input.dtype();
    let common =
        if card.is(P950) { validate::promote_with_weaker(own, other.dtype) } else { validate::promote(own, older) };
    let dtype = validate::promoted(common, input, other.name, other.dtype)?;
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    validate::keeps_shape(input, out)?;
    Ok(dtype)
}

/// Gives the common type.
fn check_pair(input: &In, other: &In, dtypes: Dtypes, out: &Out) -> Result<DataType> {
    let dtype = validate::check_mixed(&[input, other], dtypes)?;
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    validate::broadcasts_to(&[input, other], out)?;
    Ok(dtype)
}
