//! Chooses how to cut a nest into tiles and how to copy them, from the shape and the caches alone.
//!
//! A tile copies `table[rows[r] + columns[c]]` to `out[r][c]`, where `rows` and `columns` are lists of offsets. Only
//! one of the lists depends on the indices, so they are resolved once however often the other repeats them.

use super::lookup::Group;
use super::movers::Mover;
use super::nest::{self, Axes, Axis, Nest};
use crate::kernels::cpu::{Caches, LINE};
use crate::kernels::offsets::Offsets;

/// The longest list, which leaves most of the first-level cache to the data.
const BLOCK: usize = 1024;
/// Output per tile: enough to hide the set-up, and little enough to share out evenly.
const TILE_BYTES: usize = 64 << 10;
/// Enough loads in flight to cover the latency of memory.
const LINES_AHEAD: usize = 128;
/// A loop shorter than this spends more on starting than on copying.
const SHORT: usize = 16;

/// How the table is loaded before it is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefetch {
    /// The table is small, or is read so often that it stays in the cache.
    None,
    /// The source of the slice this many columns on.
    Columns(usize),
    /// The source of the slice this many rows on.
    Rows(usize),
    /// All of the table in order, because each `picks` slices touch most lines of a slab of `slab` bytes.
    Sweep { picks: usize, slab: usize },
}

/// The dimensions along which tiles are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Outer,
    Rows,
    Columns,
    /// The bytes of a slice that is too wide for one tile.
    Width,
}

/// The loops that are not part of a tile.
#[derive(Debug)]
pub struct Outer {
    pub table: Offsets,
    pub index: Offsets,
    pub out: Offsets,
}

#[derive(Debug)]
pub struct Strategy {
    pub outer: Outer,
    pub rows: Group,
    pub columns: Group,
    /// The size of a tile along each [`Dimension`].
    pub tile: [usize; 4],
    /// Fastest first.
    pub order: [Dimension; 4],
    pub prefetch: Prefetch,
    pub mover: Mover,
}

/// Removes `axes[last]` and the axes before it that continue it evenly in the output and that `joins` accepts.
fn take_group(axes: &mut Axes, last: usize, joins: impl Fn(&Axis) -> bool) -> Axes {
    let continues = |&at: &usize| axes[at].out == axes[at + 1].out * axes[at + 1].length && joins(&axes[at]);
    let first = last - (0..last).rev().take_while(continues).count();
    axes.drain(first..=last).collect()
}

fn count(axes: &[Axis]) -> usize {
    axes.iter().map(|axis| axis.length).product()
}

/// The nest's loops, dealt to the columns and rows of a tile and to the loops around it.
struct Split {
    outer: Axes,
    rows: Axes,
    columns: Axes,
    /// Set where the innermost loop was too short for the columns and went to `outer`.
    is_inverted: bool,
}

impl Split {
    fn new(nest: &Nest) -> Split {
        let mut split = Split { outer: nest.axes.clone(), rows: Axes::new(), columns: Axes::new(), is_inverted: false };
        let (Some(innermost), outer) = (nest.axes.last(), &mut split.outer) else { return split };
        let last = outer.len() - 1;
        if !innermost.picks() {
            split.columns = take_group(outer, last, |axis| !axis.picks());
            let rows = outer.iter().rposition(Axis::picks).or(outer.len().checked_sub(1));
            split.rows = rows.map_or_else(Axes::new, |rows| take_group(outer, rows, |_| true));
            return split;
        }
        // Resolving costs little beside a wide copy, and in one long list the prefetching never runs dry.
        split.columns = take_group(outer, last, |axis| axis.picks() || nest.width >= LINE);
        let free = outer.iter().enumerate().filter(|(_, axis)| !axis.picks()).min_by_key(|(_, axis)| axis.table);
        if let Some((rows, _)) = free {
            split.rows = take_group(outer, rows, |axis| !axis.picks());
        } else if count(&split.columns) < SHORT && outer.last().is_some_and(|next| next.length >= SHORT) {
            let last = outer.len() - 1;
            let longer = take_group(outer, last, |_| true);
            outer.extend(std::mem::replace(&mut split.columns, longer));
            split.is_inverted = true;
        }
        split
    }
}

impl Strategy {
    pub fn new(nest: &Nest, out_address: usize, caches: Caches, threads: usize) -> Strategy {
        use Dimension::*;
        let (split, width) = (Split::new(nest), nest.width);
        let rows_pick = split.rows.iter().any(Axis::picks);
        let group = |axes: &[Axis], picks: bool| Group {
            table: nest::offsets(axes, |axis| axis.table),
            index: picks.then(|| nest::offsets(axes, |axis| axis.index)),
            out_stride: axes.last().map_or(width, |axis| axis.out),
        };
        let (rows, columns) = (group(&split.rows, rows_pick), group(&split.columns, !rows_pick));
        let (row_count, column_count) = (count(&split.rows), count(&split.columns));

        // A slab is the part of the table that the indices choose from while the other loops stand still.
        let (slab, cache) = (nest.lookup.reach() + width, caches.private / 2);
        let free = if rows_pick { &columns } else { &rows };
        let is_free_outside_slab = free.table.run().stride >= nest.lookup.pitch().max(1);
        let (per_line, longest) = (LINE.div_ceil(width), (TILE_BYTES / width).clamp(1, BLOCK));
        let (mut tile_rows, tile_columns) = match (rows_pick, is_free_outside_slab) {
            // Stay on as many slabs as the cache holds until all indices are done, but write whole lines.
            (true, true) => (BLOCK, (cache / slab / per_line).max(1) * per_line),
            (false, true) if column_count > longest && slab <= caches.shared => ((cache / slab).max(1), BLOCK),
            // The rows walk along the picked slices, whose current lines must stay in the cache.
            (false, false) if row_count > 1 => (BLOCK, per_line.max(SHORT)),
            _ => (BLOCK, BLOCK),
        };
        let tile_columns = tile_columns.min(longest).min(column_count);
        tile_rows = tile_rows.min(BLOCK).min(row_count).min((TILE_BYTES / width / tile_columns).max(1));

        let slices_ahead = LINES_AHEAD.div_ceil(width.div_ceil(LINE));
        let table_bytes = slab + nest.axes.iter().map(|axis| (axis.length - 1) * axis.table).sum::<usize>();
        let prefetch = if table_bytes <= cache {
            Prefetch::None
        } else if let Some(prefetch) = dense_prefetch(nest, slab, cache).filter(|_| !rows_pick && !split.is_inverted) {
            prefetch
        } else if !rows_pick && !is_free_outside_slab && row_count > 1 {
            Prefetch::Rows((2 * LINE).div_ceil(rows.table.run().stride.max(width)))
        } else if row_count > 1 && tile_columns < 4 * slices_ahead {
            Prefetch::Rows(slices_ahead.div_ceil(tile_columns))
        } else {
            Prefetch::Columns(slices_ahead)
        };
        if matches!(prefetch, Prefetch::Sweep { .. }) && tile_columns < column_count {
            tile_rows = 1;
        }

        let order = match (split.is_inverted, rows_pick == is_free_outside_slab) {
            (true, _) => [Width, Outer, Columns, Rows],
            (false, true) => [Width, Rows, Columns, Outer],
            (false, false) => [Width, Columns, Rows, Outer],
        };
        let streams = caches.is_outgrown_by(count(&nest.axes) * width, threads);
        let alignment = 1 << nest.axes.iter().fold(out_address | LINE, |bits, axis| bits | axis.out).trailing_zeros();
        Strategy {
            outer: self::Outer {
                table: nest::offsets(&split.outer, |axis| axis.table),
                index: nest::offsets(&split.outer, |axis| axis.index),
                out: nest::offsets(&split.outer, |axis| axis.out),
            },
            mover: Mover::choose(width, columns.out_stride, tile_columns, streams.then_some(alignment)),
            rows,
            columns,
            tile: [1, tile_rows, tile_columns, width.min(TILE_BYTES)],
            order,
            prefetch,
        }
    }
}

/// The choice for narrow slices that are picked densely from one small slab after another.
fn dense_prefetch(nest: &Nest, slab: usize, cache: usize) -> Option<Prefetch> {
    let next_slab = nest.axes.iter().rposition(|axis| axis.table != 0)?;
    let (step, picks) = (nest.axes[next_slab].table, count(&nest.axes[next_slab + 1..]));
    let is_dense = nest.width < LINE && slab <= cache && (slab..=2 * slab).contains(&step) && picks >= step / LINE;
    let is_mostly_reuse = picks * nest.width >= 8 * slab;
    is_dense.then_some(if is_mostly_reuse { Prefetch::None } else { Prefetch::Sweep { picks, slab: step } })
}
