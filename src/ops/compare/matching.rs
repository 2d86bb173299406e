//! Whether values are close, tensors are alike, or a value is among others.

use super::relation::Relation;
use crate::ops::prelude::*;

const BOOL: Dtypes = Dtypes::of(&[ACL_BOOL]);

/// Plans `out = |self - other| <= atol + rtol * |other|`, with broadcasting. An infinity is close only to itself, and
/// NaN to NaN if `equalNan` is true.
#[doc(alias = "aclnn_isclose.h")]
pub fn aclnnIsClose(card: &Card, self_: In, other: In, rtol: f64, atol: f64, equalNan: bool, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, Dtypes::BASIC.and_bfloat16(card))?;
    validate::same_dtype(&other, &self_)?;
    validate::broadcasts_to(&[&self_, &other], &out)?;
    if !out.is_empty() {
        validate::dtype_in(&out, BOOL).map_err(validate::in_planning)?;
    }
    // The cores compute in FLOAT, and leave the other types to the card's CPU.
    let dtype =
        if Dtypes::core_floats(card).and(&[ACL_INT32]).contains(self_.dtype()) { ACL_FLOAT } else { ACL_DOUBLE };
    let (rtol, atol) = (rtol as f32, atol as f32);
    let formula = formula!(floats, |a, b| {
        let is_near = b.is_finite() && (a - b).abs() <= T::from(atol) + T::from(rtol) * b.abs();
        is_near || a == b || equalNan && a.is_nan() && b.is_nan()
    });
    map(card, dtype, [self_, other], [out], formula)
}

/// Plans `out[0]` = whether `self` and `other` have one shape and the same values.
pub fn aclnnEqual(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = validate::common_type(&self_, &other)?;
    let dtypes = Dtypes::BASIC.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(card);
    validate::type_in("the comparison of self with other", dtype, dtypes)?;
    validate::dtype_in(&out, BOOL)?;
    validate::ranks_at_most(&[&self_, &other], 8)?;
    validate::shape_is(&out, &[1])?;
    let has_one_shape = self_.dims() == other.dims();
    if !has_one_shape || self_.is_empty() {
        return constant(card, i64::from(has_one_shape).into(), out);
    }
    let (dtype, all) = (if dtype == ACL_BF16 { ACL_FLOAT } else { dtype }, Axes::last(self_.dims(), self_.rank()));
    rows(card, dtype, all, [self_, other], [out], formula!(reals, |[a, b], [answer]| answer[0] = T::from(a == b)))
}

/// Plans `out` = whether `element` is among `testElements`, or the opposite if `invert` is true.
#[doc(alias = "aclnn_isin.h")]
pub fn aclnnIsInScalarTensor(
    card: &Card,
    element: Scalar,
    testElements: In,
    assumeUnique: bool,
    invert: bool,
    out: Out,
) -> Result<Plan> {
    /// From so many values in its storage on, the type of the scalar counts in full.
    const MANY: usize = 10;
    // It is only a hint, which the card ignores too.
    let _ = assumeUnique;
    validate::listed_for(card, A2 | P910);
    check_members(card, &testElements, element, &out)?;
    let promote = if testElements.storage_count() >= MANY { validate::promote } else { validate::promote_with_weaker };
    let common = promote(testElements.dtype(), element.dtype);
    let dtype = validate::promoted(common, &testElements, element.name, element.dtype)?;
    validate::rank_at_most(&testElements, 8)?;
    validate::shape_is(&out, &[])?;
    if testElements.is_empty() {
        return constant(card, i64::from(invert).into(), out);
    }
    let all = Axes::last(testElements.dims(), testElements.rank());
    let formula = formula!([f32, f64, i64], |[values, wanted], [answer]| {
        answer[0] = T::from(values.contains(&wanted[0]) != invert);
    });
    rows(card, dtype, all, [Source::from(testElements), element.into()], [out], formula)
}

/// Plans `out = element == testElement`, or the opposite if `invert` is true.
#[doc(alias = "aclnn_isin_tensor_scalar.h")]
pub fn aclnnIsInTensorScalar(
    card: &Card,
    element: In,
    testElement: Scalar,
    assumeUnique: bool,
    invert: bool,
    out: Out,
) -> Result<Plan> {
    let _ = assumeUnique;
    validate::listed_for(card, NEWER | P910);
    let dtypes = check_members(card, &element, testElement, &out)?;
    let older = validate::promote_with_weaker(element.dtype(), testElement.dtype);
    let relation = if invert { Relation::NotEqual } else { Relation::Equal };
    relation.with_scalar(card, (element, testElement), older, dtypes, out)
}

/// Gives the types that are allowed.
fn check_members(card: &Card, tensor: &In, scalar: Scalar, out: &Out) -> Result<Dtypes> {
    let dtypes = Dtypes::FLOATS.and(Dtypes::INTEGERS).and_bfloat16(card);
    validate::dtype_in(tensor, dtypes)?;
    validate::type_in(scalar.name, scalar.dtype, dtypes)?;
    validate::dtype_in(out, BOOL).map(|()| dtypes)
}
