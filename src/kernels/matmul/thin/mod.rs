//! One or a few rows times a matrix, which is read once, in place and in the order of its memory.
//!
//! The order of each sum follows from the layout of the matrix alone.

use std::array::from_fn;
use std::ops::Range;

use super::lines::Lines;
use super::matrix::Plane;
use super::unpack::{Block, unpack_rows};
use super::vectors::{self, OverLines, Stored};
use crate::kernels::cpu::{Cpu, Floats, Instructions, LANES};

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
    [values, sums]: &mut [Vec<f32>; 2],
) -> usize {
    let ([depth, width], lines, pitch) = (weights.lengths(), &weights.lines, columns.len().next_multiple_of(LANES));
    assert!(columns.start.is_multiple_of(LANES) && columns.start < columns.end && columns.end <= width);
    sums.clear();
    sums.resize(rows.len() * pitch, 0.0);
    let sweep = match (weights.lines_are_rows, lines.is_tiled()) {
        (true, false) => STREAMS * if columns.len() > CHAINS * LANES { 1 } else { 16 },
        (false, true) => STREAMS << lines.tile_shift,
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
                } else {
                    vectors::run(cpu, lines, Dots(part));
                }
            }
        }
    }
    pitch
}

/// The terms `depth` of the sums of `columns`. Both buffers start with those, and have rows of whole vectors.
struct Part<'a> {
    x: &'a [f32],
    x_pitch: usize,
    depth: Range<usize>,
    columns: Range<usize>,
    sums: &'a mut [f32],
    pitch: usize,
}

/// For weights whose lines are columns: each sum is the dot product of two lines.
struct Dots<'a>(Part<'a>);

impl OverLines for Dots<'_> {
    #[inline(always)]
    unsafe fn run<I: Instructions, S: Stored>(self, weights: &Lines) {
        let Part { x, x_pitch, depth, columns, sums, pitch } = self.0;
        let (whole_end, [_, run_length]) = (depth.end - depth.len() % LANES, weights.sharing::<S>());
        let (first_run, scales) = (depth.start / run_length, weights.plain_scales::<S>());
        let ahead = (CHAINS * weights.grid.line_stride).wrapping_mul(S::BITS) / 8;
        let ahead = ahead * LOOKAHEAD.div_ceil(ahead.max(1));
        for first in columns.clone().step_by(CHAINS) {
            // At the edge, the last line is done several times.
            let (mut lines, mut starts) = ([0; CHAINS], [weights.grid.first; CHAINS]);
            for chain in 0..CHAINS {
                lines[chain] = (first + chain).min(columns.end - 1);
                starts[chain] = weights.address::<S>(weights.line(lines[chain]));
            }
            for (row, sums) in sums.chunks_exact_mut(pitch).enumerate() {
                let x = x[row * x_pitch..].as_ptr().wrapping_sub(depth.start);
                // SAFETY: the caller's promise.
                unsafe {
                    let zero = I::Floats::splat(0.0);
                    let (mut totals, mut factors) = ([zero; CHAINS], [[zero; 2]; CHAINS]);
                    let (mut run, mut at) = (first_run, depth.start);
                    while at < whole_end {
                        for chain in 0..CHAINS {
                            factors[chain] = match scales {
                                Some((scales, stride)) => [
                                    I::Floats::splat_f16(scales.add(lines[chain] * stride + run).read_unaligned()),
                                    zero,
                                ],
                                None => weights.factors::<_, S>(lines[chain], run),
                            };
                        }
                        run += 1;
                        while at < whole_end.min(run * run_length) {
                            let x = I::Floats::load_f32(x.wrapping_add(at).cast());
                            let bytes = weights.along(at) * S::BITS / 8;
                            for chain in 0..CHAINS {
                                let address = starts[chain].add(bytes);
                                I::prefetch(address.wrapping_add(ahead));
                                totals[chain] =
                                    weights.vector::<_, S>(address, factors[chain]).times_plus(x, totals[chain]);
                            }
                            at += LANES;
                        }
                    }
                    if at < depth.end {
                        let (x, mut rest) = (I::Floats::load_f32(x.wrapping_add(at).cast()), [0.0; LANES]);
                        for chain in 0..CHAINS {
                            weights.gather(lines[chain], at, &mut rest[..depth.end - at]);
                            totals[chain] = I::Floats::load_f32(rest.as_ptr().cast()).times_plus(x, totals[chain]);
                        }
                    }
                    for chain in 0..CHAINS {
                        sums[first - columns.start + chain] += totals[chain].sum();
                    }
                }
            }
        }
    }
}

/// For weights whose lines are rows: each is scaled by an element of `x` and added to the sums.
struct ScaledRows<'a>(Part<'a>);

impl OverLines for ScaledRows<'_> {
    #[inline(always)]
    unsafe fn run<I: Instructions, S: Stored>(self, weights: &Lines) {
        let Part { x, x_pitch, depth, columns, sums, pitch } = self.0;
        let (whole_end, [group_lines, _]) = (columns.end - columns.len() % LANES, weights.sharing::<S>());
        let first_group = depth.start / group_lines;
        for first in (columns.start..whole_end).step_by(CHAINS * LANES) {
            // At the edge, the last vector is done several times.
            let places: [usize; CHAINS] = from_fn(|chain| (first + chain * LANES).min(whole_end - LANES));
            let bytes: [usize; CHAINS] = from_fn(|chain| weights.along(places[chain]) * S::BITS / 8);
            for (row, sums) in sums.chunks_exact_mut(pitch).enumerate() {
                let (x, sums) = (&x[row * x_pitch..][..depth.len()], sums.as_mut_ptr());
                // SAFETY: the caller's promise.
                unsafe {
                    let zero = I::Floats::splat(0.0);
                    let (mut totals, mut factors) = ([zero; CHAINS], [[zero; 2]; CHAINS]);
                    for chain in 0..CHAINS {
                        totals[chain] = I::Floats::load_f32(sums.add(places[chain] - columns.start).cast());
                    }
                    let (mut group, mut line) = (first_group, depth.start);
                    while line < depth.end {
                        for chain in 0..CHAINS {
                            factors[chain] = weights.factors::<_, S>(group, places[chain] / LANES);
                        }
                        group += 1;
                        while line < depth.end.min(group * group_lines) {
                            let x = I::Floats::splat(*x.get_unchecked(line - depth.start));
                            let start = weights.address::<S>(weights.line(line));
                            for chain in 0..CHAINS {
                                let address = start.add(bytes[chain]);
                                I::prefetch(address.wrapping_add(LOOKAHEAD));
                                totals[chain] =
                                    weights.vector::<_, S>(address, factors[chain]).times_plus(x, totals[chain]);
                            }
                            line += 1;
                        }
                    }
                    for chain in 0..CHAINS {
                        totals[chain].store(sums.add(places[chain] - columns.start));
                    }
                }
            }
        }
        let mut rest = [0.0; LANES];
        for line in depth.clone().filter(|_| whole_end < columns.end) {
            weights.gather(line, whole_end, &mut rest[..columns.end - whole_end]);
            for (row, sums) in sums.chunks_exact_mut(pitch).enumerate() {
                let x = x[row * x_pitch + line - depth.start];
                sums[pitch - LANES..].iter_mut().zip(rest).for_each(|(sum, weight)| *sum = weight.mul_add(x, *sum));
            }
        }
    }
}
