//! Slices along an axis.

use super::lookup::{Lookup, Negative, sliced_shape};
use crate::kernels::gather::Selection;
use crate::ops::prelude::*;

/// Plans `out` = the slices of `self` along `dim` that `index` picks. The axes of `index` replace that axis.
pub fn aclnnGatherV2(card: &Card, self_: In, dim: Int, index: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&self_, Dtypes::NUMBERS.and_bfloat16(card).and_if(card.has_register_cores(), &[ACL_UINT16]))?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    validate::rank_at_most(&self_, 8)?;
    validate::rank_at_most(&index, 8)?;
    let axis = validate::axis(dim, &self_)?;
    let picks = if index.rank() == 0 { &[1] } else { index.dims() };
    validate::shape_is(&out, &sliced_shape(&self_, axis, picks))?;

    validate::unlisted_dtype(card, &self_, &[ACL_UINT16]);
    let selection = Selection::Axis { axis, batch_dims: 0 };
    // The table in the manual rules out negative indices, but its example uses them.
    let lookup = Lookup::general(card, self_.dtype(), selection, Negative::FromEnd);
    lookup.plan(card, self_, index, out)
}
