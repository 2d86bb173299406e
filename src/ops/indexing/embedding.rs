//! Rows of a table.

use super::lookup::{Lookup, Negative, sliced_shape};
use crate::kernels::gather::Selection;
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans `out` = the rows of `weight` that `indices` picks.
pub fn aclnnEmbedding(card: &Card, weight: In, indices: In, out: Const<Out>) -> Result<Plan> {
    validate::dtype_in(&weight, Dtypes::NUMBERS.and_bfloat16(card))?;
    validate::same_dtype(&out, &weight)?;
    validate::dtype_in(&indices, Dtypes::INDEX)?;
    for operand in [&*weight, &indices, &out] {
        validate::rank_at_most(operand, 8)?;
    }
    let rank = indices.rank() + 1;
    validate::rank_within(&out, rank..=rank)?;
    let mut shape = Dims::from_slice(indices.dims());
    shape.push(out.dims()[rank - 1]);
    validate::shape_is(&out, &shape)?;
    if weight.is_empty() || indices.is_empty() {
        return Ok(Plan::empty());
    }
    validate::result_fits(&sliced_shape(&weight, 0, indices.dims()), &out)?;

    let selection = Selection::Axis { axis: 0, batch_dims: 0 };
    let mut lookup = Lookup::general(card, weight.dtype(), selection, Negative::OutOfRange);
    if lookup.on_bad_index == OnBadIndex::Zeros && reads_unchecked(&weight, &indices, &out) {
        lookup.on_bad_index = OnBadIndex::Fault;
    }
    validate::undocumented(card, weight.rank() != 2, || format!("weight has {} dimensions", weight.rank()));
    lookup.plan(card, weight, indices, out)
}

/// Whether register-based cores may use their own embedding kernel, which does not test indices.
fn reads_unchecked(weight: &Operand, indices: &Operand, out: &Operand) -> bool {
    let &[_, width] = weight.dims() else {
        return false;
    };
    let has_many_wide_rows = width * weight.dtype().size() >= 2048 && indices.element_count() >= 32;
    let is_huge = weight.element_count().max(out.element_count()) > i32::MAX as usize;
    let reads_views =
        indices.rank() == 2 && out.is_contiguous() && !(weight.is_contiguous() && indices.is_contiguous());
    reads_views || !(has_many_wide_rows || is_huge)
}
