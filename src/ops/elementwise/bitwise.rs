//! Operations on the bits of integers, and on booleans.

use crate::ops::prelude::*;

const INTEGERS: Dtypes = Dtypes::of(&[ACL_BOOL, ACL_INT8, ACL_UINT8, ACL_INT16, ACL_INT32, ACL_INT64]);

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

/// Plans `out = ~self`, which for booleans is the negation.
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

/// Gives the common type.
fn check_pair(input: &In, other: &In, dtypes: Dtypes, out: &Out) -> Result<DataType> {
    validate::dtype_in(input, dtypes)?;
    validate::dtype_in(other, dtypes)?;
    let dtype = validate::common_type(input, other)?;
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    validate::broadcasts_to(&[input, other], out)?;
    Ok(dtype)
}
