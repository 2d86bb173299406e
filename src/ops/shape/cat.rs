//! Joins tensors along an axis.

use crate::ops::prelude::*;

/// Plans `out` = the `tensors`, one after another along `dim`. Those of shape `[0]` are left out.
pub fn aclnnCat(card: &Card, tensors: List<In>, dim: Int, out: Option<Out>) -> Result<Plan> {
    let tensors: Vec<_> = tensors.value.into_iter().filter(|tensor| tensor.dims() != [0]).collect();
    let Some(first) = tensors.first() else {
        return Ok(Plan::empty());
    };
    let out = validate::given("out", out, "unless there is nothing to join")?;
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check_types(card, &tensors, &out)?;
    validate::public_format(&[first])?;
    for tensor in tensors.iter().map(|tensor| &**tensor).chain([&*out]) {
        validate::same_format(tensor, first)?;
    }
    validate::rank_within(first, 1..=8)?;
    let axis = validate::axis(dim, first)?;
    for tensor in &tensors {
        validate::rank_within(tensor, first.rank()..=first.rank())?;
        validate::same_off_axis(tensor, first, axis)?;
    }

    let mut shape = Dims::from_slice(first.dims());
    shape[axis] = tensors.iter().fold(0, |length, tensor| tensor.dims()[axis].saturating_add(length));
    let pieces: Vec<_> = tensors.into_iter().filter(|tensor| !tensor.is_empty()).collect();
    let reuse = match pieces.as_slice() {
        [] => return Ok(Plan::empty()),
        [only] => {
            validate::result_fits(&shape, &out)?;
            validate::reuse_after_copy(card, only, &out)
        }
        _ => validate::shape_is(&out, &shape).map(|()| Reuse::Composed)?,
    };
    validate::convertible(card, dtype, &out)?;
    if dtype.is_packed() {
        check_packed(&pieces, axis, &out)?;
    }
    let plan = rearrange(card, (pieces, out.broadcast_to(&shape)), move |(pieces, mut out)| {
        let mut start = 0;
        pieces.iter().try_for_each(|piece| {
            let place = start..start + piece.dims()[axis];
            start = place.end;
            out.part(|out| out.narrowed(axis, place)).copy_by_way_of(dtype, piece)
        })
    });
    Ok(plan?.with_reuse(reuse))
}

/// Gives the type in which the tensors are joined.
fn check_types(card: &Card, tensors: &[In], out: &Out) -> Result<DataType> {
    let mut dtypes = Dtypes::BASIC.and(&[ACL_COMPLEX64]).and_if(card.is(NEWER | P310B), &[ACL_BF16]);
    if card.is(P950) {
        dtypes = dtypes.and(Dtypes::WIDE_UNSIGNED).and(Dtypes::FLOAT8).and(&[ACL_HIFLOAT8]).and(Dtypes::FLOAT4);
    }
    tensors.iter().try_for_each(|tensor| validate::dtype_in(tensor, dtypes))?;
    validate::dtype_in(out, dtypes)?;
    let dtype = tensors.iter().try_fold(tensors[0].dtype(), |common, tensor| {
        let dtype = tensor.dtype();
        let next = validate::promote(common, dtype).filter(|&next| next != ACL_COMPLEX128);
        validate::promoted(next, &tensors[0], tensor.name, dtype)
    })?;
    validate::can_hold(out.name, out.dtype(), "the result", dtype).map(|()| dtype)
}

/// Elements of 4 bits are joined two at a time.
fn check_packed(pieces: &[In], axis: usize, out: &Out) -> Result<()> {
    validate::whole_bytes(out)?;
    pieces.iter().try_for_each(|piece| {
        let (name, count) = (piece.name, piece.dims()[axis..].iter().product::<usize>());
        if !count.is_multiple_of(2) {
            let message =
                format!("{name} has {count} elements from axis {axis} on; of 4 bits, it must have an even number");
            return Err(Error::unplannable(message));
        }
        validate::whole_bytes(piece)
    })
}
