//! Whether values are equal.

use super::relation::{Relation, check_bfloat16, check_types};
use crate::ops::prelude::*;

/// Plans `out = self == other`, with broadcasting and type promotion.
pub fn aclnnEqTensor(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let dtypes = equatable(card).and_if(!card.is(NEWER), &[ACL_UINT32, ACL_UINT64]);
    if card.is(P950) {
        check_types(card, &self_, (other.name, other.dtype()), dtypes, &out)?;
    } else {
        validate::dtype_in(&out, dtypes)?;
    }
    check_bfloat16(card, [&self_, &other])?;
    Relation::Equal.of_tensors(card, self_, other, dtypes, out)
}

/// Plans `selfRef = selfRef == other`.
pub fn aclnnInplaceEqTensor(card: &Card, selfRef: Const<InOut>, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnEqTensor(card, input, other, out)
}

/// Plans `out = self == other` for a scalar `other`.
pub fn aclnnEqScalar(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let dtypes = equatable(card).and(if card.is(P910) { &[ACL_UINT32, ACL_UINT64] } else { &[ACL_BF16] });
    check_types(card, &self_, (other.name, other.dtype), dtypes, &out)?;
    let older = validate::promote(self_.dtype(), other.dtype).and(type_on_older_cores(self_.dtype(), other.dtype));
    Relation::Equal.with_scalar(card, (self_, other), older, dtypes, out)
}

/// Plans `selfRef = selfRef == other` for a scalar `other`.
pub fn aclnnInplaceEqScalar(card: &Card, selfRef: Const<InOut>, other: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnEqScalar(card, input, other, out)
}

/// Plans `out = self != other`, with broadcasting and type promotion.
pub fn aclnnNeTensor(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    if self_.is_empty() || other.is_empty() {
        return Ok(Plan::empty());
    }
    check_types(card, &self_, (other.name, other.dtype()), equatable(card), &out)?;
    Relation::NotEqual.of_tensors(card, self_, other, equatable(card), out)
}

/// Plans `selfRef = selfRef != other`.
pub fn aclnnInplaceNeTensor(card: &Card, selfRef: InOut, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnNeTensor(card, input, other, out)
}

/// Plans `out = self != other` for a scalar `other`.
pub fn aclnnNeScalar(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_types(card, &self_, (other.name, other.dtype), equatable(card), &out)?;
    let older = type_on_older_cores(self_.dtype(), other.dtype);
    Relation::NotEqual.with_scalar(card, (self_, other), older, equatable(card), out)
}

/// Plans `selfRef = selfRef != other` for a scalar `other`.
pub fn aclnnInplaceNeScalar(card: &Card, selfRef: InOut, other: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnNeScalar(card, input, other, out)
}

fn equatable(card: &Card) -> Dtypes {
    Dtypes::NUMBERS.and_bfloat16(card).and_if(card.is(P950), &[ACL_UINT64])
}

fn type_on_older_cores(tensor: DataType, scalar: DataType) -> Option<DataType> {
    if validate::is_floating(tensor) && Dtypes::COMPLEX.contains(&scalar) {
        return validate::promote(tensor, scalar);
    }
    validate::promote_with_weaker(tensor, scalar)
}
