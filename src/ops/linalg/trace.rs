//! The sum of a diagonal.

use crate::ops::prelude::*;

/// Plans `out` = the sum of the diagonal of `self`, in INT64 if that has integers or booleans.
pub fn aclnnTrace(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::rank_within(&self_, 2..=2)?;
    validate::rank_at_most(&out, 0)?;
    validate::dtype_in(&self_, Dtypes::NUMBERS.and_bfloat16(card))?;
    let dtype = if Category::of(self_.dtype()) < Some(Category::Floating) { ACL_INT64 } else { self_.dtype() };
    validate::of_type(&out, &[dtype])?;
    if self_.is_empty() {
        return constants(card, [(out, 0.0)]);
    }
    let length = self_.dims()[0].min(self_.dims()[1]);
    let diagonal = self_.restrided(&[length], &[if length == 1 { 0 } else { self_.strides().iter().sum() }], 0);
    let formula = formula!([f32, f64, i64, Complex32, Complex64], |[x], [y]| y[0] = sum(x));
    rows(card, dtype, Axes::last(&[length], 1), [diagonal], [out], formula)
}
