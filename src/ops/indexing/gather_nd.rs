//! Slices picked by several coordinates at once.

use super::lookup::{Lookup, Negative};
use crate::kernels::gather::Selection;
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans `out` = the slices of `self` whose leading coordinates lie along the last axis of `indices`.
/// With `negativeIndexSupport`, a negative coordinate counts from the end.
pub fn aclnnGatherNd(card: &Card, self_: In, indices: In, negativeIndexSupport: bool, out: Out) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P | P910)?;
    validate::listed_for(card, NEWER);
    validate::same_dtype(&out, &self_)?;
    let dtypes = if card.has_register_cores() {
        Dtypes::BASIC.and(Dtypes::WIDE_UNSIGNED)
    } else {
        Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16, ACL_INT8, ACL_UINT8, ACL_INT32, ACL_INT64, ACL_BOOL])
    };
    validate::dtype_in(&self_, dtypes.and_bfloat16(card))?;
    validate::dtype_in(&indices, Dtypes::INDEX)?;
    validate::rank_within(&self_, 1..=8)?;
    validate::rank_within(&indices, 1..=8)?;
    let mut shape = Dims::from_slice(indices.dims());
    let (coordinates, rank) = (shape.pop().unwrap_or(0), self_.rank());
    if !(1..=rank).contains(&coordinates) {
        return Err(Error::invalid(format!(
            "the last axis of indices has length {coordinates}; it must be in [1, {rank}], up to the rank of self"
        )));
    }
    shape.extend_from_slice(&self_.dims()[coordinates..]);
    validate::shape_is(&out, &shape)?;

    let negative = if negativeIndexSupport { Negative::FromEnd } else { Negative::OutOfRange };
    let on_bad_index = if card.has_register_cores() { OnBadIndex::Zeros } else { OnBadIndex::Fault };
    Lookup::new(Selection::Nd, negative, on_bad_index).plan(card, self_, indices, out)
}
