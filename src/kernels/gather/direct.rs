//! A gather so small that choosing a strategy would take longer than the copies.

use super::nest::{Axis, Nest};
use super::split::count;
use crate::kernels::cpu::Caches;

const MOST_SLICES: usize = 48;

pub fn suits(nest: &Nest, caches: Caches) -> bool {
    let slices = count(&nest.axes);
    slices <= MOST_SLICES && slices * nest.width <= caches.private / 16
}

/// Copies slice by slice, and returns whether every index was in range.
///
/// # Safety
/// The pointers are those of one point of the nest's loops outside `axes`, in the views that it was made for.
pub unsafe fn copy(nest: &Nest, axes: &[Axis], table: *const u8, index: *const u8, out: *mut u8) -> bool {
    let (axis, inner) = axes.split_first().unwrap_or((&Axis { length: 1, table: 0, index: 0, out: 0 }, &[]));
    let mut all_in_range = true;
    for step in 0..axis.length {
        // SAFETY: the nest stays inside the views, and `pick` checks the index.
        unsafe {
            let (table, index, out) =
                (table.add(step * axis.table), index.add(step * axis.index), out.add(step * axis.out));
            if !inner.is_empty() {
                all_in_range &= copy(nest, inner, table, index, out);
            } else if let Some(picked) = nest.lookup.pick(index) {
                out.copy_from_nonoverlapping(table.add(picked), nest.width);
            } else {
                out.write_bytes(0, nest.width);
                all_in_range = false;
            }
        }
    }
    all_in_range
}
