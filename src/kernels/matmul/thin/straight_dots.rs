//! [`super::Dots`] for the commonest weights: unbroken lines that need no rounding, with at most a plain scale for
//! every two vectors.

use super::{CHAINS, DEPTH, Part};
use crate::kernels::cpu::{Floats, Instructions, LANES, widen_f16};
use crate::kernels::matmul::lines::{Lines, Rounding};
use crate::kernels::matmul::vectors::{OverLines, Stored};

const STEP: usize = 2 * LANES;
/// This loop is quick enough to need more than the others.
const LOOKAHEAD: usize = 4096;

pub struct StraightDots<'a>(pub Part<'a>);

impl StraightDots<'_> {
    pub fn suits(weights: &Lines) -> bool {
        let has_plain_scales = weights.scaling.is_none_or(|it| it.is_plain() && it.group[1].is_multiple_of(STEP));
        has_plain_scales
            && !weights.is_tiled()
            && weights.rounding == Rounding::Exact
            && weights.length.is_multiple_of(STEP)
    }
}

impl OverLines for StraightDots<'_> {
    #[inline(always)]
    unsafe fn run<I: Instructions, S: Stored>(self, weights: &Lines) {
        let Part { x, x_pitch, depth, columns, sums, pitch } = self.0;
        let (steps, steps_per_run) = (depth.len() / STEP, weights.sharing::<S>()[1] / STEP);
        let ahead = (CHAINS * weights.grid.line_stride).wrapping_mul(S::BITS) / 8;
        let ahead = ahead * LOOKAHEAD.div_ceil(ahead.max(1));
        let mut scales = [[0.0; DEPTH / STEP]; CHAINS];
        for first in columns.clone().step_by(CHAINS) {
            let mut starts = [weights.grid.first; CHAINS];
            for chain in 0..CHAINS {
                // At the edge, the last line is done several times.
                let line = (first + chain).min(columns.end - 1);
                starts[chain] = weights.address::<S>(weights.line(line) + depth.start);
                if let Some((stored, stride)) = weights.plain_scales::<S>() {
                    let (stored, scales) = (stored.wrapping_add(line * stride), &mut scales[chain][..steps]);
                    // SAFETY: the line has a scale for each of its runs.
                    unsafe { widen_scales::<I>(stored, depth.start / STEP, steps_per_run, scales) };
                }
            }
            for (row, sums) in sums.chunks_exact_mut(pitch).enumerate() {
                let x = x[row * x_pitch..][..depth.len()].as_ptr();
                // SAFETY: the caller's promise.
                unsafe {
                    let mut totals = [I::Floats::splat(0.0); CHAINS];
                    #[expect(clippy::needless_range_loop, reason = "it takes one scale of each chain")]
                    for step in 0..steps.min(DEPTH / STEP) {
                        let (x, byte) = (x.add(step * STEP), step * STEP * S::BITS / 8);
                        let x = [I::Floats::load_f32(x.cast()), I::Floats::load_f32(x.add(LANES).cast())];
                        for chain in 0..CHAINS {
                            let address = starts[chain].add(byte);
                            I::prefetch(address.wrapping_add(ahead));
                            let [low, high]: [I::Floats; 2] =
                                [S::load(address), S::load(address.add(LANES * S::BITS / 8))];
                            totals[chain] = if S::IS_QUANTISED {
                                let unscaled = high.times_plus(x[1], low.times(x[0]));
                                unscaled.times_plus(I::Floats::splat(scales[chain][step]), totals[chain])
                            } else {
                                high.times_plus(x[1], low.times_plus(x[0], totals[chain]))
                            };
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

/// Gives each step from `first` on its scale.
///
/// # Safety
/// The CPU has the instructions, and `stored` has the scales of those steps.
#[inline(always)]
unsafe fn widen_scales<I: Instructions>(stored: *const u16, first: usize, steps_per_run: usize, scales: &mut [f32]) {
    I::prefetch(stored.wrapping_add(LOOKAHEAD / 8).cast());
    // SAFETY: the caller's promise; the last vector overlaps the one before it.
    unsafe {
        if steps_per_run == 1 && scales.len() >= LANES {
            for start in (0..scales.len()).step_by(LANES) {
                let start = start.min(scales.len() - LANES);
                I::Floats::load_f16(stored.add(first + start).cast()).store(scales.as_mut_ptr().add(start));
            }
            return;
        }
        let (mut run, mut rest, mut length) = (first / steps_per_run, scales, steps_per_run - first % steps_per_run);
        while let Some(shared) = rest.split_off_mut(..length.min(rest.len())).filter(|shared| !shared.is_empty()) {
            shared.fill(widen_f16(stored.add(run).read_unaligned()));
            (run, length) = (run + 1, steps_per_run);
        }
    }
}
