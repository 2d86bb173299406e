//! Magnitudes and signs.

use crate::ops::prelude::*;

/// Plans `out = |self|`. The magnitude of a complex number is real.
pub fn aclnnAbs(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtypes = Dtypes::BASIC.and_if(card.is(NEWER), &[ACL_BF16, ACL_COMPLEX64]);
    validate::dtype_in(&self_, dtypes.and_if(card.is(P950), &[ACL_COMPLEX32]))?;
    match self_.dtype() {
        ACL_COMPLEX32 => validate::of_type(&out, &[ACL_FLOAT16])?,
        ACL_COMPLEX64 => validate::of_type(&out, &[ACL_FLOAT])?,
        _ => validate::same_dtype(&out, &self_)?,
    }
    validate::one_public_format(&[&self_, &out])?;
    validate::keeps_shape(&self_, &out)?;
    if matches!(self_.dtype(), ACL_UINT8 | ACL_BOOL) {
        return unchanged(card, self_, out);
    }
    let formula = formula!(floats, |x| x.abs()).or(formula!([i64], |x| x.wrapping_abs()));
    map(card, self_.dtype(), [self_], [out], formula.or(formula!([Complex32], |x| x.norm())))
}

/// Plans `out = -self`.
pub fn aclnnNeg(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310B | P910);
    validate::dtype_in(&self_, Dtypes::INEXACT.and(&[ACL_INT8, ACL_INT32, ACL_INT64]).and_bfloat16(card))?;
    validate::can_hold(out.name, out.dtype(), self_.name, self_.dtype())?;
    validate::keeps_shape(&self_, &out)?;
    map(card, self_.dtype(), [self_], [out], formula!(inexact, |x| -x).or(formula!([i64], |x| x.wrapping_neg())))
}

/// Plans `selfRef = -selfRef`.
pub fn aclnnInplaceNeg(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnNeg(card, input, out)
}

/// Plans `result = self / |self|`, which is 0 for 0 and for a real NaN.
pub fn aclnnSign(card: &Card, self_: In, result: Out) -> Result<Plan> {
    const LISTED: Dtypes = Dtypes::INEXACT.and(&[ACL_INT32, ACL_INT64, ACL_BOOL]);
    validate::listed_for(card, NEWER);
    if LISTED.contains(self_.dtype()) {
        validate::same_dtype(&result, &self_)?;
    } else if card.is(NEWER | P910) {
        validate::dtype_in(&self_, LISTED.and_bfloat16(card))?;
    }
    validate::shape_is(&result, self_.dims())?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    validate::dtype_in(&self_, Dtypes::NUMBERS.and_bfloat16(card)).map_err(validate::in_planning)?;
    validate::same_dtype(&result, &self_).map_err(validate::in_planning)?;
    let real = formula!([f32, f64, i64], |x| T::from(x > T::default()) - T::from(x < T::default()));
    let complex = formula!([Complex32, Complex64], |x| if x == T::ZERO { x } else { x / x.norm() });
    map(card, self_.dtype(), [self_], [result], real.or(complex))
}

/// Plans `out` = 1 where `input` is positive, `values` where it is 0, and 0 elsewhere, with broadcasting.
pub fn aclnnHeaviside(card: &Card, input: In, values: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2);
    for operand in [&*input, &values, &out] {
        validate::dtype_in(operand, Dtypes::CORE_FLOATS)?;
    }
    validate::ranks_at_most(&[&input, &values], 8)?;
    let dims = validate::broadcast(&input, &values)?;
    validate::count_is(&out, validate::saturating_count(&dims))?;
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    validate::has_kernel_on(card, NEWER)?;
    validate::same_dtype(&values, &input).and(validate::same_dtype(&out, &input)).map_err(validate::in_planning)?;
    // A single value adds no axes.
    validate::result_fits(if values.element_count() == 1 { input.dims() } else { &dims }, &out)?;
    let formula = formula!([f32], |x, value| if x == 0.0 { value } else { f32::from(x > 0.0) });
    map(card, input.dtype(), [input, values], [out], formula)
}
