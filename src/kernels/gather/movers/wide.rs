//! Slices of a cache line or more.

use super::Sweep;
use super::row::{CopyRow, Row};
use crate::kernels::cpu::{Instructions, LINE};

/// A slice prefetches from itself, this far on, until it nears its end.
pub const BYTES_AHEAD: usize = 8192;

impl<I: Instructions, const PREFETCH: bool> Row<'_, I, PREFETCH> {
    /// Copies whole lines of a wide slice from `byte` on, with one prefetch for each, and returns where they end.
    #[inline(always)]
    unsafe fn copy_lines<const STREAM: bool>(&self, column: usize, mut byte: usize) -> usize {
        // SAFETY: the column exists, and every line lies inside its slice.
        unsafe {
            let (from, to) = (self.source(column), self.target(column));
            while PREFETCH && byte + BYTES_AHEAD < self.width {
                I::prefetch(from.add(byte + BYTES_AHEAD));
                copy_line::<I, STREAM>(to.add(byte), from.add(byte));
                byte += LINE;
            }
            let start = self.future(column);
            let (mut future, end) = (start, start.wrapping_add(self.width.min(BYTES_AHEAD)));
            while byte + LINE <= self.width {
                self.prefetch(future);
                copy_line::<I, STREAM>(to.add(byte), from.add(byte));
                (byte, future) = (byte + LINE, future.wrapping_add(LINE));
            }
            // A slice that is not aligned spans more lines than were copied. Asking for a line twice is not free.
            if PREFETCH && (future != end || !start.addr().is_multiple_of(LINE)) {
                while future < end {
                    I::prefetch(future);
                    future = future.wrapping_add(LINE);
                }
                I::prefetch(end.wrapping_sub(1));
            }
            byte
        }
    }
}

#[inline(always)]
unsafe fn copy_line<I: Instructions, const STREAM: bool>(to: *mut u8, from: *const u8) {
    // SAFETY: the caller's promise.
    unsafe { if STREAM { I::stream_line(to, from) } else { to.copy_from_nonoverlapping(from, LINE) } }
}

/// Ordinary stores; the last line overlaps the one before.
pub struct Lines;

impl CopyRow for Lines {
    #[inline(always)]
    unsafe fn copy<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, [_, index]: &mut [Sweep; 2]) {
        let last = row.width - LINE;
        for column in 0..row.count() {
            index.advance::<I>(1);
            // SAFETY: the slice has at least a line.
            unsafe {
                if row.copy_lines::<false>(column, 0) < row.width {
                    copy_line::<I, false>(row.target(column).add(last), row.source(column).add(last));
                }
            }
        }
    }
}

/// Streams every whole line of the output. A line that two neighbouring slices share is put together first.
pub struct SplicedLines;

impl CopyRow for SplicedLines {
    #[inline(always)]
    unsafe fn copy<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, [_, index]: &mut [Sweep; 2]) {
        let (width, count, is_dense) = (row.width, row.count(), row.stride == row.width);
        for column in 0..count {
            index.advance::<I>(1);
            // SAFETY: every load lies inside a slice, which has at least a line. A store reaches back only into the
            // slice before, whose tail was left out.
            unsafe {
                let (from, to) = (row.source(column), row.target(column));
                let head = to.addr().wrapping_neg() % LINE;
                if head != 0 && is_dense && column > 0 {
                    let before = row.source(column - 1).add(width - LINE);
                    let seam = [before.cast::<[u8; LINE]>().read(), from.cast::<[u8; LINE]>().read()];
                    I::stream_line(to.add(head).sub(LINE), seam.as_ptr().cast::<u8>().add(head));
                } else if head != 0 {
                    to.copy_from_nonoverlapping(from, head);
                }
                let tail = row.copy_lines::<true>(column, head);
                if tail < width && (!is_dense || column + 1 == count) {
                    to.add(tail).copy_from_nonoverlapping(from.add(tail), width - tail);
                }
            }
        }
    }
}

/// [`SplicedLines`] without the cases that aligned slices never meet, which cost a tenth of the time on short ones.
pub struct WholeLines;

impl CopyRow for WholeLines {
    #[inline(always)]
    unsafe fn copy<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, [_, index]: &mut [Sweep; 2]) {
        for column in 0..row.count() {
            index.advance::<I>(1);
            // SAFETY: the slice is whole lines, and aligned in the output.
            unsafe {
                let (from, to, future) = (row.source(column), row.target(column), row.future(column));
                let mut byte = 0;
                while byte < row.width {
                    row.prefetch(future.wrapping_add(byte));
                    I::stream_line(to.add(byte), from.add(byte));
                    byte += LINE;
                }
                if !future.addr().is_multiple_of(LINE) {
                    row.prefetch(future.wrapping_add(byte));
                }
            }
        }
    }
}
