//! Sums, element by element.

use super::scalar::{check_scaled, scalar_promotion};
use crate::ops::prelude::*;

/// Plans `out = self + alpha * other`, with broadcasting and type promotion.
pub fn aclnnAdd(card: &Card, self_: In, other: In, alpha: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&self_, Dtypes::NUMBERS.and_bfloat16(card))?;
    validate::dtype_in(&other, Dtypes::NUMBERS.and_bfloat16(card))?;
    let dtype = validate::common_type(&self_, &other)?;
    check_scaled("the sum", dtype, alpha, &out)?;
    validate::rank_at_most(&self_, 8)?;
    validate::rank_at_most(&other, 8)?;
    validate::shape_is(&out, &validate::broadcast(&self_, &other)?)?;
    add(card, dtype, self_, other.into(), alpha, out)
}

/// Plans `selfRef += alpha * other`.
pub fn aclnnInplaceAdd(card: &Card, selfRef: Const<InOut>, other: In, alpha: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnAdd(card, input, other, alpha, out)
}

/// Plans `out = self + alpha * other` for a scalar `other`.
#[doc(alias = "aclnn_add.h")]
pub fn aclnnAdds(card: &Card, self_: In, other: Scalar, alpha: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, Dtypes::NUMBERS.and_bfloat16(card))?;
    let common = scalar_promotion(card, self_.dtype(), other, Some(alpha), out.dtype())?;
    let dtype = validate::promoted(common, &self_, other.name, other.dtype)?;
    check_scaled("the sum", dtype, alpha, &out)?;
    validate::rank_at_most(&self_, 8)?;
    validate::shape_is(&out, self_.dims())?;
    add(card, dtype, self_, other.into(), alpha, out)
}

/// Plans `selfRef += alpha * other` for a scalar `other`.
#[doc(alias = "aclnn_add.h")]
pub fn aclnnInplaceAdds(card: &Card, selfRef: Const<InOut>, other: Scalar, alpha: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnAdds(card, input, other, alpha, out)
}

fn add(card: &Card, dtype: DataType, input: In, other: Source, alpha: Scalar, out: Out) -> Result<Plan> {
    let (scale, one) = (scalar_as(alpha, working_type(dtype))?, Scalar { value: 1.into(), ..alpha });
    if scale == scalar_as(one, scale.dtype)? {
        map(card, dtype, [input.into(), other], [out], formula!(numbers, |a, b| a.plus(b)))
    } else if dtype == ACL_BF16 && !card.is(P950) {
        // Older cores have no fused kernel for BF16, and multiply first.
        let formula = formula!([f32], |a, b, alpha| a + (b * alpha).rounded(dtype));
        map(card, dtype, [input.into(), other, alpha.into()], [out], formula)
    } else {
        let formula = formula!(numbers, |a, b, alpha| a.plus(b.times(alpha)));
        map(card, dtype, [input.into(), other, Source::Exact(scale)], [out], formula)
    }
}
