//! The gradient of an embedding look-up.
//!
//! The positions are sorted by index first. Each row of the result is then summed by one thread, in the order of the
//! indices, and written once.

mod sort;
mod sum;
#[cfg(test)]
mod tests;

use super::cpu::Cpu;
use super::gather::BadIndex;
use super::pool;
use crate::base::{Bytes, Tuning, View, ViewMut};
use sort::Sorted;
use sum::{COLUMNS, Matrix, Sums};

/// The size of the `scratch` that [`run`] needs.
pub fn scratch_bytes(index_count: usize, rows: usize) -> usize {
    Sorted::bytes_needed(index_count, rows)
}

/// Writes to each row of `out` the sum of the rows of `grad` that have its index, or with `scale_by_frequency` their
/// mean. Row `padding` becomes zero. Indices out of range are left out, and the first is returned.
///
/// `out` is a matrix, and the last axis of `grad` is as long as its rows. Each is FLOAT, FLOAT16 or BF16; sums are made
/// in FLOAT and rounded once. Indices of a floating type are truncated.
///
/// # Panics
/// If the shapes or types do not fit together, or `scratch` is too short.
pub fn run(
    grad: &View,
    indices: &View,
    out: &ViewMut,
    padding: Option<usize>,
    scale_by_frequency: bool,
    scratch: Bytes,
    tuning: Tuning,
) -> Option<BadIndex> {
    let (sorted, first_bad) = Sorted::new(indices, out.dims()[0], padding, scratch);
    sum_rows(Cpu::new(tuning), grad, &sorted, out, scale_by_frequency, tuning);
    first_bad
}

fn sum_rows(cpu: Cpu, grad: &View, sorted: &Sorted, out: &ViewMut, takes_mean: bool, tuning: Tuning) {
    let &[rows, width] = out.dims() else { panic!("out is not a matrix") };
    if rows == 0 || width == 0 {
        return;
    }
    assert_eq!(grad.element_count(), sorted.index_count * width);
    assert!(sorted.index_count == 0 || grad.dims().last().unwrap_or(&1) == &width);
    let (grad, target) = (&Matrix::new(grad), &Matrix::new(out));
    let streams = cpu.caches.is_outgrown_by(rows * width * out.dtype().size(), tuning.threads);
    let traffic = width.min(COLUMNS) * size_of::<f32>() * (1 + sorted.index_count.div_ceil(rows));
    pool::for_each_range(tuning, rows * width.div_ceil(COLUMNS), traffic, |pieces| {
        // SAFETY: the shapes were checked above, and no other thread has these pieces.
        unsafe { cpu.run(Sums { grad, sorted, out: target, width, takes_mean, streams, pieces }) }
    });
}
