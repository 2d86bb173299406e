//! Reads indices, and finds the first that is out of range.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::base::{DataType, Tuning, View};
use crate::kernels::gather::BadIndex;
use crate::kernels::offsets::{Offsets, Run, zip_runs};
use crate::kernels::pool;

/// Calls `visit` with the number and the value of each index of a run. The view is INT32 or INT64.
#[inline(always)]
pub(super) fn read_run(
    index: &View,
    Run { starts: [start], steps: [step], length }: Run<1>,
    mut visit: impl FnMut(usize, i64),
) {
    #[inline(always)]
    fn each<T: Into<i64>>(index: &View, [start, step, length]: [usize; 3], visit: &mut impl FnMut(usize, i64)) {
        assert!(length > 0 && start + (length - 1) * step < index.byte_count() / size_of::<T>());
        // SAFETY: the run lies inside the view's bytes, and any bytes are an integer.
        let read = |at: usize| unsafe { index.as_ptr().cast::<T>().add(start + at).read_unaligned() }.into();
        match step {
            1 => (0..length).for_each(|number| visit(number, read(number))),
            _ => (0..length).for_each(|number| visit(number, read(number * step))),
        }
    }
    match index.dtype() {
        DataType::ACL_INT32 => each::<i32>(index, [start, step, length], &mut visit),
        _ => each::<i64>(index, [start, step, length], &mut visit),
    }
}

/// The first element of `index` outside `0..bound`.
pub fn first_bad_index(index: &View, bound: usize, tuning: Tuning) -> Option<BadIndex> {
    // An index that is repeated along the last axes need be read only once.
    let (dims, strides) = (index.dims(), index.strides());
    let kept = (0..dims.len()).rposition(|axis| dims[axis] != 1 && strides[axis] != 0).map_or(0, |axis| axis + 1);
    let (grid, repeats) = (Offsets::of(&dims[..kept], &strides[..kept]), dims[kept..].iter().product::<usize>());
    let (count, first) = (index.element_count() / repeats.max(1), AtomicUsize::new(usize::MAX));
    pool::for_each_range(tuning, count, index.dtype().size(), |numbers| {
        let mut number = numbers.start;
        zip_runs([&grid], numbers, |run| {
            // The sign bit says it without a branch, so that this loop vectorises.
            let mut signs = 0;
            let last = bound as i64 - 1;
            read_run(index, run, |_, value| signs |= value | last.wrapping_sub(value));
            if signs < 0 && number < first.load(Relaxed) {
                let mut bad = usize::MAX;
                read_run(index, run, |at, value| bad = if value as usize >= bound { bad.min(at) } else { bad });
                first.fetch_min(number + bad, Relaxed);
            }
            number += run.length;
        });
    });
    let (first, mut value) = (Some(first.into_inner()).filter(|&first| first < count)?, 0);
    read_run(index, Run { starts: [grid.at(first)], steps: [0], length: 1 }, |_, found| value = found);
    Some(BadIndex { value, position: first * repeats, bound })
}
