//! Joins tensors along a new axis.

use crate::ops::prelude::*;

/// Plans `out` = the `tensors`, one after another along a new axis `dim`. A null gives 561103.
pub fn aclnnStack(card: &Card, tensors: List<In>, dim: Int, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtypes = Dtypes::NUMBERS.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(card);
    tensors.iter().try_for_each(|tensor| validate::dtype_in(tensor, dtypes))?;
    validate::dtype_in(&out, dtypes)?;
    let first = tensors.first().ok_or_else(|| Error::invalid("tensors is empty; it must have at least one tensor"))?;
    let dtype = validate::common_type_of(&tensors.iter().map(|tensor| &**tensor).collect::<Vec<_>>())?;
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    validate::rank_at_most(first, 8)?;
    let places = first.rank() as i64 + 1;
    if !(-places..places).contains(&dim) {
        let message =
            format!("dim is {}; it must be in [-{places}, {}] for a result of rank {places}", *dim, places - 1);
        return Err(Error::invalid(message));
    }
    tensors.iter().try_for_each(|tensor| validate::shape_is(tensor, first.dims()))?;
    if first.is_empty() {
        return Ok(Plan::empty());
    }
    let (axis, mut shape) = (dim.rem_euclid(places) as usize, Dims::from_slice(first.dims()));
    shape.insert(axis, tensors.len());
    validate::shape_fits(&out, &shape)?;
    rearrange(card, (tensors.value, out.broadcast_to(&shape)), move |(pieces, mut out)| {
        pieces.iter().enumerate().try_for_each(|(place, piece)| {
            out.part(|out| out.narrowed(axis, place..place + 1)).copy_by_way_of(dtype, &piece.unsqueezed(axis))
        })
    })
}
