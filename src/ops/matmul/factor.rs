//! How the cube unit finds a matrix in memory, and the plan of a plain product.

use super::cube::Precision;
use crate::base::Format::ACL_FORMAT_FRACTAL_NZ;
use crate::base::{Operand, View, broadcast_dims, dense_strides};
use crate::ops::prelude::*;

/// A tile of FRACTAL_NZ has this many rows of 32 bytes.
const TILE_ROWS: usize = 16;

pub fn is_tiled(tensor: &Operand) -> bool {
    tensor.format() == ACL_FORMAT_FRACTAL_NZ
}

/// The storage shape of matrices in FRACTAL_NZ: the batch, the bands of columns, and the tiles of each band.
pub fn tiled_dims(dims: &[usize], element_bits: usize) -> Dims {
    let ((batch, &[rows, columns]), width) = (dims.split_last_chunk().expect("two axes"), 256 / element_bits);
    batch.iter().copied().chain([columns.div_ceil(width), rows.div_ceil(TILE_ROWS), TILE_ROWS, width]).collect()
}

/// The same with the tiles of a band joined.
pub fn banded_dims(dims: &[usize], element_bits: usize) -> Dims {
    let mut dims = tiled_dims(dims, element_bits);
    let tiles = dims.remove(dims.len() - 3);
    *dims.iter_mut().nth_back(1).expect("three axes") *= tiles;
    dims
}

/// Whether it is a contiguous tensor with its last two axes swapped, which the card takes without packing it.
pub fn is_transposed(tensor: &Operand) -> bool {
    let (rank, dims) = (tensor.rank(), tensor.dims());
    (2..=6).contains(&rank)
        && dims[rank - 2..] != [1, 1]
        && *swapped(&dense_strides(&swapped(dims))) == *tensor.strides()
}

pub fn swapped(numbers: &[usize]) -> Dims {
    let mut numbers = Dims::from_slice(numbers);
    let last = numbers.len() - 1;
    numbers.swap(last - 1, last);
    numbers
}

/// A factor that the card packs unless it is transposed.
pub fn plain(tensor: In) -> In {
    if is_transposed(&tensor) { tensor.unpacked() } else { tensor }
}

/// How to read a right factor, which may be in tiles.
#[derive(Clone, Copy)]
pub struct Weights {
    /// The rows and columns that were tiled, and whether they are the factor's columns and rows.
    tiled: Option<([usize; 2], bool)>,
}

impl Weights {
    /// Also gives the tensor as the plan must declare it. The strides of a tiled one only say whether it is transposed.
    pub fn of(tensor: In) -> Result<(In, Weights)> {
        let is_transposed = is_transposed(&tensor);
        Weights::oriented(tensor, is_transposed)
    }

    pub fn oriented(tensor: In, is_transposed: bool) -> Result<(In, Weights)> {
        if !is_tiled(&tensor) || tensor.rank() < 2 {
            return Ok((plain(tensor), Weights { tiled: None }));
        }
        let dims = if is_transposed { swapped(tensor.dims()) } else { tensor.dims().into() };
        let lengths = *dims.last_chunk().expect("two axes");
        let stored = tensor.recast(tensor.dtype(), &banded_dims(&dims, tensor.dtype().bits()))?;
        Ok((stored, Weights { tiled: Some((lengths, is_transposed)) }))
    }

    pub fn matrix<'a>(self, view: &View<'a>) -> Matrix<'a> {
        match self.tiled {
            None => Matrix::of(view),
            Some((lengths, false)) => Matrix::tiled(view, lengths),
            Some((lengths, true)) => Matrix::tiled(view, lengths).transposed(),
        }
    }
}

/// Plans `out = a @ b`. `out` has as many elements as the result.
pub(super) fn product(
    card: &Card,
    a: In,
    b: In,
    out: Out,
    Precision { rounding, result, .. }: Precision,
) -> Result<Plan> {
    let (b, weights) = Weights::of(b)?;
    whole(card, (plain(a), b, out), move |(a, b, mut out)| {
        matmul_then(
            &Matrix::of(&a).rounded(rounding),
            &weights.matrix(&b).rounded(rounding),
            &mut out,
            result,
            |_, _| {},
        )
    })
}

/// The plan of a sum without terms.
pub fn zeros(card: &Card, out: Out) -> Result<Plan> {
    constant(card, 0.0.into(), out)
}

/// Checks that `a` has as many columns as `b` has rows. A vector is a row in `a` and a column in `b`.
pub fn same_depth(a: &Operand, b: &Operand) -> Result<()> {
    let (columns, rows) = (a.dims()[a.rank() - 1], b.dims()[b.rank().saturating_sub(2)]);
    if columns != rows {
        return Err(Error::invalid(format!(
            "{} has shape {:?} and {} has shape {:?}; the {columns} columns of the first must be as many as the {rows} \
             rows of the second",
            a.name,
            a.dims(),
            b.name,
            b.dims()
        )));
    }
    Ok(())
}

/// The shape to which the axes before the last two broadcast.
pub fn batch_of(a: &Operand, b: &Operand) -> Result<Dims> {
    let [first, second] = [a, b].map(|factor| &factor.dims()[..factor.rank().saturating_sub(2)]);
    broadcast_dims(first, second).ok_or_else(|| {
        Error::invalid(format!(
            "{} has the batch {first:?} and {} has {second:?}; counted from the last axis, their lengths must be equal \
             or 1",
            a.name, b.name
        ))
    })
}

pub fn not_tiled(operands: &[&Operand]) -> Result<()> {
    match operands.iter().find(|operand| is_tiled(operand)) {
        Some(operand) => Err(Error::invalid(format!(
            "{} has the format {ACL_FORMAT_FRACTAL_NZ}; only the right factor may",
            operand.name
        ))),
        None => Ok(()),
    }
}

/// Checks the storage shape of a weight in tiles. `wanted` is the number of its elements, where that is checked.
pub fn tiled_storage(weight: &Operand, rank: usize, wanted: Option<&[usize]>) -> Result<()> {
    let (name, own_rank, count) = (weight.name, weight.storage_rank(), weight.storage_count());
    if own_rank != rank {
        return Err(Error::invalid(format!(
            "the storage shape of {name} has {own_rank} dimensions; it must have {rank}"
        )));
    }
    match wanted.filter(|dims| validate::saturating_count(dims) != count) {
        Some(dims) => {
            Err(Error::invalid(format!("the storage shape of {name} has {count} elements; it must be {dims:?}")))
        }
        None => Ok(()),
    }
}

/// With a length of 1, strides cannot say whether a weight in tiles is transposed.
pub fn no_single_line(weight: &Operand) -> Result<()> {
    if is_tiled(weight) && weight.dims()[weight.rank() - 2..].contains(&1) {
        let (name, dims) = (weight.name, weight.dims());
        return Err(Error::invalid(format!(
            "{name} has shape {dims:?}; in {ACL_FORMAT_FRACTAL_NZ}, neither of its last two lengths may be 1"
        )));
    }
    Ok(())
}
