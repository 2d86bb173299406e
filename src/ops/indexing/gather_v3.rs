//! Slices along an axis, with batch axes and a hint on the indices.

use super::lookup::{Lookup, Negative, sliced_shape};
use crate::kernels::gather::{Locality, Selection};
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans `out` = the slices of `self` along `dim` that `index` picks, with the first `batchDims` axes of the two
/// paired. `mode` says that indices are scattered (0), clustered (1) or possibly out of range (2).
pub fn aclnnGatherV3(card: &Card, self_: In, dim: Int, index: In, batchDims: i64, mode: i64, out: Out) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&self_, Dtypes::NUMBERS.and_bfloat16(card))?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    validate::rank_at_most(&self_, 8)?;
    validate::rank_at_most(&index, 8)?;
    let axis = validate::axis(dim, &self_)?;
    // The card tests the shape of `out` first, with the same status, but would blame it for a correct batched call.
    if !card.has_register_cores() && (*dim, batchDims, mode) != (0, 0, 1) {
        return Err(Error::invalid(format!(
            "dim is {}, batchDims is {batchDims} and mode is {mode}; {} takes only dim=0, batchDims=0 and mode=1, \
             and ACLSIM_SOC=Ascend950 takes the rest",
            *dim, card.product.name
        )));
    }
    let batch_dims = paired_axes(batchDims, axis, &self_, &index)?;
    validate::shape_is(&out, &sliced_shape(&self_, axis, &index.dims()[batch_dims..]))?;

    let mut lookup = Lookup::general(card, self_.dtype(), Selection::Axis { axis, batch_dims }, Negative::OutOfRange);
    match mode {
        0 => lookup.locality = Locality::Scattered,
        // Where 1 is the only mode, it says nothing about the indices.
        1 if card.has_register_cores() => lookup.locality = Locality::Clustered,
        2 if lookup.on_bad_index == OnBadIndex::Zeros => lookup.on_bad_index = OnBadIndex::RequestedZeros,
        1 | 2 => {}
        _ => return Err(Error::invalid(format!("mode is {mode}; it must be 0, 1 or 2"))),
    }
    validate::unlisted_dtype(card, &self_, &[ACL_BF16, ACL_COMPLEX128]);
    lookup.plan(card, self_, index, out)
}

fn paired_axes(batch_dims: i64, axis: usize, self_: &Operand, index: &Operand) -> Result<usize> {
    let most = axis.min(index.rank());
    let Some(count) = usize::try_from(batch_dims).ok().filter(|&count| count <= most) else {
        return Err(Error::invalid(format!(
            "batchDims is {batch_dims}; it must be in [0, {most}], since it may exceed neither dim nor the rank of \
             index"
        )));
    };
    let (leading, wanted) = (&index.dims()[..count], &self_.dims()[..count]);
    if leading != wanted {
        return Err(Error::invalid(format!(
            "the shape of index starts with {leading:?}; with batchDims {count} it must start with {wanted:?}, like \
             self"
        )));
    }
    Ok(count)
}
