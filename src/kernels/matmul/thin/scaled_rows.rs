//! For weights whose lines are rows: each is scaled by an element of `x` and added to the sums.

use std::array::from_fn;

use super::{CHAINS, LOOKAHEAD, Part};
use crate::kernels::cpu::{Floats, Instructions, LANES};
use crate::kernels::matmul::lines::Lines;
use crate::kernels::matmul::vectors::{OverLines, Stored};

pub struct ScaledRows<'a>(pub Part<'a>);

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
