//! One or a few rows times a matrix, which is read once, in place and in the order of its memory.
//!
//! The order of each sum follows from the layout of the matrix alone.

mod banded_dots;
mod dots;
mod scaled_rows;
mod straight_dots;

use std::ops::Range;

use super::matrix::Plane;
use super::unpack::{Block, Buffer, unpack_rows};
use super::vectors;
use crate::kernels::cpu::{Cpu, LANES};
use banded_dots::BandedDots;
use dots::Dots;
use scaled_rows::ScaledRows;
use straight_dots::StraightDots;

/// So many sums grow side by side, which hides the latency of an addition.
const CHAINS: usize = 4;
/// So much of each row is converted at a time.
const DEPTH: usize = 4096;
/// So many distant places are read by turns, which the prefetcher can still follow.
const STREAMS: usize = 8;
/// How many bytes ahead to ask for memory.
const LOOKAHEAD: usize = 1024;

/// Leaves a block of `x @ weights` in `sums`, and gives the stride of a row there. `weights` has vectors.
pub fn multiply(
    cpu: Cpu,
    x: &Plane,
    weights: &Plane,
    [rows, columns]: Block,
    [values, sums]: &mut [Buffer; 2],
) -> usize {
    let ([depth, width], lines, pitch) = (weights.lengths(), &weights.lines, columns.len().next_multiple_of(LANES));
    assert!(columns.start.is_multiple_of(LANES) && columns.start < columns.end && columns.end <= width);
    let sums = sums.zeros(rows.len() * pitch);
    let sweep = match (weights.lines_are_rows, lines.is_tiled()) {
        (true, false) => STREAMS * if columns.len() > CHAINS * LANES { 1 } else { 16 },
        (false, true) if !BandedDots::suits(lines) => STREAMS << lines.tile_shift,
        _ => DEPTH,
    };
    for start in (0..depth).step_by(DEPTH) {
        let end = depth.min(start + DEPTH);
        let x_pitch = unpack_rows(cpu, x, [rows.clone(), start..end], values);
        for first in (start..end).step_by(sweep) {
            let (depth, x) = (first..end.min(first + sweep), &values[first - start..]);
            let part = Part { x, x_pitch, depth, columns: columns.clone(), sums, pitch };
            // SAFETY: the elements exist, and both buffers have each row, padded to whole vectors.
            unsafe {
                if weights.lines_are_rows {
                    vectors::run(cpu, lines, ScaledRows(part));
                } else if BandedDots::suits(lines) {
                    vectors::run(cpu, lines, BandedDots(part));
                } else if StraightDots::suits(lines) {
                    vectors::run(cpu, lines, StraightDots(part));
                } else {
                    vectors::run(cpu, lines, Dots(part));
                }
            }
        }
    }
    pitch
}

/// The terms `depth` of the sums of `columns`. Both buffers start with those, and have rows of whole vectors.
pub struct Part<'a> {
    x: &'a [f32],
    x_pitch: usize,
    depth: Range<usize>,
    columns: Range<usize>,
    sums: &'a mut [f32],
    pitch: usize,
}
