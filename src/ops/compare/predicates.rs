//! Tests of single values.

use crate::ops::prelude::*;

/// Plans `out = self == 0`.
pub fn aclnnLogicalNot(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtypes_in(&[&self_, &out], Dtypes::BASIC.and(&[ACL_BF16]))?;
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
    validate::check_unary(&self_, Dtypes::BASIC.and_bfloat16(card), &out, Dtypes::of(&[ACL_BOOL]))?;
    if !validate::is_floating(self_.dtype()) {
        return constant(card, 1.into(), out);
    }
    map(card, self_.dtype(), [self_], [out], formula!(floats, |x| x.is_finite()))
}

/// Plans `out` = whether `x` is either infinity.
pub fn aclnnIsInf(card: &Card, x: In, out: Const<Out>) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P)?;
    validate::dtype_in(&x, Dtypes::core_floats(card))?;
    validate::of_type(&out, &[ACL_BOOL])?;
    validate::shape_is(&out, x.dims())?;
    if !x.is_empty() {
        validate::rank_at_most(&x, 8).map_err(validate::in_tiling)?;
    }
    validate::taken_for_contiguous(card, &out);
    Ok(map(card, x.dtype(), [x], [out], formula!([f32], |x| x.is_infinite()))?.with_reuse(Reuse::Generated))
}

/// Plans `out` = whether `self` is plus infinity.
#[doc(alias = "aclnn_isposinf.h")]
pub fn aclnnIsPosInf(card: &Card, self_: In, out: Out) -> Result<Plan> {
    is_infinity(card, self_, f32::INFINITY, out)
}

/// Plans `out` = whether `self` is minus infinity.
#[doc(alias = "aclnn_isneginf.h")]
pub fn aclnnIsNegInf(card: &Card, self_: In, out: Out) -> Result<Plan> {
    is_infinity(card, self_, f32::NEG_INFINITY, out)
}

/// Plans `out` = whether `self` is negative. Only Ascend950 looks at the sign bit, which -0 and a NaN may have too.
pub fn aclnnSignbit(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let dtypes = Dtypes::BASIC.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(card);
    validate::check_unary(&self_, dtypes, &out, dtypes)?;
    let reads_bit = card.is(P950);
    let dtype = if self_.dtype() == ACL_DOUBLE { ACL_DOUBLE } else { ACL_FLOAT };
    map(card, dtype, [self_], [out], formula!(floats, |x| if reads_bit { x.is_sign_negative() } else { x < 0.0 }))
}

fn is_infinity(card: &Card, input: In, infinity: f32, out: Out) -> Result<Plan> {
    validate::keeps_shape(&input, &out)?;
    validate::only_on(card, NEWER | P310P)?;
    validate::dtype_in(&input, Dtypes::core_floats(card).and(Dtypes::BOOL_AND_INTEGERS))?;
    validate::of_type(&out, &[ACL_BOOL])?;
    map(card, ACL_FLOAT, [input], [out], formula!([f32], |x| x == infinity))
}
