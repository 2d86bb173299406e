//! Which of two values is the larger.

use super::relation::{Relation, check_bfloat16, check_types};
use crate::ops::prelude::*;

/// Plans `out = self < other`, with broadcasting and type promotion.
pub fn aclnnLtTensor(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310B | P910);
    check_types(card, &self_, (other.name, other.dtype()), ordered(card), &out)?;
    Relation::Less.of_tensors(card, self_, other, ordered(card), out)
}

/// Plans `selfRef = selfRef < other`.
pub fn aclnnInplaceLtTensor(card: &Card, selfRef: Const<InOut>, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnLtTensor(card, input, other, out)
}

/// Plans `out = self < other` for a scalar `other`.
pub fn aclnnLtScalar(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310B | P910);
    let narrowed = narrowed_scalar(self_.dtype(), other.dtype);
    check_types(card, &self_, (other.name, if card.is(P950) { other.dtype } else { narrowed }), ordered(card), &out)?;
    let older = validate::promote(self_.dtype(), narrowed);
    Relation::Less.with_scalar(card, (self_, other), older, ordered(card), out)
}

/// Plans `selfRef = selfRef < other` for a scalar `other`.
pub fn aclnnInplaceLtScalar(card: &Card, selfRef: Const<InOut>, other: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnLtScalar(card, input, other, out)
}

/// Plans `out = self <= other`, with broadcasting and type promotion.
pub fn aclnnLeTensor(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    if self_.is_empty() || other.is_empty() {
        return Ok(Plan::empty());
    }
    check_types(card, &self_, (other.name, other.dtype()), at_most_types(card), &out)?;
    Relation::LessOrEqual.of_tensors(card, self_, other, at_most_types(card), out)
}

/// Plans `selfRef = selfRef <= other`.
pub fn aclnnInplaceLeTensor(card: &Card, selfRef: InOut, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnLeTensor(card, input, other, out)
}

/// Plans `out = self <= other` for a scalar `other`.
pub fn aclnnLeScalar(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_types(card, &self_, (other.name, other.dtype), at_most_types(card), &out)?;
    let older = match (self_.dtype(), other.dtype) {
        (ACL_UINT16, ACL_DOUBLE) => Some(ACL_FLOAT),
        (tensor, scalar) => validate::promote(tensor, narrowed_scalar(tensor, scalar)),
    };
    Relation::LessOrEqual.with_scalar(card, (self_, other), older, at_most_types(card), out)
}

/// Plans `selfRef = selfRef <= other` for a scalar `other`.
pub fn aclnnInplaceLeScalar(card: &Card, selfRef: InOut, other: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnLeScalar(card, input, other, out)
}

/// Plans `out = self > other`, with broadcasting and type promotion.
pub fn aclnnGtTensor(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&out, ordered(card).and(Dtypes::COMPLEX))?;
    check_bfloat16(card, [&self_, &other])?;
    Relation::Greater.of_tensors(card, self_, other, ordered(card), out)
}

/// Plans `selfRef = selfRef > other`.
pub fn aclnnInplaceGtTensor(card: &Card, selfRef: Const<InOut>, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnGtTensor(card, input, other, out)
}

/// Plans `out = self > other` for a scalar `other`.
pub fn aclnnGtScalar(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, ordered(card))?;
    validate::type_in(other.name, other.dtype, ordered(card))?;
    validate::dtype_in(&out, ordered(card).and(Dtypes::COMPLEX))?;
    let older = type_that_holds(self_.dtype(), other)?;
    Relation::Greater.with_scalar(card, (self_, other), older, ordered(card), out)
}

/// Plans `selfRef = selfRef > other` for a scalar `other`.
pub fn aclnnInplaceGtScalar(card: &Card, selfRef: InOut, other: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnGtScalar(card, input, other, out)
}

/// Plans `out = self >= other`, with broadcasting and type promotion.
pub fn aclnnGeTensor(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&out, Dtypes::CONVERTIBLE)?;
    Relation::GreaterOrEqual.of_tensors(card, self_, other, ordered(card), out)
}

/// Plans `selfRef = selfRef >= other`.
pub fn aclnnInplaceGeTensor(card: &Card, selfRef: InOut, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnGeTensor(card, input, other, out)
}

/// Plans `out = self >= other` for a scalar `other`.
pub fn aclnnGeScalar(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&out, Dtypes::CONVERTIBLE)?;
    let older = type_that_holds(self_.dtype(), other)?;
    Relation::GreaterOrEqual.with_scalar(card, (self_, other), older, ordered(card), out)
}

/// Plans `selfRef = selfRef >= other` for a scalar `other`.
pub fn aclnnInplaceGeScalar(card: &Card, selfRef: InOut, other: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnGeScalar(card, input, other, out)
}

fn ordered(card: &Card) -> Dtypes {
    Dtypes::BASIC.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(card)
}

fn at_most_types(card: &Card) -> Dtypes {
    Dtypes::BASIC.and(&[ACL_UINT16]).and_bfloat16(card).and_if(card.is(P950), &[ACL_UINT64])
}

/// The type that older cores give the scalar of `<` and `<=`.
fn narrowed_scalar(tensor: DataType, scalar: DataType) -> DataType {
    match scalar {
        _ if validate::is_floating(tensor) => tensor,
        ACL_DOUBLE => ACL_FLOAT,
        _ => scalar,
    }
}

/// For `>` and `>=`, older cores compare in DOUBLE unless the tensor's type all but holds the scalar.
fn type_that_holds(tensor: DataType, scalar: Scalar) -> Result<Option<DataType>> {
    if scalar.dtype == ACL_DOUBLE && matches!(tensor, ACL_FLOAT | ACL_FLOAT16 | ACL_BF16) {
        let rounded = Scalar { value: scalar_as(scalar, tensor)?, ..scalar };
        if (value_of::<f64>(rounded)? - value_of::<f64>(scalar)?).abs() <= f32::EPSILON.into() {
            return Ok(Some(tensor));
        }
    }
    Ok(validate::promote(tensor, scalar.dtype))
}
