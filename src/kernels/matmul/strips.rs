//! Up to some hundred rows or columns. Each converted weight is then used too few times to pay for the second packing
//! that the crate of `panels` would give it.
//!
//! Each sum takes its terms in order, a panel at a time, whatever the instruction set.

use super::across::unpack_across;
use super::matrix::Plane;
use super::panels::{DEPTH, panel};
use super::unpack::{Block, Buffer, unpack_rows};
use crate::kernels::cpu::{Cpu, Floats, Instructions, LANES, Loop};

/// The columns that are converted at a time.
const WIDTH: usize = 4 * LANES;
/// With the vectors of a row, they fill the registers.
const ROWS: usize = 6;

/// Writes a block of `a @ b` to `sums`, with rows `pitch` apart. The factors have a depth.
pub fn multiply(
    cpu: Cpu,
    [a, b]: [&Plane; 2],
    [rows, columns]: Block,
    sums: &mut [f32],
    pitch: usize,
    [left, right]: &mut [Buffer; 2],
) {
    let depth = a.lengths()[1];
    assert!(columns.len() <= pitch && (rows.len() - 1) * pitch + columns.len() <= sums.len());
    for start in (0..depth).step_by(DEPTH) {
        let terms = start..depth.min(start + DEPTH);
        let (a, a_strides) = panel(cpu, a, [rows.clone(), terms.clone()], false, left);
        for first in columns.clone().step_by(WIDTH) {
            let block = [terms.clone(), first..columns.end.min(first + WIDTH)];
            let lengths = [rows.len(), terms.len(), block[1].len()];
            let b_pitch = match !b.lines_are_rows && b.lines.has_vectors() {
                true => unpack_across(cpu, b, block, right)[0],
                false => unpack_rows(cpu, b, block, right),
            };
            assert!((terms.len() - 1) * b_pitch + lengths[2].next_multiple_of(LANES) <= right.len());
            let (a_strides, sums) =
                (a_strides.map(|stride| stride as usize), sums[first - columns.start..].as_mut_ptr());
            let strip = Strip { a, a_strides, b: right.as_ptr(), b_pitch, sums, pitch, lengths, adds: start > 0 };
            // SAFETY: the panels have these lengths and strides, and the sums lie inside their slice.
            unsafe { cpu.run(strip) };
        }
    }
}

/// The three arrays are aligned and have the `lengths`, and the rows of `b` are whole vectors.
#[derive(Clone, Copy)]
struct Strip {
    a: *const f32,
    a_strides: [usize; 2],
    b: *const f32,
    b_pitch: usize,
    sums: *mut f32,
    pitch: usize,
    /// The rows, the terms and the columns.
    lengths: [usize; 3],
    /// Whether the sums hold earlier terms.
    adds: bool,
}

impl Loop for Strip {
    type Output = ();

    #[inline(always)]
    unsafe fn run<I: Instructions>(self) {
        let mut column = 0;
        while column < self.lengths[2] {
            // SAFETY: the caller's promise, and so many vectors are left.
            column += unsafe {
                match (self.lengths[2] - column).div_ceil(LANES) {
                    4.. if I::HAS_WIDE_REGISTERS => self.tiles::<I::Floats, 4>(column),
                    2.. if I::HAS_WIDE_REGISTERS => self.tiles::<I::Floats, 2>(column),
                    _ => self.tiles::<I::Floats, 1>(column),
                }
            };
        }
    }
}

impl Strip {
    /// Does `VECTORS` vectors of every row from `column` on, and gives how many columns those are.
    #[inline(always)]
    unsafe fn tiles<V: Floats, const VECTORS: usize>(self, column: usize) -> usize {
        let Strip { a, a_strides, b, b_pitch, sums, pitch, lengths: [rows, depth, width], adds } = self;
        for first in (0..rows).step_by(ROWS) {
            // SAFETY: the caller's promise. At the edge, the last row is done several times and stored once.
            unsafe {
                let (mut totals, mut starts) = ([[V::splat(0.0); VECTORS]; ROWS], [a; ROWS]);
                for (row, start) in starts.iter_mut().enumerate() {
                    *start = a.add((first + row).min(rows - 1) * a_strides[0]);
                }
                for term in 0..depth {
                    let mut weights = [V::splat(0.0); VECTORS];
                    for (vector, weights) in weights.iter_mut().enumerate() {
                        *weights = V::load_f32(b.add(term * b_pitch + column + vector * LANES).cast());
                    }
                    for row in 0..ROWS {
                        let factor = V::splat(starts[row].add(term * a_strides[1]).read());
                        for vector in 0..VECTORS {
                            totals[row][vector] = weights[vector].times_plus(factor, totals[row][vector]);
                        }
                    }
                }
                let mut found = [[[0.0; LANES]; VECTORS]; ROWS];
                for row in 0..ROWS {
                    for vector in 0..VECTORS {
                        totals[row][vector].store(found[row][vector].as_mut_ptr());
                    }
                }
                for (row, found) in (first..rows).zip(&found) {
                    let sums = sums.add(row * pitch + column);
                    match width - column >= VECTORS * LANES {
                        true => settle(sums, found.as_flattened(), adds),
                        false => settle(sums, &found.as_flattened()[..width - column], adds),
                    }
                }
            }
        }
        VECTORS * LANES
    }
}

/// # Safety
/// `sums` has as many elements as `found`.
#[inline(always)]
unsafe fn settle(sums: *mut f32, found: &[f32], adds: bool) {
    // SAFETY: the caller's promise.
    let sums = unsafe { std::slice::from_raw_parts_mut(sums, found.len()) };
    match adds {
        true => sums.iter_mut().zip(found).for_each(|(sum, found)| *sum += found),
        false => sums.copy_from_slice(found),
    }
}
