//! Converts a block of a matrix to FLOAT, in the cache.

use std::ops::{Deref, Range};

use super::lines::Lines;
use super::matrix::Plane;
use super::vectors::{self, OverLines, Stored};
use crate::kernels::cpu::{Cpu, Floats, Instructions, LANES};

/// Rows and columns.
pub type Block = [Range<usize>; 2];

/// Floats that start on a cache line, so that no vector straddles two.
#[derive(Default)]
pub struct Buffer(Vec<f32>);

impl Buffer {
    /// Grows to `count` values, if it has fewer, and gives those. They may be anything.
    pub fn first(&mut self, count: usize) -> &mut [f32] {
        self.0.resize(self.0.len().max(count + LANES), 0.0);
        let start = self.start();
        &mut self.0[start..][..count]
    }

    pub fn zeros(&mut self, count: usize) -> &mut [f32] {
        let values = self.first(count);
        values.fill(0.0);
        values
    }

    fn start(&self) -> usize {
        (self.0.as_ptr().addr().wrapping_neg() / size_of::<f32>() % LANES).min(self.0.len())
    }
}

impl Deref for Buffer {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.0[self.start()..]
    }
}

/// Leaves the block in `buffer` in the order of its lines, each padded with zeros to whole vectors, and gives the strides
/// of its rows and columns there. The block starts on a vector.
pub fn unpack(cpu: Cpu, plane: &Plane, block: Block, buffer: &mut Buffer) -> [usize; 2] {
    let (source, [lines, along]) = (&plane.lines, plane.oriented(block));
    assert!(lines.end <= source.count && along.end <= source.length && along.start.is_multiple_of(LANES));
    let pitch = along.len().next_multiple_of(LANES);
    let buffer = buffer.first(lines.len() * pitch);
    let whole = if source.has_vectors() { along.len() / LANES * LANES } else { 0 };
    // The tiles of a line lie far apart, so only a few are read at a time.
    let sweep = if source.is_tiled() { 4 * LANES } else { whole.max(1) };
    for done in (0..whole).step_by(sweep) {
        let along = along.start + done..along.start + whole.min(done + sweep);
        let work = Unpack { lines: lines.clone(), along, to: buffer[done..].as_mut_ptr(), pitch };
        // SAFETY: the block lies inside the matrix, and the buffer has room for it.
        unsafe { vectors::run(cpu, source, work) };
    }
    if whole < pitch {
        for (line, values) in lines.zip(buffer.chunks_exact_mut(pitch)) {
            source.gather(line, along.start + whole, &mut values[whole..along.len()]);
            values[along.len()..].fill(0.0);
        }
    }
    plane.oriented([pitch, 1])
}

/// The same with the rows side by side, whatever the lines are. Gives the stride of a row.
pub fn unpack_rows(cpu: Cpu, plane: &Plane, [rows, columns]: Block, buffer: &mut Buffer) -> usize {
    if plane.lines_are_rows {
        return unpack(cpu, plane, [rows, columns], buffer)[0];
    }
    let pitch = columns.len().next_multiple_of(LANES);
    let buffer = buffer.zeros(rows.len() * pitch);
    for (row, values) in rows.zip(buffer.chunks_exact_mut(pitch)) {
        columns.clone().zip(values.chunks_mut(1)).for_each(|(column, value)| plane.lines.gather(column, row, value));
    }
    pitch
}

/// The elements exist and are whole vectors, and `to` has room for each line, `pitch` apart.
struct Unpack {
    lines: Range<usize>,
    along: Range<usize>,
    to: *mut f32,
    pitch: usize,
}

impl OverLines for Unpack {
    #[inline(always)]
    unsafe fn run<I: Instructions, S: Stored>(self, source: &Lines) {
        let (Unpack { lines, along, to, pitch }, [group_lines, run_length]) = (self, source.sharing::<S>());
        let first_run = along.start / run_length;
        for (number, line) in lines.enumerate() {
            let (group, mut run, mut at) = (line / group_lines, first_run, along.start);
            while at < along.end {
                // SAFETY: the caller's promise.
                unsafe {
                    let factors = source.factors::<I::Floats, S>(group, run);
                    run += 1;
                    while at < along.end.min(run * run_length) {
                        let address = source.address::<S>(source.line(line) + source.along(at));
                        source.vector::<_, S>(address, factors).store(to.add(number * pitch + at - along.start));
                        at += LANES;
                    }
                }
            }
        }
    }
}
