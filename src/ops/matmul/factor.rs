//! How the cube unit finds a matrix in memory, and the shapes that it takes.

use crate::base::Format::ACL_FORMAT_FRACTAL_NZ;
use crate::base::{Operand, broadcast_dims, dense_strides};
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

fn swapped(numbers: &[usize]) -> Dims {
    let mut numbers = Dims::from_slice(numbers);
    let last = numbers.len() - 1;
    numbers.swap(last - 1, last);
    numbers
}

/// With its last two axes exchanged.
pub fn turned(tensor: &In) -> In {
    tensor.restrided(&swapped(tensor.dims()), &swapped(tensor.strides()), 0)
}

/// The shape in which its elements lie in memory.
pub fn stored_dims(tensor: &Operand, is_transposed: bool) -> Dims {
    if is_transposed { swapped(tensor.dims()) } else { tensor.dims().into() }
}

/// The part of a view that follows its first `axes` axes, at the row-major place `number` among those.
pub fn item<V: Restride>(view: &V, axes: usize, number: usize) -> V {
    let (dims, strides) = view.geometry();
    let step = |(rest, skipped), (length, stride): (&usize, &usize)| (rest / length, skipped + rest % length * stride);
    let (_, skipped) = zip(&dims[..axes], &strides[..axes]).rev().fold((number, 0), step);
    view.restrided(&dims[axes..], &strides[axes..], skipped)
}

/// A factor that the card packs unless it is transposed.
pub fn plain(tensor: In) -> In {
    if is_transposed(&tensor) { tensor.unpacked() } else { tensor }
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
