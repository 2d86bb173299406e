//! Joins the chunks of several tensors.

use crate::ops::prelude::*;

/// Plans row `i` of `out` = the elements of chunk `i` of each of the `tensors`, which are padded with zeros to
/// `numChunks` equal chunks along `dim`. That must be 0.
pub fn aclnnChunkCat(card: &Card, tensors: List<In>, dim: i64, numChunks: i64, out: Option<Out>) -> Result<Plan> {
    validate::require(dim == 0, || format!("dim is {dim}; it must be 0"))?;
    let Some(first) = tensors.first() else {
        return Ok(Plan::empty());
    };
    let out = validate::given("out", out, "unless there is nothing to join")?;
    validate::only_on(card, NEWER)?;
    validate::dtype_in(first, Dtypes::core_floats(card))?;
    validate::dtype_in(
        &out,
        if first.dtype() == ACL_FLOAT { Dtypes::of(&[ACL_FLOAT]) } else { Dtypes::core_floats(card) },
    )?;
    for tensor in tensors.iter() {
        validate::same_dtype(tensor, first)?;
        validate::public_format(&[tensor, &out])?;
        validate::rank_within(tensor, 1..=8)?;
    }
    let pieces: Vec<_> = tensors.value.into_iter().filter(|tensor| !tensor.is_empty()).collect();
    if pieces.is_empty() {
        return Ok(Plan::empty());
    }
    validate::at_least("numChunks", numChunks, 1)?;
    let chunks = numChunks as usize;
    let widths = pieces.iter().map(|piece| chunk_shape(piece.dims(), chunks).iter().product::<usize>());
    let shape = [chunks, widths.fold(0, usize::saturating_add)];
    validate::shape_fits(&out, &shape)?;
    rearrange(card, (pieces, out.broadcast_to(&shape)), move |(pieces, mut out)| {
        out.fill_with(0.0.into())?;
        let mut end = 0;
        pieces.iter().try_for_each(|piece| {
            let (chunk, length) = (chunk_shape(piece.dims(), chunks), piece.dims()[0]);
            let columns = end..end + chunk.iter().product::<usize>();
            end = columns.end;
            // The whole chunks, and then what is left for one more.
            let (whole, rest) = (length / chunk[0], length % chunk[0]);
            [(0, whole, chunk[0]), (whole, usize::from(rest > 0), rest)]
                .into_iter()
                .filter(|part| part.1 > 0)
                .try_for_each(|(first, count, height)| {
                    let slices = piece.narrowed(0, first * chunk[0]..first * chunk[0] + count * height);
                    out.part(|out| {
                        out.narrowed(0, first..first + count)
                            .narrowed(1, columns.clone())
                            .unflattened(1, &chunk)
                            .narrowed(1, 0..height)
                    })
                    .copy_from(&slices.unflattened(0, &[count, height]))
                })
        })
    })
}

fn chunk_shape(dims: &[usize], chunks: usize) -> Dims {
    let mut shape = Dims::from_slice(dims);
    shape[0] = dims[0].div_ceil(chunks);
    shape
}
