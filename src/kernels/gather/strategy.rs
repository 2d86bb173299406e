//! Chooses the size and order of the tiles and how to copy them, from the shape and the caches alone.

use super::movers::Mover;
use super::nest::{self, Axis, Nest};
use super::sources::Group;
use super::split::{SHORT, Split, count};
use crate::kernels::cpu::{Caches, LINE};
use crate::kernels::offsets::Offsets;

/// The longest list, which leaves most of the first-level cache to the data.
const BLOCK: usize = 1024;
/// Output per tile: enough to hide the set-up, and little enough to share out evenly.
const TILE_BYTES: usize = 64 << 10;
/// Enough loads in flight to cover the latency of memory.
const LINES_AHEAD: usize = 128;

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

/// The loops around the rows and columns.
#[derive(Debug)]
pub struct Around {
    pub table: Offsets,
    pub index: Offsets,
    pub out: Offsets,
}

#[derive(Debug)]
pub struct Strategy {
    pub outer: Around,
    pub rows: Group,
    pub columns: Group,
    /// The size of a tile along each [`Dimension`].
    pub tile: [usize; 4],
    /// Fastest first.
    pub order: [Dimension; 4],
    pub prefetch: Prefetch,
    pub mover: Mover,
    /// Whether to copy column by column, because the rows are too short.
    pub transposes: bool,
}

impl Strategy {
    pub fn new(nest: &Nest, out_address: usize, caches: Caches, threads: usize) -> Strategy {
        use Dimension::*;
        let (split, width) = (Split::new(nest), nest.width);
        let shape = Shape::new(nest, &split, caches);
        let (mut tile_rows, tile_columns) = shape.tile();
        let prefetch = shape.prefetch(tile_rows, tile_columns);
        if matches!(prefetch, Prefetch::Sweep { .. }) && tile_columns < shape.columns {
            // A sweep follows one slab at a time.
            tile_rows = 1;
        }
        let order = match shape.sharing {
            Sharing::ColumnsAcrossSlabs | Sharing::RowsAlongSlices => [Width, Rows, Columns, Outer],
            _ => [Width, Columns, Rows, Outer],
        };

        let rows_pick = split.rows.iter().any(Axis::picks);
        let group = |axes: &[Axis], picks: bool| Group {
            table: nest::offsets(axes, |axis| axis.table),
            index: picks.then(|| nest::offsets(axes, |axis| axis.index)),
            out_stride: axes.last().map_or(width, |axis| axis.out),
        };
        let (rows, columns) = (group(&split.rows, rows_pick), group(&split.columns, !rows_pick));
        let transposes = width < LINE && tile_columns < SHORT / 2 && tile_rows >= SHORT;
        let (length, stride) =
            if transposes { (tile_rows, rows.out_stride) } else { (tile_columns, columns.out_stride) };
        let row_starts = split.outer.iter().chain(&split.rows).fold(out_address, |bits, axis| bits | axis.out);
        let streams = caches.is_outgrown_by(count(&nest.axes) * width, threads) && !transposes;
        let mover = Mover::choose(width, stride, length, streams.then_some(1 << (row_starts | LINE).trailing_zeros()));
        let outer = Around {
            table: nest::offsets(&split.outer, |axis| axis.table),
            index: nest::offsets(&split.outer, |axis| axis.index),
            out: nest::offsets(&split.outer, |axis| axis.out),
        };
        let tile =
            [if split.outer_shares_lines { 2 * SHORT } else { 1 }, tile_rows, tile_columns, width.min(TILE_BYTES)];
        Strategy { outer, rows, columns, tile, order, prefetch, mover, transposes }
    }
}

/// Where the list that does not depend on the indices leads in the table. A slab is the part of the table that the
/// indices choose from while the other loops stand still.
#[derive(Clone, Copy, PartialEq)]
enum Sharing {
    /// The tile has one row.
    None,
    /// As in a gather along the last axis.
    RowsAcrossSlabs,
    /// As for a transposed output.
    RowsAlongSlices,
    /// As for a transposed table.
    ColumnsAcrossSlabs,
    /// As for a table or output that skips elements.
    ColumnsAlongSlices,
}

/// What the choices depend on.
struct Shape<'a> {
    nest: &'a Nest,
    split: &'a Split,
    caches: Caches,
    sharing: Sharing,
    rows: usize,
    columns: usize,
    slab: usize,
    /// The table's stride along the list that does not depend on the indices.
    shared_stride: usize,
}

impl<'a> Shape<'a> {
    fn new(nest: &'a Nest, split: &'a Split, caches: Caches) -> Shape<'a> {
        let rows_pick = split.rows.iter().any(Axis::picks);
        let shared_stride = if rows_pick { &split.columns } else { &split.rows }.last().map_or(0, |axis| axis.table);
        let sharing = match (rows_pick, shared_stride >= nest.lookup.pitch().max(1)) {
            _ if split.rows.is_empty() => Sharing::None,
            (false, true) => Sharing::RowsAcrossSlabs,
            (false, false) => Sharing::RowsAlongSlices,
            (true, true) => Sharing::ColumnsAcrossSlabs,
            (true, false) => Sharing::ColumnsAlongSlices,
        };
        let (rows, columns, slab) = (count(&split.rows), count(&split.columns), nest.lookup.reach() + nest.width);
        Shape { nest, split, caches, sharing, rows, columns, slab, shared_stride }
    }

    /// The room for table data in a core's own cache.
    fn cache(&self) -> usize {
        self.caches.private / 2
    }

    /// The rows and columns of a tile.
    fn tile(&self) -> (usize, usize) {
        let width = self.nest.width;
        let (longest, per_line) = ((TILE_BYTES / width).clamp(1, BLOCK), LINE.div_ceil(width));
        let whole_lines = |columns: usize| columns.max(1).next_multiple_of(per_line);
        let (rows, columns) = match self.sharing {
            // Stay on as many slabs as the cache holds until all indices are done.
            Sharing::RowsAcrossSlabs if self.columns > longest && self.slab <= self.caches.shared => {
                (self.cache() / self.slab, BLOCK)
            }
            // If a line of output needs more slabs than any cache holds, a few passes over the output cost less.
            Sharing::ColumnsAcrossSlabs
                if self.slab > self.caches.shared / 2 / per_line && self.rows * LINE > self.slab =>
            {
                (BLOCK, (self.caches.shared / 2 / self.slab).max(per_line.div_ceil(4)))
            }
            Sharing::ColumnsAcrossSlabs => (BLOCK, whole_lines(self.cache() / self.slab)),
            // Every slice of the tile is being read at once, and must stay in the cache meanwhile.
            Sharing::RowsAlongSlices => {
                let slice = self.rows.saturating_mul(self.shared_stride).max(LINE);
                (BLOCK, whole_lines((LINES_AHEAD * LINE / slice).max(SHORT)))
            }
            // So must a line for each index, until the steps of the outer loops have used it up.
            Sharing::None if self.split.outer_shares_lines && count(&self.split.outer) >= SHORT => (1, LINES_AHEAD),
            _ => (BLOCK, BLOCK),
        };
        let columns = columns.min(longest).min(self.columns);
        (rows.min(BLOCK).min(self.rows).min(TILE_BYTES / width / columns).max(1), columns)
    }

    fn prefetch(&self, tile_rows: usize, tile_columns: usize) -> Prefetch {
        let Nest { axes, width, .. } = self.nest;
        let slices_ahead = LINES_AHEAD.div_ceil(width.div_ceil(LINE));
        if self.slab + axes.iter().map(|axis| (axis.length - 1) * axis.table).sum::<usize>() <= self.cache() {
            return Prefetch::None;
        }
        if let (Sharing::None | Sharing::RowsAcrossSlabs, Some(prefetch)) = (self.sharing, self.dense_prefetch()) {
            return prefetch;
        }
        match self.sharing {
            Sharing::None if self.split.outer_shares_lines && tile_columns <= LINES_AHEAD => Prefetch::None,
            Sharing::RowsAlongSlices if tile_rows == self.rows => Prefetch::Columns(tile_columns),
            Sharing::RowsAlongSlices => Prefetch::Rows((2 * LINE).div_ceil(self.shared_stride.max(*width))),
            _ if self.rows > 1 && tile_columns < 4 * slices_ahead => {
                Prefetch::Rows(slices_ahead.div_ceil(tile_columns))
            }
            _ => Prefetch::Columns(slices_ahead),
        }
    }

    /// The choice for narrow slices that are picked densely from one small slab after another.
    fn dense_prefetch(&self) -> Option<Prefetch> {
        let (Nest { axes, width, .. }, slab) = (self.nest, self.slab);
        let next_slab = axes.iter().rposition(|axis| axis.table != 0).filter(|_| !self.split.outer_shares_lines)?;
        let (step, picks) = (axes[next_slab].table, count(&axes[next_slab + 1..]));
        let is_dense =
            *width < LINE && slab <= self.cache() && (slab..=2 * slab).contains(&step) && picks >= step / LINE;
        let is_mostly_reuse = picks * width >= 8 * slab;
        is_dense.then_some(if is_mostly_reuse { Prefetch::None } else { Prefetch::Sweep { picks, slab: step } })
    }
}
