//! Differences, element by element.

use super::scalar::{check_scaled, scalar_promotion};
use crate::ops::prelude::*;

/// Plans `out = self - alpha * other`, with broadcasting and type promotion.
pub fn aclnnSub(card: &Card, self_: In, other: In, alpha: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310B | P910);
    validate::dtypes_in(&[&self_, &other], Dtypes::NUMBERS.and_bfloat16(card))?;
    let common = validate::common_type(&self_, &other)?;
    check_scaled("the difference", common, alpha, &out)?;
    validate::broadcasts_to(&[&self_, &other], &out)?;
    // Older cores widen 16-bit values before they scale them.
    let is_widened = !card.is(P950) && matches!(common, ACL_FLOAT16 | ACL_BF16) && value_of::<f32>(alpha)? != 1.0;
    subtract(card, if is_widened { ACL_FLOAT } else { common }, [self_.into(), other.into()], alpha, out)
}

/// Plans `selfRef -= alpha * other`.
pub fn aclnnInplaceSub(card: &Card, selfRef: InOut, other: In, alpha: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnSub(card, input, other, alpha, out)
}

/// Plans `out = self - alpha * other` for a scalar `other`.
#[doc(alias = "aclnn_sub.h")]
pub fn aclnnSubs(card: &Card, self_: In, other: Scalar, alpha: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, Dtypes::NUMBERS.and_bfloat16(card))?;
    let common = scalar_promotion(card, self_.dtype(), other, Some(alpha), out.dtype())?;
    let dtype = validate::promoted(common, &self_, other.name, other.dtype)?;
    check_scaled("the difference", dtype, alpha, &out)?;
    validate::keeps_shape(&self_, &out)?;
    subtract(card, dtype, [self_.into(), other.into()], alpha, out)
}

/// Plans `selfRef -= alpha * other` for a scalar `other`.
#[doc(alias = "aclnn_sub.h")]
pub fn aclnnInplaceSubs(card: &Card, selfRef: InOut, other: Scalar, alpha: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnSubs(card, input, other, alpha, out)
}

/// Plans `out = other - alpha * self`, with broadcasting and type promotion.
pub fn aclnnRsub(card: &Card, self_: In, other: In, alpha: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtypes_in(&[&self_, &other], reversible(card))?;
    let dtype = validate::common_type(&self_, &other)?;
    check_scaled("the difference", dtype, alpha, &out)?;
    validate::broadcasts_to(&[&self_, &other], &out)?;
    subtract_from(card, dtype, [other.into(), self_.into()], alpha, out)
}

/// Plans `out = other - alpha * self` for a scalar `other`.
#[doc(alias = "aclnn_rsub.h")]
pub fn aclnnRsubs(card: &Card, self_: In, other: Scalar, alpha: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, reversible(card))?;
    validate::type_in(other.name, other.dtype, reversible(card))?;
    let common = if card.is(P950) {
        scalar_promotion(card, self_.dtype(), other, Some(alpha), out.dtype())?
    } else if validate::is_floating(other.dtype) && !validate::is_floating(self_.dtype()) {
        validate::promote(self_.dtype(), other.dtype)
    } else {
        Some(self_.dtype())
    };
    let dtype = validate::promoted(common, &self_, other.name, other.dtype)?;
    check_scaled("the difference", dtype, alpha, &out)?;
    validate::keeps_shape(&self_, &out)?;
    subtract_from(card, dtype, [other.into(), self_.into()], alpha, out)
}

fn reversible(card: &Card) -> Dtypes {
    Dtypes::INEXACT.and(Dtypes::INTEGERS).and_bfloat16(card)
}

/// In the reversed forms, older cores round `alpha` and the product.
fn subtract_from(card: &Card, dtype: DataType, [a, b]: [Source; 2], alpha: Scalar, out: Out) -> Result<Plan> {
    if card.is(P950) || !matches!(dtype, ACL_FLOAT16 | ACL_BF16) {
        return subtract(card, dtype, [a, b], alpha, out);
    }
    map(card, dtype, [a, b, alpha.into()], [out], formula!([f32], |a, b, alpha| a - (b * alpha).rounded(dtype)))
}

fn subtract(card: &Card, dtype: DataType, [a, b]: [Source; 2], alpha: Scalar, out: Out) -> Result<Plan> {
    if value_of::<Complex64>(alpha)? == Complex64::ONE {
        let formula = formula!(inexact, |a, b| a - b).or(formula!([i64], |a, b| a.wrapping_sub(b)));
        return map(card, dtype, [a, b], [out], formula);
    }
    let integers = formula!([i64], |a, b, alpha| a.wrapping_sub(b.times(alpha)));
    let alpha = Source::Exact(scalar_as(alpha, working_type(dtype))?);
    map(card, dtype, [a, b, alpha], [out], formula!(inexact, |a, b, alpha| a - b * alpha).or(integers))
}
