//! Converts a block of a matrix to FLOAT and transposes it, sixteen lines at a time.

use std::ops::Range;

use super::lines::{Lines, Rounding};
use super::matrix::Plane;
use super::unpack::{Block, Buffer};
use super::vectors::{self, OverLines, Stored};
use crate::kernels::cpu::{Cpu, Floats, Instructions, LANES};

/// Leaves the block in `buffer` with its lines side by side, and gives the strides of its rows and columns there. The
/// block starts on a vector, and the matrix has vectors.
pub fn unpack_across(cpu: Cpu, plane: &Plane, block: Block, buffer: &mut Buffer) -> [usize; 2] {
    let (source, [lines, along]) = (&plane.lines, plane.oriented(block));
    assert!(lines.end <= source.count && along.end <= source.length && along.start.is_multiple_of(LANES));
    // An odd number of cache lines spreads a column over all sets of the cache.
    let (pitch, whole) = ((lines.len().div_ceil(LANES) | 1) * LANES, along.len() / LANES * LANES);
    let buffer = buffer.first(along.len() * pitch);
    let work = Across { lines: lines.clone(), along: along.start..along.start + whole, to: buffer.as_mut_ptr(), pitch };
    // SAFETY: the block lies inside the matrix, and the buffer has room for it.
    unsafe { vectors::run(cpu, source, work) };
    let rest = &mut [0.0; LANES][..along.len() - whole];
    for (number, line) in lines.enumerate().filter(|_| whole < along.len()) {
        source.gather(line, along.start + whole, rest);
        (whole..).zip(&*rest).for_each(|(at, &value)| buffer[at * pitch + number] = value);
    }
    plane.oriented([1, pitch])
}

/// The elements exist and are whole vectors. For each place along the lines, `to` has room for whole vectors of them,
/// `pitch` apart.
struct Across {
    lines: Range<usize>,
    along: Range<usize>,
    to: *mut f32,
    pitch: usize,
}

impl OverLines for Across {
    #[inline(always)]
    unsafe fn run<I: Instructions, S: Stored>(self, source: &Lines) {
        let (Across { lines, along, to, pitch }, [group_lines, run_length]) = (self, source.sharing::<S>());
        let is_plain = source.rounding == Rounding::Exact && source.scaling.is_none_or(|scaling| scaling.is_plain());
        let ahead = (source.grid.line_stride * LANES).wrapping_mul(S::BITS) / 8;
        for first in lines.clone().step_by(LANES) {
            // At the edge, the last line is done several times.
            let numbers: [usize; LANES] = std::array::from_fn(|lane| (first + lane).min(lines.end - 1));
            let starts = numbers.map(|line| source.address::<S>(source.line(line)));
            let groups = numbers.map(|line| if S::IS_QUANTISED { line / group_lines } else { 0 });
            // SAFETY: the caller's promise.
            let mut scales = (usize::MAX, unsafe { I::Floats::splat(1.0) });
            for at in along.clone().step_by(LANES) {
                let (bytes, run) = (source.along(at) * S::BITS / 8, if S::IS_QUANTISED { at / run_length } else { 0 });
                // SAFETY: the caller's promise.
                unsafe {
                    let mut square = [I::Floats::splat(0.0); LANES];
                    let to = to.add((at - along.start) * pitch + first - lines.start);
                    if !is_plain {
                        for lane in 0..LANES {
                            let factors = source.factors::<_, S>(groups[lane], run);
                            square[lane] = source.vector::<_, S>(starts[lane].add(bytes), factors);
                        }
                        for (lane, vector) in transposed(square).into_iter().enumerate() {
                            vector.store(to.add(lane * pitch));
                        }
                        continue;
                    }
                    for lane in 0..LANES {
                        I::prefetch(starts[lane].wrapping_add(bytes).wrapping_add(ahead));
                        square[lane] = S::load(starts[lane].add(bytes));
                    }
                    // Once the lines lie side by side, so do their scales.
                    if let Some((stored, stride)) = source.plain_scales::<S>().filter(|_| scales.0 != run) {
                        let bits = numbers.map(|line| stored.add(line * stride + run).read_unaligned());
                        scales = (run, I::Floats::load_f16(bits.as_ptr().cast()));
                    }
                    for (lane, vector) in transposed(square).into_iter().enumerate() {
                        if S::IS_QUANTISED { vector.times(scales.1) } else { vector }.store(to.add(lane * pitch));
                    }
                }
            }
        }
    }
}

/// Four perfect shuffles swap the four bits of the line with those of the lane.
///
/// # Safety
/// The CPU has the instructions.
#[inline(always)]
unsafe fn transposed<V: Floats>(square: [V; LANES]) -> [V; LANES] {
    // SAFETY: the caller's promise.
    unsafe { shuffled(shuffled(shuffled(shuffled(square)))) }
}

/// # Safety
/// The CPU has the instructions.
#[inline(always)]
unsafe fn shuffled<V: Floats>(before: [V; LANES]) -> [V; LANES] {
    let mut after = before;
    for line in 0..LANES / 2 {
        // SAFETY: the caller's promise.
        [after[2 * line], after[2 * line + 1]] = unsafe { before[line].interleave(before[line + LANES / 2]) };
    }
    after
}
