//! Tests of single values.

use crate::ops::prelude::*;

/// Plans `out = self == 0`.
pub fn aclnnLogicalNot(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, Dtypes::BASIC.and(&[ACL_BF16]))?;
    validate::dtype_in(&out, Dtypes::BASIC.and(&[ACL_BF16]))?;
    validate::shape_is(&out, self_.dims())?;
    if !self_.is_contiguous() || !out.is_contiguous() {
        validate::rank_at_most(&self_, 8)?;
    }
    map(card, ACL_BOOL, [self_], [out], formula!([i64], |x| x == 0))
}

/// Plans `selfRef = selfRef == 0`.
pub fn aclnnInplaceLogicalNot(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnLogicalNot(card, input, out)
}

/// Plans `out` = whether `self` is neither infinite nor NaN.
#[doc(alias = "aclnn_isfinite.h")]
pub fn aclnnIsFinite(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&self_, Dtypes::BASIC.and_bfloat16(card))?;
    validate::dtype_in(&out, Dtypes::of(&[ACL_BOOL]))?;
    validate::keeps_shape(&self_, &out)?;
    if !validate::is_floating(self_.dtype()) {
        return constant(card, 1.into(), out);
    }
    map(card, self_.dtype(), [self_], [out], formula!(floats, |x| x.is_finite()))
}
