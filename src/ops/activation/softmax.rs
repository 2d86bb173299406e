//! Exponentials that sum to one along an axis.

use crate::ops::prelude::*;

/// Plans `out = exp(self) / sum(exp(self))`, with the sum along `dim`.
pub fn aclnnSoftmax(card: &Card, self_: In, dim: Int, out: Out) -> Result<Plan> {
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    validate::dtype_in(&self_, Dtypes::FLOATS.and_bfloat16(card))?;
    validate::dtype_in(&out, Dtypes::FLOATS.and_bfloat16(card))?;
    let axes = Axes::along(self_.dims(), &[validate::axis(dim, &self_)?]);
    validate::rank_at_most(&self_, 8)?;
    validate::shape_is(&out, self_.dims())?;
    let formula = formula!(floats, |[x], [y]| {
        let largest = x.iter().copied().fold(T::NEG_INFINITY, T::max);
        fill(y, x.iter().map(|x| (x - largest).exp()));
        let total = sum(y);
        y.iter_mut().for_each(|y| *y /= total);
    });
    rows(card, self_.dtype(), axes, [self_], [out], formula)
}
