//! Slices along an axis, picked by a list.

use super::lookup::{Lookup, Negative, sliced_shape};
use crate::kernels::gather::Selection;
use crate::ops::prelude::*;

/// Plans `out` = the slices of `self` along `dim` that `index`, which has at most one axis, picks.
pub fn aclnnIndexSelect(card: &Card, self_: In, dim: Int, index: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, Dtypes::NUMBERS.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(card))?;
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    validate::public_format(&[&self_, &index, &out])?;
    if self_.rank() == 0 {
        validate::shape_is(&out, &[])?;
    }
    validate::rank_at_most(&self_, 8)?;
    let axis = validate::axis(dim, &self_)?;
    validate::rank_at_most(&index, 1)?;
    let picks = [index.element_count()];
    let shape = sliced_shape(&self_, axis, &picks);
    if self_.storage_count() > 0 && index.storage_count() > 0 {
        validate::shape_is(&out, &shape)?;
    }
    if !self_.is_empty() && !index.is_empty() {
        validate::result_fits(if self_.rank() == 0 { &picks } else { &shape }, &out)?;
    }

    let selection = Selection::Axis { axis, batch_dims: 0 };
    Lookup::general(card, self_.dtype(), selection, Negative::OutOfRange).plan(card, self_, index, out)
}
