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
    let (lookup, mut all_in_range) = (&nest.lookup, true);
    // SAFETY: the nest stays inside the views, and each way of picking checks the index.
    unsafe {
        if !inner.is_empty() {
            for step in 0..axis.length {
                let (table, index) = (table.add(step * axis.table), index.add(step * axis.index));
                all_in_range &= copy(nest, inner, table, index, out.add(step * axis.out));
            }
            all_in_range
        } else if let (&[only], None) = (lookup.coordinates.as_slice(), &lookup.uneven) {
            copy_slices(nest.width, *axis, (table, index, out), |at| lookup.pick_along(only, at))
        } else {
            copy_slices(nest.width, *axis, (table, index, out), |at| lookup.pick(at))
        }
    }
}

/// # Safety
/// As for [`copy`], with `axis` the innermost loop. `pick` gives the offset of a slice of the table.
#[inline(always)]
unsafe fn copy_slices(
    width: usize,
    axis: Axis,
    (table, index, out): (*const u8, *const u8, *mut u8),
    pick: impl Fn(*const u8) -> Option<usize>,
) -> bool {
    let mut all_in_range = true;
    for step in 0..axis.length {
        // SAFETY: the caller's promise.
        unsafe {
            let out = out.add(step * axis.out);
            if let Some(picked) = pick(index.add(step * axis.index)) {
                out.copy_from_nonoverlapping(table.add(step * axis.table + picked), width);
            } else {
                out.write_bytes(0, width);
                all_in_range = false;
            }
        }
    }
    all_in_range
}
