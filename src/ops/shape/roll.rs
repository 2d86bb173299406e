//! Shifts elements around in a circle.

use super::unchanged::pass_through;
use crate::ops::prelude::*;

/// Plans `out` = `x`, rotated by `shifts[i]` along each axis `dims[i]`, or as one row if there are no `dims`.
pub fn aclnnRoll(card: &Card, x: In, shifts: Ints, dims: Ints, out: Out) -> Result<Plan> {
    const DTYPES: Dtypes = Dtypes::INDEX.and(&[ACL_FLOAT, ACL_FLOAT16, ACL_INT8, ACL_UINT8, ACL_UINT32, ACL_BOOL]);
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(
        &x,
        DTYPES.and_if(card.is(NEWER), &[ACL_BF16, ACL_INT16]).and_if(card.is(P950), &[ACL_COMPLEX64]),
    )?;
    validate::same_dtype(&out, &x)?;
    validate::shape_is(&out, x.dims())?;
    validate::count_in(&shifts, &[dims.len().max(1)])?;
    validate::rank_at_most(&x, 8)?;
    if x.is_empty() {
        return Ok(Plan::empty());
    }
    if x.rank() == 0 {
        validate::count_in(&dims, &[0])?;
        return pass_through(card, x, out);
    }
    let axes = validate::axes(&dims, &x)?;
    validate::format_kept(&x, &out)?;
    if axes.is_empty() {
        let count = x.element_count();
        let cut = count - shifts[0].rem_euclid(count as i64) as usize;
        return rearrange(card, (x, out), move |(x, mut out)| out.pick_elements(&x, (cut..count).chain(0..cut)));
    }
    let mut totals = Dims::from_elem(0, x.rank());
    for (&axis, shift) in zip(&axes, &*shifts) {
        let length = x.dims()[axis];
        totals[axis] = (totals[axis] + shift.rem_euclid(length as i64) as usize) % length;
    }
    rearrange(card, (x, out), move |(x, mut out)| roll(&x, &mut out, &totals))
}

/// Swaps the two parts of the last axis that has a shift, and rolls each along the axes before it.
fn roll(source: &Tensor, out: &mut Target, shifts: &[usize]) -> Result<()> {
    let Some(axis) = shifts.iter().rposition(|&shift| shift > 0) else {
        return out.copy_from(source);
    };
    let (length, shift) = (source.dims()[axis], shifts[axis]);
    [(0..length - shift, shift..length), (length - shift..length, 0..shift)].into_iter().try_for_each(|(from, to)| {
        roll(&source.narrowed(axis, from), &mut out.part(|out| out.narrowed(axis, to)), &shifts[..axis])
    })
}
