//! Single elements, numbered in row-major order.

use super::lookup::{Lookup, Negative};
use crate::kernels::gather::Selection;
use crate::ops::prelude::*;

/// Plans `out` = the elements of `self` whose numbers in row-major order `index` holds.
pub fn aclnnTake(card: &Card, self_: In, index: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&self_, Dtypes::NUMBERS.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(card))?;
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    validate::rank_at_most(&index, 8)?;
    validate::shape_is(&out, index.dims())?;
    if self_.is_empty() && !index.is_empty() {
        return Err(Error::invalid(format!(
            "self has the empty shape {:?}; index must then be empty too",
            self_.dims()
        )));
    }
    validate::public_format(&[&self_, &index, &out])?;

    Lookup::general(card, self_.dtype(), Selection::Flat, Negative::FromEndUndocumented).plan(card, self_, index, out)
}
