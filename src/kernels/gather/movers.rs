//! The copy loops, one for each class of slice width.

use std::marker::PhantomData;

use crate::kernels::cpu::{Cpu, Instructions, LINE, Loop};

/// Narrow slices are copied this many at a time, between steps of the sweeps.
const BATCH: usize = 16;
/// A wide slice prefetches from itself, this far on, until it nears its end.
const BYTES_AHEAD: usize = 8192;

/// Prefetches a stretch of memory in order, in step with the slices that are copied.
#[derive(Clone, Copy)]
pub struct Sweep {
    next: *const u8,
    /// Bytes that are due but not yet fetched, and the bytes due for each slice, both in 256ths.
    due: usize,
    rate: usize,
}

impl Sweep {
    pub const IDLE: Sweep = Sweep { next: std::ptr::null(), due: 0, rate: 0 };

    /// Covers `bytes` bytes for every `slices` slices.
    pub fn new(start: *const u8, bytes: usize, slices: usize) -> Sweep {
        Sweep { next: start, due: 0, rate: (bytes << 8).div_ceil(slices) }
    }

    #[inline(always)]
    fn advance<I: Instructions>(&mut self, slices: usize) {
        self.due += self.rate * slices;
        while self.due >= LINE << 8 {
            I::prefetch(self.next);
            self.next = self.next.wrapping_add(LINE);
            self.due -= LINE << 8;
        }
    }
}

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
    /// A line or more.
    Lines,
    LinesStreaming,
}

impl Mover {
    /// `streaming` holds the alignment of the tiles' rows in the output, if that is large enough to bypass the caches.
    pub fn choose(width: usize, stride: usize, columns: usize, streaming: Option<usize>) -> Mover {
        // The lines at the ends of a stretch of output are not streamed, which costs more than a short one saves.
        let stretch = if stride == width { width * columns } else { width };
        let is_whole_lines = |alignment| (alignment | stretch | if stride == width { 0 } else { stride }) % LINE == 0;
        let streaming = streaming.filter(|&alignment| stretch >= 8 * LINE || is_whole_lines(alignment));
        if width >= LINE {
            if streaming.is_some() { Mover::LinesStreaming } else { Mover::Lines }
        } else if !width.is_power_of_two() {
            Mover::Overlapped
        } else if stride != width || columns < BATCH {
            Mover::Exact
        } else if streaming.is_some_and(|alignment| alignment >= width) {
            Mover::PackedStreaming
        } else {
            Mover::Packed
        }
    }

    /// # Safety
    /// Every slice of the tile lies in the table and the output, and `self` was chosen for them. [`Cpu::fence`] runs before
    /// the output is accessed again.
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
            Mover::Lines if tile.width >= LINE => copy_with::<Lines>,
            Mover::LinesStreaming if tile.width >= LINE => copy_with::<StreamedLines>,
            // The last piece of a very wide slice may be narrow too.
            _ => by_width!(Narrow, true),
        };
        // SAFETY: the caller's promise.
        unsafe { copy(cpu, tile) }
    }
}

unsafe fn copy_with<M: CopyRow>(cpu: Cpu, tile: &Tile) {
    // SAFETY: the promise made to `Mover::copy`.
    unsafe {
        match tile.future {
            Some(_) => cpu.run(CopyTile::<M, true>(tile, PhantomData)),
            None => cpu.run(CopyTile::<M, false>(tile, PhantomData)),
        }
    }
}

/// It has the conditions of [`Mover::copy`].
struct CopyTile<'a, M, const PREFETCH: bool>(&'a Tile<'a>, PhantomData<M>);

impl<M: CopyRow, const PREFETCH: bool> Loop for CopyTile<'_, M, PREFETCH> {
    type Output = ();

    #[inline(always)]
    unsafe fn run<I: Instructions>(self) {
        let &Tile { table, rows, columns, future, mut sweeps, out, row_stride, column_stride, width } = self.0;
        let (future_rows, future_columns) = future.unwrap_or((rows, columns));
        let future_columns = &future_columns[..columns.len()];
        for (number, (&base, &future_base)) in rows.iter().zip(future_rows).enumerate() {
            let row = Row::<I, PREFETCH> {
                table: table.wrapping_add(base),
                columns,
                future: table.wrapping_add(future_base),
                future_columns,
                out: out.wrapping_add(number * row_stride),
                stride: column_stride,
                width,
                instructions: PhantomData,
            };
            // SAFETY: the row is part of the tile.
            unsafe { M::copy(&row, &mut sweeps) }
        }
    }
}

/// One row of a [`Tile`]. Its methods take a column, which must exist.
struct Row<'a, I, const PREFETCH: bool> {
    table: *const u8,
    columns: &'a [usize],
    future: *const u8,
    future_columns: &'a [usize],
    out: *mut u8,
    stride: usize,
    width: usize,
    instructions: PhantomData<I>,
}

impl<I: Instructions, const PREFETCH: bool> Row<'_, I, PREFETCH> {
    #[inline(always)]
    unsafe fn source(&self, column: usize) -> *const u8 {
        // SAFETY: the column exists, and its slice lies in the table.
        unsafe { self.table.add(*self.columns.get_unchecked(column)) }
    }

    #[inline(always)]
    unsafe fn prefetch(&self, column: usize, byte: usize) {
        if PREFETCH {
            // SAFETY: both lists have the same length.
            let offset = unsafe { self.future_columns.get_unchecked(column) };
            I::prefetch(self.future.wrapping_add(*offset).wrapping_add(byte));
        }
    }

    /// Prefetches while the line at `byte` of a slice of any width is copied.
    #[inline(always)]
    unsafe fn prefetch_along(&self, column: usize, byte: usize) {
        // SAFETY: the column exists.
        unsafe {
            if PREFETCH && byte + BYTES_AHEAD < self.width {
                I::prefetch(self.source(column).add(byte + BYTES_AHEAD));
            } else {
                self.prefetch(column, byte - self.width.saturating_sub(BYTES_AHEAD).min(byte));
            }
        }
    }
}

trait CopyRow {
    /// # Safety
    /// As for [`Mover::copy`].
    unsafe fn copy<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, sweeps: &mut [Sweep; 2]);
}

#[inline(always)]
fn advance<I: Instructions>([table, index]: &mut [Sweep; 2], slices: usize) {
    table.advance::<I>(slices);
    index.advance::<I>(slices);
}

/// Slices of `W` bytes or, with `TAIL`, of up to twice that.
struct Narrow<const W: usize, const TAIL: bool>;

impl<const W: usize, const TAIL: bool> Narrow<W, TAIL> {
    #[inline(always)]
    unsafe fn copy_one<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, column: usize) {
        // SAFETY: both moves lie inside the slice.
        unsafe {
            let (from, to) = (row.source(column), row.out.add(column * row.stride));
            row.prefetch(column, 0);
            to.copy_from_nonoverlapping(from, W);
            if TAIL {
                row.prefetch(column, row.width - 1);
                to.add(row.width - W).copy_from_nonoverlapping(from.add(row.width - W), W);
            }
        }
    }
}

impl<const W: usize, const TAIL: bool> CopyRow for Narrow<W, TAIL> {
    #[inline(always)]
    unsafe fn copy<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, sweeps: &mut [Sweep; 2]) {
        let mut start = 0;
        while start < row.columns.len() {
            let end = row.columns.len().min(start + BATCH);
            advance::<I>(sweeps, end - start);
            for column in start..end {
                // SAFETY: the column exists.
                unsafe { Self::copy_one(row, column) }
            }
            start = end;
        }
    }
}

/// Slices of `W` bytes that follow each other in the output.
struct Packed<const W: usize, const STREAM: bool>;

impl<const W: usize, const STREAM: bool> CopyRow for Packed<W, STREAM> {
    #[inline(always)]
    unsafe fn copy<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, sweeps: &mut [Sweep; 2]) {
        let count = row.columns.len();
        // Only whole lines are streamed.
        let head = if STREAM { (row.out.addr().wrapping_neg() % LINE / W).min(count) } else { 0 };
        let tail = count - (count - head) % if STREAM { BATCH.max(LINE / W) } else { BATCH };
        // SAFETY: every column exists, and the stores of a batch cover its slices exactly.
        unsafe {
            for column in 0..head {
                Narrow::<W, false>::copy_one(row, column);
            }
            let mut start = head;
            while start < tail {
                advance::<I>(sweeps, BATCH);
                for store in 0..BATCH * W / 16 {
                    let mut bytes = [0; 16];
                    for part in 0..(16 / W).max(1) {
                        let (column, byte) = (start + store * 16 / W + part, store * 16 % W);
                        row.prefetch(column, byte);
                        let from = row.source(column).add(byte);
                        bytes.as_mut_ptr().add(part * W).copy_from_nonoverlapping(from, W.min(16));
                    }
                    let to = row.out.add(start * W + store * 16);
                    if STREAM { I::stream_16(to, bytes) } else { to.cast::<[u8; 16]>().write(bytes) }
                }
                start += BATCH;
            }
            advance::<I>(sweeps, head + count - tail);
            for column in tail..count {
                Narrow::<W, false>::copy_one(row, column);
            }
        }
    }
}

struct Lines;

impl CopyRow for Lines {
    #[inline(always)]
    unsafe fn copy<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, [_, index]: &mut [Sweep; 2]) {
        let last = row.width - LINE;
        for column in 0..row.columns.len() {
            index.advance::<I>(1);
            // SAFETY: every move lies inside the slice, which has at least a line.
            unsafe {
                let (from, to) = (row.source(column), row.out.add(column * row.stride));
                let mut byte = 0;
                while byte < last {
                    row.prefetch_along(column, byte);
                    to.add(byte).copy_from_nonoverlapping(from.add(byte), LINE);
                    byte += LINE;
                }
                row.prefetch_along(column, last);
                row.prefetch_along(column, row.width - 1);
                to.add(last).copy_from_nonoverlapping(from.add(last), LINE);
            }
        }
    }
}

/// Streams every whole line of the output. A line that two neighbouring slices share is put together first.
struct StreamedLines;

impl CopyRow for StreamedLines {
    #[inline(always)]
    unsafe fn copy<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, [_, index]: &mut [Sweep; 2]) {
        let (width, count, is_dense) = (row.width, row.columns.len(), row.stride == row.width);
        for column in 0..count {
            index.advance::<I>(1);
            // SAFETY: every load lies inside a slice, which has at least a line. A store reaches back only into the
            // slice before, whose tail was left out.
            unsafe {
                let (from, to) = (row.source(column), row.out.add(column * row.stride));
                let mut byte = to.addr().wrapping_neg() % LINE;
                if byte != 0 {
                    row.prefetch(column, 0);
                    if is_dense && column > 0 {
                        let before = row.source(column - 1).add(width - LINE);
                        let seam = [before.cast::<[u8; LINE]>().read(), from.cast::<[u8; LINE]>().read()];
                        I::stream_line(to.add(byte).sub(LINE), seam.as_ptr().cast::<u8>().add(byte));
                    } else {
                        to.copy_from_nonoverlapping(from, byte);
                    }
                }
                while byte + LINE <= width {
                    row.prefetch_along(column, byte);
                    I::stream_line(to.add(byte), from.add(byte));
                    byte += LINE;
                }
                row.prefetch_along(column, width - 1);
                if byte < width {
                    row.prefetch_along(column, byte);
                    if !is_dense || column + 1 == count {
                        to.add(byte).copy_from_nonoverlapping(from.add(byte), width - byte);
                    }
                }
            }
        }
    }
}
