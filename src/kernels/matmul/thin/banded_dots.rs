//! [`super::Dots`] for FRACTAL_NZ, where the vectors of a line lie in bands far apart and those of the next line right
//! behind them. It reads a few bands at a time, and keeps the sums as vectors in between.

use super::{Part, STREAMS};
use crate::kernels::cpu::{Floats, Instructions, LANES};
use crate::kernels::matmul::lines::{Lines, Rounding};
use crate::kernels::matmul::vectors::{OverLines, Stored};

/// The lines of one pass, whose sums stay in the first-level cache.
const BLOCK: usize = 128;
const BANDS: usize = STREAMS / 2;

pub struct BandedDots<'a>(pub Part<'a>);

impl BandedDots<'_> {
    pub fn suits(weights: &Lines) -> bool {
        let is_plain = weights.scaling.is_none() && weights.rounding == Rounding::Exact;
        is_plain && weights.is_tiled() && weights.length.is_multiple_of(BANDS * LANES)
    }
}

impl OverLines for BandedDots<'_> {
    #[inline(always)]
    unsafe fn run<I: Instructions, S: Stored>(self, weights: &Lines) {
        let Part { x, x_pitch, depth, columns, sums, pitch } = self.0;
        if S::IS_QUANTISED {
            unreachable!("they have scales");
        }
        let line_bytes = weights.grid.line_stride * S::BITS / 8;
        let band = |line: usize, at: usize| weights.address::<S>(weights.line(line) + weights.along(at));
        for first in columns.clone().step_by(BLOCK) {
            let count = BLOCK.min(columns.end - first);
            for (row, sums) in sums.chunks_exact_mut(pitch).enumerate() {
                let x = &x[row * x_pitch..][..depth.len()];
                // SAFETY: the caller's promise.
                unsafe {
                    let mut totals = [I::Floats::splat(0.0); BLOCK];
                    for at in depth.clone().step_by(BANDS * LANES) {
                        let next = if at + BANDS * LANES < depth.end {
                            (first, at + BANDS * LANES)
                        } else {
                            (first + BLOCK, depth.start)
                        };
                        let (mut factors, mut bands) = ([totals[0]; BANDS], [[weights.grid.first; 2]; BANDS]);
                        for number in 0..BANDS {
                            factors[number] =
                                I::Floats::load_f32(x[at - depth.start + number * LANES..].as_ptr().cast());
                            bands[number] = [band(first, at + number * LANES), band(next.0, next.1 + number * LANES)];
                        }
                        for (line, total) in totals[..count].iter_mut().enumerate() {
                            for (factor, [now, next]) in factors.into_iter().zip(bands) {
                                I::prefetch(next.wrapping_add(line * line_bytes));
                                *total = S::load::<I::Floats>(now.add(line * line_bytes)).times_plus(factor, *total);
                            }
                        }
                    }
                    for (sum, total) in sums[first - columns.start..][..count].iter_mut().zip(&totals) {
                        *sum += total.sum();
                    }
                }
            }
        }
    }
}
