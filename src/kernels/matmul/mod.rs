//! The matrix product, with sums in FLOAT.
//!
//! Threads share out tiles of the result, and no sum depends on how that is cut, so they change no result.

mod across;
mod lines;
mod matrix;
mod panels;
mod strips;
#[cfg(test)]
mod tests;
mod thin;
mod unpack;
mod vectors;

use std::sync::OnceLock;

pub use lines::Rounding;
pub use matrix::Matrix;
use matrix::{Plane, batch_offset};
use unpack::{Block, Buffer};

use super::cpu::{Cpu, LANES};
use super::{copy, pool};
use crate::base::{DataType, Dims, Restride, Result, Tuning, ViewMut, broadcast_dims};

/// With more rows or columns than this, packing the other factor pays.
const FEW: usize = 12;
/// With more of both than this, so does packing both.
const SOME: usize = 512;

/// Changes some sums of a row before they are stored. It gets the row-major number of the first in the whole result.
pub type Finish<'a> = dyn Fn(usize, &mut [f32]) + Sync + 'a;

/// The shape of `a @ b`, whose batches must fit each other.
pub fn product_dims(a: &Matrix, b: &Matrix) -> Dims {
    let mut dims = broadcast_dims(&a.batch, &b.batch).expect("batches that fit");
    dims.extend([a.lengths()[0], b.lengths()[1]]);
    dims
}

/// Writes `a @ b`, finished and then rounded to `rounding`, to `out`. Both batches are broadcast to that of `out`.
pub fn multiply(
    [a, b]: [&Matrix; 2],
    out: &ViewMut,
    finish: &Finish,
    rounding: DataType,
    tuning: Tuning,
) -> Result<()> {
    if out.element_count() == 0 {
        return Ok(());
    }
    let (batch, &lengths) = out.dims().split_last_chunk().expect("two axes");
    let (mut a, mut b, mut out) = (a.clone().broadcast_to(batch), b.clone().broadcast_to(batch), out.clone());
    assert_eq!(lengths, [a.lengths()[0], b.lengths()[1]]);
    while fold_batch_into_rows(&mut a, &mut b, &mut out) {}
    let (batch_strides, &strides) = out.strides().split_last_chunk::<2>().expect("two axes");
    let (count, cpu) = (a.batch.iter().product::<usize>(), Cpu::new(tuning));
    let tiles = Tiles::new(&a.plane, &b.plane, tuning.threads.div_ceil(count));
    let ([m, n], failure) = (tiles.lengths, OnceLock::new());
    pool::for_each_range(tuning, count * tiles.count(), tiles.cost, |numbers| {
        let (mut sums, mut buffers) = (vec![0.0; tiles.size[0] * tiles.size[1]], Default::default());
        for number in numbers {
            let (item, [rows, columns]) = (number / tiles.count(), tiles.block(number % tiles.count()));
            let (dims, block) = ([rows.len(), columns.len()], [rows.clone(), columns.clone()]);
            let sums = &mut sums[..dims[0] * dims[1]];
            multiply_block(cpu, [&a.plane_at(item), &b.plane_at(item)], block, sums, dims[1], &mut buffers);
            for (row, sums) in rows.clone().zip(sums.chunks_exact_mut(dims[1])) {
                finish((item * m + row) * n + columns.start, sums);
            }
            let first =
                batch_offset(&a.batch, batch_strides, item) + rows.start * strides[0] + columns.start * strides[1];
            let (source, target) = (copy::view_of(sums, &dims), out.restrided(&dims, &strides, first));
            if let Err(error) = copy::copy_by_way_of(rounding, &source, &target, Tuning { threads: 1, ..tuning }) {
                drop(failure.set(error));
            }
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}

/// Writes `a @ b` to `out`, with its rows side by side, on the calling thread. Neither factor is a batch.
pub fn multiply_into(a: &Matrix, b: &Matrix, out: &mut [f32], tuning: Tuning) {
    assert!(a.batch.iter().chain(&b.batch).all(|&length| length == 1));
    let (tiles, cpu, mut buffers) = (Tiles::new(&a.plane, &b.plane, 1), Cpu::new(tuning), Default::default());
    let [m, n] = tiles.lengths;
    assert_eq!(out.len(), m * n);
    for block in (0..tiles.count()).map(|number| tiles.block(number)) {
        let sums = &mut out[block[0].start * n + block[1].start..];
        multiply_block(cpu, [&a.plane, &b.plane], block, sums, n, &mut buffers);
    }
}

/// Matrices that follow each other evenly and meet the same `b` are one tall matrix. This joins the innermost axis.
fn fold_batch_into_rows(a: &mut Matrix, b: &mut Matrix, out: &mut ViewMut) -> bool {
    let Some(axis) = a.batch.len().checked_sub(1) else {
        return false;
    };
    let (count, lines) = (a.batch[axis], &mut a.plane.lines);
    let (mut dims, mut strides) = (Dims::from_slice(out.dims()), Dims::from_slice(out.strides()));
    let rows = dims[axis + 1];
    if count > 1 {
        let is_even = |outer: usize, inner: usize| rows == 1 || outer == rows * inner;
        let can_grow = a.plane.lines_are_rows && b.batch_strides[axis] == 0;
        if !(can_grow
            && is_even(a.batch_strides[axis], lines.grid.line_stride)
            && is_even(strides[axis], strides[axis + 1]))
        {
            return false;
        }
        (lines.count, lines.grid.line_stride) = (count * rows, a.batch_strides[axis] / rows);
        (dims[axis + 1], strides[axis + 1]) = (count * rows, strides[axis] / rows);
    }
    for numbers in [&mut a.batch, &mut a.batch_strides, &mut b.batch, &mut b.batch_strides, &mut dims, &mut strides] {
        numbers.remove(axis);
    }
    *out = out.restrided(&dims, &strides, 0);
    true
}

/// How one matrix of the result is cut.
struct Tiles {
    lengths: [usize; 2],
    size: [usize; 2],
    /// Of one tile, as the bytes that could be moved meanwhile.
    cost: usize,
}

impl Tiles {
    /// Where it can, it makes a multiple of `shares` tiles.
    fn new(a: &Plane, b: &Plane, shares: usize) -> Tiles {
        let ([m, depth], [b_depth, n]) = (a.lengths(), b.lengths());
        assert!(depth == b_depth && a.lines.scaling.is_none());
        let cut = |length: usize, most: usize, shares: usize| {
            let parts = length.div_ceil(most).max(1).next_multiple_of(shares.max(1));
            length.div_ceil(parts).next_multiple_of(4 * LANES).min(length).max(1)
        };
        let most = if m.min(n) <= FEW { [2048; 2] } else { [512, 256] };
        let size = [cut(m, most[0], if m > n { shares } else { 1 }), cut(n, most[1], if m > n { 1 } else { shares })];
        let cost = depth.max(1).saturating_mul(2 * (size[0] + size[1]) + size[0] * size[1] / 8);
        Tiles { lengths: [m, n], size, cost }
    }

    fn count(&self) -> usize {
        self.lengths[0].div_ceil(self.size[0]) * self.lengths[1].div_ceil(self.size[1])
    }

    fn block(&self, number: usize) -> Block {
        let across = self.lengths[1].div_ceil(self.size[1]);
        let range =
            |axis: usize, part: usize| part * self.size[axis]..self.lengths[axis].min((part + 1) * self.size[axis]);
        [range(0, number / across), range(1, number % across)]
    }
}

/// Writes a block of `a @ b` to `sums`, with rows `pitch` apart. The whole shape chooses the kernel.
fn multiply_block(
    cpu: Cpu,
    [a, b]: [&Plane; 2],
    [rows, columns]: Block,
    sums: &mut [f32],
    pitch: usize,
    buffers: &mut [Buffer; 2],
) {
    let ([m, depth], [_, n], width) = (a.lengths(), b.lengths(), columns.len());
    let is_streamed = |plane: &Plane| plane.lines.has_vectors() && plane.lines.length >= LANES;
    if depth == 0 {
        sums.chunks_mut(pitch).take(rows.len()).for_each(|sums| sums[..width].fill(0.0));
    } else if m <= FEW.min(n) && is_streamed(b) {
        let stride = thin::multiply(cpu, a, b, [rows, columns], buffers);
        for (sums, found) in sums.chunks_mut(pitch).zip(buffers[1].chunks(stride)) {
            sums[..width].copy_from_slice(&found[..width]);
        }
    } else if n <= FEW.min(m) && is_streamed(a) {
        let stride = thin::multiply(cpu, &b.transposed(), &a.transposed(), [columns, rows.clone()], buffers);
        for (row, sums) in sums.chunks_mut(pitch).take(rows.len()).enumerate() {
            sums[..width]
                .iter_mut()
                .zip(buffers[1][row..].iter().step_by(stride))
                .for_each(|(sum, found)| *sum = *found);
        }
    } else if m.min(n) <= SOME {
        strips::multiply(cpu, [a, b], [rows, columns], sums, pitch, buffers);
    } else {
        panels::multiply(cpu, [a, b], [rows, columns], sums, pitch, buffers);
    }
}
