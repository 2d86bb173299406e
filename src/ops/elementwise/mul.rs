//! Products, element by element.

use super::scalar::scalar_promotion;
use crate::ops::prelude::*;

/// Plans `out = self * other`, with broadcasting and type promotion.
pub fn aclnnMul(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::ranks_at_most(&[&self_, &other], 8)?;
    mul_tensors(card, self_, other, out)
}

/// Plans `selfRef *= other`.
pub fn aclnnInplaceMul(card: &Card, selfRef: InOut, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    mul_tensors(card, input, other, out)
}

/// Plans `out = self * other` for a scalar `other`.
#[doc(alias = "aclnn_mul.h")]
pub fn aclnnMuls(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    check_dtypes(card, &[&self_, &out])?;
    validate::shape_is(&out, self_.dims())?;
    let (own, register_cores) = (self_.dtype(), card.is(P950));
    let common = match scalar_promotion(card, own, other, None, out.dtype())? {
        Some(ACL_BF16) if own == ACL_BF16 && !register_cores => Some(ACL_FLOAT),
        Some(ACL_DOUBLE) if own == ACL_BOOL => Some(ACL_FLOAT),
        common => common,
    };
    // Older cores do not check the promotion, and fail later.
    let common = validate::promoted(common, &self_, other.name, other.dtype)
        .map_err(|error| if register_cores { error } else { validate::in_planning(error) })?;
    check_category(card, common, register_cores, &out)?;

    // This kernel multiplies 16-bit values by a FLOAT, and gives 16-bit values.
    let has_scaling_kernel = if register_cores {
        matches!(own, ACL_FLOAT16 | ACL_BF16) && Category::of(other.dtype) == Some(Category::Floating)
    } else {
        (own, other.dtype) == (ACL_BF16, ACL_DOUBLE)
    };
    let (dtype, other_dtype) = if has_scaling_kernel { (own, ACL_FLOAT) } else { (common, common) };
    mul(card, dtype, self_, Source::Exact(scalar_as(other, other_dtype)?), out)
}

/// Plans `selfRef *= other` for a scalar `other`.
#[doc(alias = "aclnn_mul.h")]
pub fn aclnnInplaceMuls(card: &Card, selfRef: InOut, other: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnMuls(card, input, other, out)
}

/// Plans `out = self * mask * scale`.
pub fn aclnnMaskedScale(card: &Card, self_: In, mask: In, scale: f32, out: Out) -> Result<Plan> {
    validate::only_on(card, P950)?;
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&self_, Dtypes::core_floats(card))?;
    validate::of_type(&mask, &[ACL_FLOAT, ACL_FLOAT16, ACL_INT8, ACL_UINT8])?;
    validate::keeps_shape(&self_, &out)?;
    validate::shape_is(&mask, self_.dims())?;
    validate::same_format(&out, &self_)?;
    map(card, ACL_FLOAT, [self_, mask], [out], formula!([f32], |x, mask| x * mask * scale))
}

fn mul_tensors(card: &Card, input: In, other: In, out: Out) -> Result<Plan> {
    check_dtypes(card, &[&input, &other, &out])?;
    let dtype = validate::common_type(&input, &other)?;
    check_category(card, dtype, !card.is(P950), &out)?;
    validate::shape_is(&out, &validate::broadcast(&input, &other)?)?;
    mul(card, dtype, input, other.into(), out)
}

fn mul(card: &Card, dtype: DataType, input: In, other: Source, out: Out) -> Result<Plan> {
    map(card, dtype, [input.into(), other], [out], formula!(numbers, |a, b| a.times(b)))
}

fn check_dtypes(card: &Card, operands: &[&Operand]) -> Result<()> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtypes_in(operands, Dtypes::NUMBERS.and_bfloat16(card))
}

/// The manual rules out an output of a lower category than the product, but not every product enforces that.
fn check_category(card: &Card, dtype: DataType, is_enforced: bool, out: &Out) -> Result<()> {
    let fits = validate::can_hold(out.name, out.dtype(), "the product", dtype);
    let what = || format!("{} is of type {} and so cannot hold the product", out.name, out.dtype());
    validate::undocumented(card, fits.is_err(), what);
    if is_enforced { fits } else { Ok(()) }
}
