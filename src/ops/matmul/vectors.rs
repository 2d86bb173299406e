//! Products of two vectors, which the vector unit computes.

use crate::ops::prelude::*;

/// Plans the inner product `out = sum(self * tensor)`.
pub fn aclnnDot(card: &Card, self_: In, tensor: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::same_dtype(&tensor, &self_)?;
    validate::same_dtype(&out, &self_)?;
    let dtypes =
        Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16, ACL_INT8, ACL_INT32, ACL_UINT8]).and_if(card.is(NEWER), &[ACL_BF16]);
    validate::dtype_in(&self_, dtypes)?;
    validate::rank_within(&self_, 1..=1)?;
    validate::shape_is(&tensor, self_.dims())?;
    validate::rank_at_most(&out, 0)?;
    let (dtype, axes) = (self_.dtype(), Axes::last(self_.dims(), 1));
    rows(card, dtype, axes, [self_, tensor], [out], formula!([f32, i64], |[a, b], [sum]| sum[0] = dot(a, b)))
}

/// Plans the outer product `out[i][j] = self[i] * vec2[j]`.
pub fn aclnnGer(card: &Card, self_: In, vec2: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    for vector in [&self_, &vec2] {
        validate::dtype_in(vector, Dtypes::NUMBERS.and_if(card.is(P950), &[ACL_BF16]))?;
    }
    let dtype = validate::common_type(&self_, &vec2)?;
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    validate::rank_within(&self_, 1..=1)?;
    validate::rank_within(&vec2, 1..=1)?;
    validate::shape_is(&out, &[self_.dims()[0], vec2.dims()[0]])?;
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    map(
        card,
        dtype,
        [self_.unsqueezed(1), vec2],
        [out],
        formula!([f32, f64, i64, Complex32, Complex64], |a, b| Number::times(a, b)),
    )
}
