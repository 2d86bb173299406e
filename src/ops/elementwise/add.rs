//! Sums, element by element.

use super::scalar::{check_scaled, scalar_promotion};
use crate::ops::prelude::*;

/// Plans `out = self + alpha * other`, with broadcasting and type promotion.
pub fn aclnnAdd(card: &Card, self_: In, other: In, alpha: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtypes_in(&[&self_, &other], Dtypes::NUMBERS.and_bfloat16(card))?;
    let dtype = validate::common_type(&self_, &other)?;
    check_scaled("the sum", dtype, alpha, &out)?;
    validate::broadcasts_to(&[&self_, &other], &out)?;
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
    validate::keeps_shape(&self_, &out)?;
    add(card, dtype, self_, other.into(), alpha, out)
}

/// Plans `selfRef += alpha * other` for a scalar `other`.
#[doc(alias = "aclnn_add.h")]
pub fn aclnnInplaceAdds(card: &Card, selfRef: Const<InOut>, other: Scalar, alpha: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnAdds(card, input, other, alpha, out)
}

/// Plans `out = self + alpha * other` for a scalar `self`.
pub fn aclnnAddV3(card: &Card, self_: Scalar, other: In, alpha: Scalar, out: Out) -> Result<Plan> {
    // The manual names only Ascend950, but the vendor's own adapter for PyTorch calls this on A2 too.
    validate::listed_for(card, NEWER);
    validate::of_type(&other, &[ACL_FLOAT, ACL_FLOAT16, ACL_BF16, ACL_INT8, ACL_INT32])?;
    let common = validate::promote_with_scalar_type(other.dtype(), self_.dtype, out.dtype());
    let common = validate::promoted(common, &other, self_.name, self_.dtype)?;
    let dtype = if validate::is_floating(other.dtype()) { working_type(common) } else { common };
    check_scaled("the sum", dtype, alpha, &out)?;
    validate::keeps_shape(&other, &out)?;
    let formula = formula!([f32, f64, i64, Complex32, Complex64], |a, b, alpha| a.plus(b.times(alpha)));
    map(card, dtype, [Source::from(self_), other.into(), alpha.into()], [out], formula)
}

/// Plans `other = selfRef + alpha * other` for a scalar `selfRef`. It is `other` that is written.
pub fn aclnnInplaceAddV3(card: &Card, selfRef: Scalar, other: Const<InOut>, alpha: Scalar) -> Result<Plan> {
    let (input, out) = other.split();
    aclnnAddV3(card, selfRef, input, alpha, out)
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
