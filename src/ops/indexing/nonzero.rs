//! The coordinates of the elements that are not zero.

use crate::kernels::number::Bool;
use crate::ops::prelude::*;

/// Plans `out` = a row of coordinates for each element of `self` that is not zero. Phase two waits for the stream, and
/// gives `out` the shape of the result.
pub fn aclnnNonzero(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::dtype_in(&self_, Dtypes::BASIC.and_bfloat16(card).and_if(card.is(P950), Dtypes::WIDE_UNSIGNED))?;
    validate::dtype_in(&out, Dtypes::of(&[ACL_INT64]))?;
    validate::rank_at_most(&self_, 8)?;
    validate::rank_at_most(&out, 8)?;
    validate::lengths_at_most(&self_, i32::MAX as usize)?;
    if self_.is_empty() || out.is_empty() {
        return Ok(Plan::empty());
    }
    validate::undocumented(card, !out.is_contiguous(), || "out is not contiguous".to_owned());
    rearrange(card, (self_, Resized(out)), |(input, mut out)| {
        let (flags, dims) = (input.dense::<Bool>()?, input.dims());
        let numbers: Vec<_> = (0..flags.len()).filter(|&number| flags[number].is_true()).collect();
        out.shaped(&[numbers.len(), dims.len()])?.fill_rows(dims.len(), |row, coordinates: &mut [i64]| {
            let mut rest = numbers[row];
            for (coordinate, length) in zip(coordinates, dims).rev() {
                (*coordinate, rest) = ((rest % length) as i64, rest / length);
            }
        })
    })
}
