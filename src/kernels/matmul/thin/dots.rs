//! For weights whose lines are columns: each sum is the dot product of two lines.

use super::{CHAINS, LOOKAHEAD, Part};
use crate::kernels::cpu::{Floats, Instructions, LANES};
use crate::kernels::matmul::lines::Lines;
use crate::kernels::matmul::vectors::{OverLines, Stored};

pub struct Dots<'a>(pub Part<'a>);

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
