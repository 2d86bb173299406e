//! Appends to caches: each member of a batch gets a run of slices at a position of its own.

use super::placement::{Placement, Updates};
use super::scatter_nd::locate;
use crate::kernels::copy;
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans writing `updates[i]` into `data[i]`, from position `indices[i]` along `axis` on. If `indices` is a matrix,
/// each of its rows has the member of `data` and then the position.
pub fn aclnnInplaceScatterUpdate(card: &Card, data: InOut, indices: In, updates: In, axis: Int) -> Result<Plan> {
    const NARROW: &[DataType] = &[ACL_UINT8, ACL_FLOAT8_E4M3FN, ACL_FLOAT8_E5M2, ACL_HIFLOAT8];
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&data, Dtypes::core_floats(card).and(&[ACL_INT8, ACL_INT32]).and_if(card.is(P950), NARROW))?;
    validate::dtype_in(&indices, Dtypes::INDEX)?;
    validate::same_dtype(&updates, &data)?;
    [&*data, &updates, &indices]
        .into_iter()
        .try_for_each(|tensor| validate::last_axes_filled(tensor, tensor.rank()))?;
    validate::rank_within(&updates, data.rank()..=data.rank())?;
    validate::rank_at_most(&indices, 2)?;
    if indices.rank() == 0 {
        validate::one_index_per_slice(&indices, &updates, 0)?;
    }
    let axis = check_tiling(&data, &indices, &updates, axis).map_err(validate::in_planning)?;

    let ((input, out), names_members) = (data.split(), indices.rank() == 2);
    let members = (out.dims()[0], out.strides()[0]);
    let positions = (out.dims()[axis] - updates.dims()[axis] + 1, out.strides()[axis]);
    let placement = Placement::assigning(&updates.dims()[1..], move |indices, tuning| {
        let indices = copy::dense(indices, tuning)?;
        if names_members {
            return locate(&indices, &[members, positions], OnBadIndex::Fault);
        }
        let (mut starts, finding) = locate(&indices, &[positions], OnBadIndex::Fault)?;
        starts.iter_mut().enumerate().for_each(|(member, start)| *start += (member * members.1) as i64);
        Ok((starts, finding))
    });
    placement.plan(card, input, indices, Updates::Tensor(updates), out)
}

/// Gives the axis.
fn check_tiling(data: &Operand, indices: &In, updates: &In, dim: Int) -> Result<usize> {
    let axis = validate::axis(dim, data)?;
    validate::require(axis > 0, || format!("axis is {}; it may not name the first axis of data", *dim))?;
    if indices.rank() > 0 {
        validate::shape_is(indices, &[updates.dims()[0], 2][..indices.rank()])?;
    }
    validate::no_longer_than(updates, data, None)?;
    let mut shape = Dims::from_slice(data.dims());
    (shape[0], shape[axis]) = (updates.dims()[0], updates.dims()[axis]);
    validate::shape_is(updates, &shape).map(|()| axis)
}
