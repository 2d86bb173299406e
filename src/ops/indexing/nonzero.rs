//! The coordinates of the elements that are not zero.

use super::flags::{true_positions, unravel};
use crate::base::dense_strides;
use crate::kernels::number::Bool;
use crate::ops::prelude::*;

/// Plans `out` = a row of coordinates for each element of `self` that is not zero. Phase two waits for the stream, and
/// gives `out` the shape of the result.
pub fn aclnnNonzero(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::dtype_in(&self_, Dtypes::BASIC.and_bfloat16(card).and_if(card.is(P950), Dtypes::WIDE_UNSIGNED))?;
    if !has_work(card, &self_, &out)? {
        return Ok(Plan::empty());
    }
    rearrange(card, (self_, Resized(out)), |(input, mut out)| {
        let (flags, dims) = (input.dense::<Bool>()?, input.dims());
        let positions: Vec<_> = true_positions(&flags).collect();
        let mut out = out.shaped(&[positions.len(), dims.len()])?;
        out.fill_rows(dims.len(), |row, coordinates| unravel(positions[row], dims, coordinates))
    })
}

/// Plans `out` = a column of coordinates for each element of `self` that is not zero. Phase two waits for the stream,
/// and gives `out` the shape of the result.
pub fn aclnnNonzeroV2(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, Dtypes::BASIC.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(card))?;
    if !has_work(card, &self_, &out)? {
        return Ok(Plan::empty());
    }
    rearrange(card, (self_, Resized(out)), |(input, mut out)| {
        let (flags, dims, strides) = (input.dense::<Bool>()?, input.dims(), dense_strides(input.dims()));
        let count = true_positions(&flags).count();
        out.shaped(&[dims.len(), count])?.fill_rows(count, |axis, coordinates: &mut [i64]| {
            fill(coordinates, true_positions(&flags).map(|position| (position / strides[axis] % dims[axis]) as i64));
        })
    })
}

/// Makes the checks that both versions share.
fn has_work(card: &Card, input: &In, out: &Out) -> Result<bool> {
    validate::of_type(out, &[ACL_INT64])?;
    validate::ranks_at_most(&[input, out], 8)?;
    validate::lengths_at_most(input, i32::MAX as usize)?;
    let has_work = !input.is_empty() && !out.is_empty();
    validate::undocumented(card, has_work && !out.is_contiguous(), || "out is not contiguous".to_owned());
    Ok(has_work)
}
