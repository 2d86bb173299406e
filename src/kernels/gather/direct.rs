//! Plain loops, for the gathers whose offsets would take longer to list than their slices take to copy.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::nest::{Axes, Axis, Nest};
use super::pass::{INLINE_LINES, Pass, Point};
use super::split::{SHORT, count};
use crate::base::{Tuning, View, ViewMut};
use crate::kernels::cpu::{Caches, Cpu, LINE};
use crate::kernels::pool;

const MOST_NARROW_SLICES: usize = 128;
/// Addresses this far apart compete for one set of a first-level cache.
const CACHE_WAY: usize = 4096;
/// So many short rows stay in that cache while the other loops go over them.
const BLOCK: usize = 4 * SHORT;
/// How many columns ahead crowded indices are prefetched.
const COLUMNS_AHEAD: usize = 6;

/// Why plain loops suit a gather.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direct {
    /// Choosing a strategy would take a good part of its time.
    Small,
    /// The output stays in the caches, and a slice takes so few instructions that the CPU runs ahead by itself.
    CachedLines,
    /// A few elements are picked from each of many short rows, with indices of their own.
    ShortRows,
    /// The indices of a row would drive each other out of the cache, so several rows are done side by side.
    CrowdedIndices,
}

impl Direct {
    pub fn choose(nest: &Nest, caches: Caches) -> Option<Direct> {
        let (slices, width) = (count(&nest.axes), nest.width);
        if (slices <= MOST_NARROW_SLICES || width >= LINE) && slices * width <= caches.private / 8 {
            return Some(Direct::Small);
        }
        if width.is_power_of_two() && INLINE_LINES.contains(&width) && slices * width <= caches.private * 4 {
            return Some(Direct::CachedLines);
        }
        let slab = nest.lookup.reach() + width;
        match nest.axes[..] {
            _ if !matches!(width, 1 | 2 | 4 | 8) => None,
            [outer, .., inner] if outer.picks() && inner.picks() && inner.length < SHORT / 2 && slab <= 2 * LINE => {
                (outer.table > 0).then_some(Direct::ShortRows)
            }
            [outer, inner] if (1..LINE).contains(&outer.index) && inner.picks() && inner.index % CACHE_WAY == 0 => {
                (BLOCK * slab <= caches.private / 2).then_some(Direct::CrowdedIndices)
            }
            _ => None,
        }
    }

    /// Returns whether every index was in range.
    ///
    /// # Safety
    /// The nest was made for the views, and `self` was chosen for it.
    pub unsafe fn copy(
        self,
        cpu: Cpu,
        nest: &Nest,
        (table, index, out): (&View, &View, &ViewMut),
        tuning: Tuning,
    ) -> bool {
        let origin = || Point { table: table.as_ptr(), index: index.as_ptr(), out: out.as_mut_ptr() };
        let (block, ahead) = match (self, &nest.axes[..]) {
            (Direct::ShortRows, [rows, ..]) => (BLOCK, [BLOCK * rows.table, BLOCK * rows.index]),
            (Direct::CrowdedIndices, [rows, columns]) => {
                (BLOCK / 2, [BLOCK / 2 * rows.table, COLUMNS_AHEAD * columns.index])
            }
            (Direct::CachedLines, [_, ..]) => (1, [0; 2]),
            // SAFETY: the caller's promise.
            (_, axes) => return unsafe { copy_from(cpu, nest, axes, origin(), [0; 2]) },
        };
        let (rows, all_in_range) = (nest.axes[0], AtomicBool::new(true));
        let traffic = count(&nest.axes[1..]) * (2 * nest.width + size_of::<i64>()) + rows.table.min(2 * LINE);
        pool::for_each_range(tuning, rows.length.div_ceil(block), block * traffic, |blocks| {
            let steps = blocks.start * block..rows.length.min(blocks.end * block);
            // In blocks, the rows become the innermost loop.
            let (mut axes, is_blocked) = (Axes::from_slice(&nest.axes), block > 1);
            axes.rotate_left(usize::from(is_blocked));
            let (position, at_once) = if is_blocked { (axes.len() - 1, block) } else { (0, steps.len()) };
            for first in steps.clone().step_by(at_once) {
                axes[position].length = at_once.min(steps.end - first);
                // SAFETY: these rows lie inside the nest, and no other thread has them.
                if !unsafe { copy_from(cpu, nest, &axes, origin().stepped(rows, first), ahead) } {
                    all_in_range.store(false, Relaxed);
                }
            }
        });
        all_in_range.into_inner()
    }
}

/// # Safety
/// The loops `axes`, from `origin` on, stay inside the views that the nest was made for.
unsafe fn copy_from(cpu: Cpu, nest: &Nest, axes: &[Axis], origin: Point, ahead: [usize; 2]) -> bool {
    // SAFETY: the caller's promise.
    let pass = |axis, origin| unsafe { Pass { nest, axis, origin, ahead }.copy(cpu) };
    match *axes {
        [] => pass(Axis { length: 1, table: 0, index: 0, out: 0 }, origin),
        [inner] => pass(inner, origin),
        [outer, inner] => (0..outer.length).fold(true, |all, step| all & pass(inner, origin.stepped(outer, step))),
        [outer, ref rest @ ..] => (0..outer.length).fold(true, |all, step| {
            // SAFETY: the caller's promise.
            all & unsafe { copy_from(cpu, nest, rest, origin.stepped(outer, step), ahead) }
        }),
    }
}
