//! Runs a strategy: resolves the lists of each tile, copies it, and clears what bad indices picked.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Locality;
use super::movers::{Sweep, Tile};
use super::nest::Nest;
use super::sources::{Group, Sources};
use super::strategy::{Prefetch, Strategy};
use crate::base::{Tuning, View, ViewMut};
use crate::kernels::cpu::{Cpu, LINE};
use crate::kernels::pool;

/// How far a sweep of the table stays ahead of the slab that follows the one in use.
const SWEEP_LEAD: usize = 4096;

pub struct Tiles<'a> {
    pub cpu: Cpu,
    pub nest: &'a Nest,
    pub strategy: &'a Strategy,
    pub locality: Locality,
    pub table: &'a View<'a>,
    pub index: &'a View<'a>,
    pub out: &'a ViewMut<'a>,
}

impl Tiles<'_> {
    /// Returns whether every index was in range.
    ///
    /// # Safety
    /// The nest was made for the views, and the strategy for the nest and the output.
    pub unsafe fn copy_all(&self, tuning: Tuning) -> bool {
        let Strategy { outer, rows, columns, tile, order, prefetch, .. } = self.strategy;
        let lengths = [outer.table.count(), rows.table.count(), columns.table.count(), self.nest.width];
        let counts: [usize; 4] = std::array::from_fn(|dimension| lengths[dimension].div_ceil(tile[dimension]));
        let [tile_outer, tile_rows, tile_columns, width] = *tile;
        let read_per_slice = width.max(if *prefetch == Prefetch::None { size_of::<i64>() } else { LINE });
        let traffic = tile_outer.min(lengths[0]) * tile_rows * tile_columns * (read_per_slice + width);
        let (rows_ahead, columns_ahead) = self.ahead();
        let order = order.map(|dimension| dimension as usize);
        let all_in_range = AtomicBool::new(true);
        pool::for_each_range(tuning, counts.iter().product(), traffic, |numbers| {
            let mut lists = [Sources::new(tile_rows + rows_ahead), Sources::new(tile_columns + columns_ahead)];
            let (mut starts, mut number) = ([0; 4], numbers.start);
            for dimension in order {
                starts[dimension] = number % counts[dimension] * tile[dimension];
                number /= counts[dimension];
            }
            for _ in numbers {
                let range = |at: usize| starts[at]..lengths[at].min(starts[at] + tile[at]);
                for point in range(0) {
                    // SAFETY: the ranges lie inside the nest, and no other tile has the same output.
                    if !unsafe { self.copy_one(point, [range(1), range(2), range(3)], &mut lists) } {
                        all_in_range.store(false, Relaxed);
                    }
                }
                for dimension in order {
                    starts[dimension] += tile[dimension];
                    if starts[dimension] < lengths[dimension] {
                        break;
                    }
                    starts[dimension] = 0;
                }
            }
            self.cpu.fence();
        });
        all_in_range.into_inner()
    }

    /// How many rows and columns each list is resolved beyond its tile, to prefetch from.
    fn ahead(&self) -> (usize, usize) {
        match self.strategy.prefetch {
            Prefetch::Rows(count) => (count, 0),
            Prefetch::Columns(count) => (0, count),
            Prefetch::None | Prefetch::Sweep { .. } => (0, 0),
        }
    }

    unsafe fn copy_one(&self, outer: usize, ranges: [Range<usize>; 3], lists: &mut [Sources; 2]) -> bool {
        let (strategy, [rows, columns, bytes], [row_list, column_list]) = (self.strategy, ranges, lists);
        let (rows_ahead, columns_ahead) = self.ahead();
        let index = self.index.as_ptr().wrapping_add(strategy.outer.index.at(outer));
        let resolve = |list: &mut Sources, group: &Group, numbers: &Range<usize>, ahead: usize| {
            let numbers = numbers.start..group.table.count().min(numbers.end + ahead);
            // SAFETY: the outer loops and the group together stay inside the index.
            unsafe { list.resolve(self.cpu, &self.nest.lookup, group, index, numbers) }
        };
        resolve(row_list, &strategy.rows, &rows, rows_ahead);
        resolve(column_list, &strategy.columns, &columns, columns_ahead);
        let (row_offsets, column_offsets) = (row_list.offsets(), column_list.offsets());

        let table = self.table.as_ptr().wrapping_add(strategy.outer.table.at(outer) + bytes.start);
        let (row_stride, column_stride) = (strategy.rows.out_stride, strategy.columns.out_stride);
        let out = strategy.outer.out.at(outer) + rows.start * row_stride + columns.start * column_stride;
        let prefetches = rows_ahead > 0 || columns_ahead > 0 && self.is_scattered(&column_offsets[..columns.len()]);
        let tile = Tile {
            table,
            rows: &row_offsets[..rows.len()],
            columns: &column_offsets[..columns.len()],
            future: prefetches.then(|| (&row_offsets[rows_ahead..], &column_offsets[columns_ahead..])),
            sweeps: [
                self.table_sweep(table.wrapping_add(row_offsets[0]), columns.start),
                index_sweep(&strategy.rows, index, rows.end + rows_ahead, columns.len())
                    .or_else(|| index_sweep(&strategy.columns, index, columns.end + columns_ahead, rows.len()))
                    .unwrap_or(Sweep::IDLE),
            ],
            out: self.out.as_mut_ptr().wrapping_add(out + bytes.start),
            row_stride,
            column_stride,
            width: bytes.len(),
        };
        // SAFETY: the lists hold checked offsets, and `copy_all` and `clear` fence.
        unsafe {
            match strategy.transposes {
                true => strategy.mover.copy(self.cpu, &tile.transposed()),
                false => strategy.mover.copy(self.cpu, &tile),
            }
            let all_in_range = row_list.bad.is_empty() && column_list.bad.is_empty();
            if !all_in_range {
                self.clear(&tile, &row_list.bad, &column_list.bad);
            }
            all_in_range
        }
    }

    /// Whether a prefetch for each slice pays. The hardware follows narrow slices that lie side by side by itself.
    ///
    /// Only a hint that the indices are scattered is believed: some products accept no hint but the opposite one.
    fn is_scattered(&self, offsets: &[usize]) -> bool {
        let jumps = offsets.windows(2).step_by(61).map(|pair| pair[0].abs_diff(pair[1]));
        self.locality == Locality::Scattered || self.nest.width > 8 || { jumps }.any(|jump| jump > 4 * LINE)
    }

    fn table_sweep(&self, row: *const u8, column: usize) -> Sweep {
        let Prefetch::Sweep { picks, slab } = self.strategy.prefetch else { return Sweep::IDLE };
        let progress = self.strategy.columns.table.at(column) + column % picks * slab / picks;
        Sweep::new(row.wrapping_add(progress + slab + SWEEP_LEAD), slab, picks)
    }

    /// Writes zeros over the rows and columns listed, ignoring those that were resolved only to prefetch from.
    #[cold]
    unsafe fn clear(&self, tile: &Tile, bad_rows: &[usize], bad_columns: &[usize]) {
        self.cpu.fence();
        let clear = |row: usize, column: usize| {
            if row < tile.rows.len() && column < tile.columns.len() {
                // SAFETY: the slice belongs to the tile.
                unsafe { tile.out.add(row * tile.row_stride + column * tile.column_stride).write_bytes(0, tile.width) }
            }
        };
        bad_rows.iter().for_each(|&row| (0..tile.columns.len()).for_each(|column| clear(row, column)));
        (0..tile.rows.len()).for_each(|row| bad_columns.iter().for_each(|&column| clear(row, column)));
    }
}

/// Loads the indices from number `next` on, during the copies of a tile that uses each of its own `uses` times.
fn index_sweep(group: &Group, index: *const u8, next: usize, uses: usize) -> Option<Sweep> {
    let picks = group.index.as_ref().filter(|picks| next < picks.count() && picks.run().stride <= LINE)?;
    Some(Sweep::new(index.wrapping_add(picks.at(next)), picks.run().stride, uses))
}
