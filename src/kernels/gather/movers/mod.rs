//! The copy loops, one for each class of slice width, and the choice between them.

mod narrow;
mod row;
mod sweep;
mod wide;

pub use sweep::Sweep;

use crate::kernels::cpu::{Cpu, LINE};
use narrow::{BATCH, Narrow, Packed, Staged};
use row::copy_with;
use wide::{BYTES_AHEAD, Lines, SplicedLines, WholeLines};

/// Copies `width` bytes from `table + rows[r] + columns[c]` to `out + r * row_stride + c * column_stride`.
pub struct Tile<'a> {
    pub table: *const u8,
    pub rows: &'a [usize],
    pub columns: &'a [usize],
    /// Lists as long as `rows` and `columns` that say what to prefetch during each copy. They may point anywhere.
    pub future: Option<(&'a [usize], &'a [usize])>,
    /// One for the table and one for the indices.
    pub sweeps: [Sweep; 2],
    pub out: *mut u8,
    pub row_stride: usize,
    pub column_stride: usize,
    pub width: usize,
}

impl Tile<'_> {
    /// The same copies, with rows and columns exchanged.
    pub fn transposed(&self) -> Self {
        Tile {
            rows: self.columns,
            columns: self.rows,
            future: self.future.map(|(rows, columns)| (columns, rows)),
            row_stride: self.column_stride,
            column_stride: self.row_stride,
            ..*self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mover {
    /// A power of two below a line, slice by slice.
    Exact,
    /// A power of two below a line, packed into whole stores because the output has no gaps.
    Packed,
    PackedStreaming,
    /// Any other width below a line, as two moves that overlap.
    Overlapped,
    OverlappedStreaming,
    /// A line or more.
    Lines,
    LinesStreaming,
    /// A few whole lines, aligned in the output.
    WholeLinesStreaming,
}

impl Mover {
    /// `streaming` holds the alignment of the tiles' rows in the output, if that is large enough to bypass the caches.
    pub fn choose(width: usize, stride: usize, columns: usize, streaming: Option<usize>) -> Mover {
        // The lines at the ends of a stretch of output are not streamed, which costs more than a short one saves.
        let stretch = if stride == width { width * columns } else { width };
        let is_whole_lines = |alignment| (alignment | stretch | if stride == width { 0 } else { stride }) % LINE == 0;
        let streaming = streaming.filter(|&alignment| stretch >= 8 * LINE || is_whole_lines(alignment));
        if width >= LINE {
            match streaming {
                Some(LINE) if (width | stride).is_multiple_of(LINE) && width <= BYTES_AHEAD => {
                    Mover::WholeLinesStreaming
                }
                Some(_) => Mover::LinesStreaming,
                None => Mover::Lines,
            }
        } else if !width.is_power_of_two() {
            if streaming.is_some() && stride == width { Mover::OverlappedStreaming } else { Mover::Overlapped }
        } else if stride != width || columns < BATCH {
            Mover::Exact
        } else if streaming.is_some_and(|alignment| alignment >= width) {
            Mover::PackedStreaming
        } else {
            Mover::Packed
        }
    }

    /// # Safety
    /// Every slice of the tile lies in the table and the output, and `self` was chosen for them. [`Cpu::fence`] runs
    /// before the output is accessed again.
    pub unsafe fn copy(self, cpu: Cpu, tile: &Tile) {
        macro_rules! by_width {
            ($mover:ident $(, $flag:literal)?) => {
                match tile.width.ilog2() {
                    0 => copy_with::<$mover<1 $(, $flag)?>>,
                    1 => copy_with::<$mover<2 $(, $flag)?>>,
                    2 => copy_with::<$mover<4 $(, $flag)?>>,
                    3 => copy_with::<$mover<8 $(, $flag)?>>,
                    4 => copy_with::<$mover<16 $(, $flag)?>>,
                    _ => copy_with::<$mover<32 $(, $flag)?>>,
                }
            };
        }
        let copy: unsafe fn(Cpu, &Tile) = match self {
            Mover::Exact => by_width!(Narrow, false),
            Mover::Packed => by_width!(Packed, false),
            Mover::PackedStreaming => by_width!(Packed, true),
            Mover::OverlappedStreaming => by_width!(Staged),
            Mover::Lines if tile.width >= LINE => copy_with::<Lines>,
            Mover::WholeLinesStreaming => copy_with::<WholeLines>,
            Mover::LinesStreaming if tile.width >= LINE => copy_with::<SplicedLines>,
            // The last piece of a very wide slice may be narrow too.
            _ => by_width!(Narrow, true),
        };
        // SAFETY: the caller's promise.
        unsafe { copy(cpu, tile) }
    }
}
