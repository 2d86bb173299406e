//! Repeats each slice or element in its place.

use std::iter::repeat_n;

use super::unchanged::pass_through;
use crate::base::status::ACL_ERROR_RT_VECTOR_CORE_EXCEPTION;
use crate::base::{Finding, Kind};
use crate::ops::prelude::*;

/// Plans `out` = the elements of `self` in row-major order, each as often as `repeats` says; `outputSize` in all.
pub fn aclnnRepeatInterleave(card: &Card, self_: In, repeats: In, outputSize: i64, out: Out) -> Result<Plan> {
    check_tensors(card, &self_, &out)?;
    check_counts(&repeats, self_.element_count())?;
    if self_.is_empty() || out.is_empty() {
        return Ok(Plan::empty());
    }
    // The card takes this for one copy of each without reading `repeats`.
    if usize::try_from(outputSize) == Ok(self_.element_count()) && repeats.element_count() == 1 {
        return aclnnRepeatInterleaveInt(card, self_, 1, outputSize, out);
    }
    validate::shape_is(&out, &[size(outputSize)?])?;
    rearrange(card, (self_, repeats, out), |(source, repeats, mut out)| {
        let counts = repeats.dense::<i64>()?;
        out.pick_elements(&source, picks(&counts, source.element_count(), out.element_count())?)
    })
}

/// Plans `out` = the slices of `self` along `dim`, each as often as `repeats` says; `outputSize` in all.
#[doc(alias = "aclnn_repeat_interleave.h")]
pub fn aclnnRepeatInterleaveWithDim(
    card: &Card,
    self_: In,
    repeats: In,
    dim: Int,
    outputSize: i64,
    out: Out,
) -> Result<Plan> {
    check_tensors(card, &self_, &out)?;
    validate::rank_within(&self_, 1..=8)?;
    let axis = validate::axis(dim, &self_)?;
    check_counts(&repeats, self_.dims()[axis])?;
    if self_.is_empty() || outputSize == 0 {
        return Ok(Plan::empty());
    }
    check_result(&self_, axis, outputSize, &out)?;
    rearrange(card, (self_, repeats, out), move |(source, repeats, mut out)| {
        let counts = repeats.dense::<i64>()?;
        out.pick_slices(&source, axis, picks(&counts, source.dims()[axis], out.dims()[axis])?)
    })
}

/// Plans `out` = the elements of `self` in row-major order, each `repeats` times; `outputSize` in all.
#[doc(alias = "aclnn_repeat_interleave.h")]
pub fn aclnnRepeatInterleaveInt(card: &Card, self_: In, repeats: i64, outputSize: i64, out: Out) -> Result<Plan> {
    check_tensors(card, &self_, &out)?;
    validate::at_least("repeats", repeats, 0)?;
    if self_.is_empty() || out.is_empty() {
        return Ok(Plan::empty());
    }
    if repeats == 1 {
        validate::result_fits(&[self_.element_count()], &out)?;
    } else {
        validate::shape_is(&out, &[size(outputSize)?])?;
        check_total(self_.element_count(), repeats, outputSize)?;
    }
    let spread = out.broadcast_to(&[out.element_count()]).unflattened(0, &[self_.dims(), &[repeats as usize]].concat());
    let source = self_.unsqueezed(self_.rank());
    if repeats == 1 { unchanged(card, source, spread) } else { copy(card, source, spread) }
}

/// Plans `out` = the slices of `self` along `dim`, each `repeats` times; `outputSize` in all.
#[doc(alias = "aclnn_repeat_interleave.h")]
pub fn aclnnRepeatInterleaveIntWithDim(
    card: &Card,
    self_: In,
    repeats: i64,
    dim: Int,
    outputSize: i64,
    out: Out,
) -> Result<Plan> {
    check_tensors(card, &self_, &out)?;
    validate::at_least("repeats", repeats, 0)?;
    validate::rank_within(&self_, 1..=8)?;
    let axis = validate::axis(dim, &self_)?;
    if self_.is_empty() || outputSize == 0 {
        return Ok(Plan::empty());
    }
    if repeats == 1 {
        return pass_through(card, self_, out);
    }
    check_result(&self_, axis, outputSize, &out)?;
    check_total(self_.dims()[axis], repeats, outputSize)?;
    copy(card, self_.unsqueezed(axis + 1), out.unflattened(axis, &[self_.dims()[axis], repeats as usize]))
}

/// Plans `out` = each position `i` of `repeats`, `repeats[i]` times; `outputSize` in all.
#[doc(alias = "aclnn_repeat_interleave.h")]
pub fn aclnnRepeatInterleaveTensor(card: &Card, repeats: In, outputSize: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(&repeats, Dtypes::INDEX)?;
    validate::same_dtype(&out, &repeats)?;
    if !repeats.is_empty() {
        validate::rank_within(&repeats, 1..=1)?;
    }
    if repeats.is_empty() || out.is_empty() {
        return Ok(Plan::empty());
    }
    validate::shape_is(&out, &[size(outputSize)?])?;
    rearrange(card, (repeats, out), |(repeats, mut out)| {
        let (counts, mut positions) = (repeats.dense::<i64>()?, zeroed(out.element_count())?);
        fill(&mut positions, picks(&counts, counts.len(), out.element_count())?.map(|position| position as i64));
        out.store(&positions)
    })
}

fn check_tensors(card: &Card, source: &In, out: &Out) -> Result<()> {
    const DTYPES: Dtypes = Dtypes::INDEX.and(&[ACL_FLOAT, ACL_FLOAT16, ACL_INT8, ACL_UINT8, ACL_INT16, ACL_BOOL]);
    validate::listed_for(card, NEWER);
    validate::dtype_in(source, DTYPES.and_bfloat16(card).and_if(card.is(P950), Dtypes::WIDE_UNSIGNED))?;
    validate::same_dtype(out, source)?;
    validate::rank_at_most(source, 8)
}

/// There is one count for all `length` things to repeat, or one for each.
fn check_counts(repeats: &In, length: usize) -> Result<()> {
    validate::dtype_in(repeats, Dtypes::INDEX)?;
    validate::rank_at_most(repeats, 1)?;
    if repeats.element_count() == 1 { Ok(()) } else { validate::shape_is(repeats, &[length]) }
}

fn size(output_size: i64) -> Result<usize> {
    validate::at_least("outputSize", output_size, 0).map(|()| output_size as usize)
}

fn check_result(source: &In, axis: usize, output_size: i64, out: &Out) -> Result<()> {
    let mut shape = Dims::from_slice(source.dims());
    shape[axis] = size(output_size)?;
    validate::shape_is(out, &shape)?;
    validate::format_kept(source, out)
}

/// The card trusts `outputSize`, and its result for a wrong one is undefined.
fn check_total(length: usize, repeats: i64, output_size: i64) -> Result<()> {
    let total = length as i128 * i128::from(repeats);
    if total != output_size.into() {
        return Err(Error::invalid(format!("outputSize is {output_size}; it must be {total}, {length} times repeats")));
    }
    Ok(())
}

/// The position, among `length`, that each of the `total` results comes from.
fn picks(counts: &[i64], length: usize, total: usize) -> Result<impl Iterator<Item = usize> + use<'_>> {
    let fault = |message| Finding::new(Kind::OutOfBounds, message).refuse(ACL_ERROR_RT_VECTOR_CORE_EXCEPTION);
    if let Some(at) = counts.iter().position(|&count| count < 0) {
        return Err(fault(format!("repeats holds {} at position {at}; it must be at least 0", counts[at])));
    }
    let asked = counts.iter().map(|&count| i128::from(count)).sum::<i128>() * (length / counts.len()) as i128;
    if asked != total as i128 {
        return Err(fault(format!("outputSize is {total}; it must be {asked}, which is what repeats adds up to")));
    }
    Ok(zip(0..length, counts.iter().cycle()).flat_map(|(position, &count)| repeat_n(position, count as usize)))
}
