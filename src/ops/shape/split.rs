//! Cuts a tensor into pieces along an axis.

use crate::ops::prelude::*;

/// Plans `out` = pieces of `self` of the length `splitSections` along `dim`. The last may be shorter.
pub fn aclnnSplitTensor(card: &Card, self_: In, splitSections: u64, dim: Int, out: List<Out>) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let axis = check(card, &self_, dim, &out)?;
    out.iter().try_for_each(|piece| validate::same_dtype(piece, &out[0]))?;
    let (length, step) = (self_.dims()[axis], splitSections as usize);
    validate::require((length == 0) == (step == 0), || {
        format!("splitSections is {step} for an axis of length {length}; it must be 0 for an empty axis, and only then")
    })?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let count = length.div_ceil(step);
    validate::require(out.len() >= count, || format!("out has {} tensors; it must have {count}", out.len()))?;
    let lengths = (0..count).map(|number| step.min(length - number * step)).collect();
    split(card, self_, axis, lengths, out.value, step == length)
}

/// Plans `out` = pieces of `self` of the lengths `splitSize` along `dim`.
pub fn aclnnSplitWithSize(card: &Card, self_: In, splitSize: Ints, dim: Int, out: List<Out>) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let axis = check(card, &self_, dim, &out)?;
    validate::each_at_least(&splitSize, 0)?;
    let (total, length) = (splitSize.iter().map(|&length| i128::from(length)).sum::<i128>(), self_.dims()[axis]);
    validate::require(total == length as i128, || {
        format!("splitSize adds up to {total}; it must be {length}, the length of self on axis {axis}")
    })?;
    validate::count_in(&splitSize, &[out.len()])?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    split(card, self_, axis, splitSize.iter().map(|&length| length as usize).collect(), out.value, splitSize.len() == 1)
}

fn check(card: &Card, source: &In, dim: Int, pieces: &[Out]) -> Result<usize> {
    let dtypes = Dtypes::NUMBERS.and(&[ACL_BF16]).and_if(card.is(P950), Dtypes::WIDE_UNSIGNED);
    validate::dtype_in(source, dtypes)?;
    validate::unlisted_bfloat16(card, source);
    validate::rank_within(source, 1..=8)?;
    pieces
        .iter()
        .try_for_each(|piece| validate::dtype_in(piece, dtypes).and_then(|()| validate::rank_at_most(piece, 8)))?;
    validate::axis(dim, source)
}

/// Pieces beyond `lengths` are left alone. If it `is_copy`, the card runs no kernel that splits.
fn split(
    card: &Card,
    source: In,
    axis: usize,
    lengths: Vec<usize>,
    mut pieces: Vec<Out>,
    is_copy: bool,
) -> Result<Plan> {
    pieces.truncate(lengths.len());
    if is_copy {
        validate::result_fits(source.dims(), &pieces[0])?;
        return unchanged(card, source, pieces.remove(0));
    }
    let mut shape = Dims::from_slice(source.dims());
    for (piece, &length) in zip(&mut pieces, &lengths) {
        shape[axis] = length;
        validate::shape_fits(piece, &shape)?;
        *piece = piece.broadcast_to(&shape);
    }
    rearrange(card, (source, pieces), move |(source, pieces)| {
        let mut start = 0;
        zip(pieces, &lengths).filter(|(_, length)| **length > 0).try_for_each(|(mut piece, length)| {
            start += length;
            piece.copy_from(&source.narrowed(axis, start - length..start))
        })
    })
}
