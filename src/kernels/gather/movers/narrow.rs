//! Slices shorter than a cache line.

use std::mem::MaybeUninit;

use super::Sweep;
use super::row::{CopyRow, Row};
use crate::kernels::cpu::{Instructions, LINE};

/// The slices of one unrolled step.
pub const BATCH: usize = 16;
/// The sweeps advance after this many slices.
const SWEEP_STEP: usize = 64;

#[inline(always)]
fn advance<I: Instructions>([table, index]: &mut [Sweep; 2], slices: usize) {
    table.advance::<I>(slices);
    index.advance::<I>(slices);
}

/// Slices of `W` bytes or, with `TAIL`, of up to twice that.
pub struct Narrow<const W: usize, const TAIL: bool>;

impl<const W: usize, const TAIL: bool> Narrow<W, TAIL> {
    #[inline(always)]
    unsafe fn copy_one<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, column: usize) {
        // SAFETY: the column exists.
        unsafe { Self::copy_to(row, column, row.target(column)) }
    }

    #[inline(always)]
    unsafe fn copy_to<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, column: usize, to: *mut u8) {
        // SAFETY: both moves lie inside the slice.
        unsafe {
            let from = row.source(column);
            row.prefetch(row.future(column));
            to.copy_from_nonoverlapping(from, W);
            if TAIL {
                row.prefetch(row.future(column).wrapping_add(row.width - 1));
                to.add(row.width - W).copy_from_nonoverlapping(from.add(row.width - W), W);
            }
        }
    }
}

impl<const W: usize, const TAIL: bool> CopyRow for Narrow<W, TAIL> {
    #[inline(always)]
    unsafe fn copy<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, sweeps: &mut [Sweep; 2]) {
        let mut start = 0;
        while start < row.count() {
            let end = row.count().min(start + SWEEP_STEP);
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
pub struct Packed<const W: usize, const STREAM: bool>;

impl<const W: usize, const STREAM: bool> CopyRow for Packed<W, STREAM> {
    #[inline(always)]
    unsafe fn copy<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, sweeps: &mut [Sweep; 2]) {
        // A line is streamed whole and at once, or the CPU may give up waiting and write it in parts.
        let burst = if STREAM { LINE } else { 16 };
        let (count, batch) = (row.count(), BATCH.max(burst / W));
        let head = if STREAM { (row.out.addr().wrapping_neg() % LINE / W).min(count) } else { 0 };
        let tail = count - (count - head) % batch;
        // SAFETY: every column exists, and the stores of a batch cover its slices exactly.
        unsafe {
            for column in 0..head {
                Narrow::<W, false>::copy_one(row, column);
            }
            let mut start = head;
            while start < tail {
                if (start - head).is_multiple_of(SWEEP_STEP) {
                    advance::<I>(sweeps, SWEEP_STEP.min(tail - start));
                }
                for number in 0..batch * W / burst {
                    let mut vectors = [[0; 16]; LINE / 16];
                    for (place, vector) in vectors[..burst / 16].iter_mut().enumerate() {
                        let byte = number * burst + place * 16;
                        *vector = Self::pack(row, start + byte / W, byte % W);
                    }
                    for (place, &vector) in vectors[..burst / 16].iter().enumerate() {
                        let to = row.out.add(start * W + number * burst + place * 16);
                        if STREAM { I::stream_16(to, vector) } else { to.cast::<[u8; 16]>().write(vector) }
                    }
                }
                start += batch;
            }
            advance::<I>(sweeps, head + count - tail);
            for column in tail..count {
                Narrow::<W, false>::copy_one(row, column);
            }
        }
    }
}

impl<const W: usize, const STREAM: bool> Packed<W, STREAM> {
    /// The 16 bytes of output that start at `byte` of the slice in `column`.
    #[inline(always)]
    unsafe fn pack<I: Instructions, const PREFETCH: bool>(
        row: &Row<I, PREFETCH>,
        column: usize,
        byte: usize,
    ) -> [u8; 16] {
        let mut vector = [0; 16];
        for part in 0..(16 / W).max(1) {
            // SAFETY: the caller has this many columns left.
            unsafe {
                if byte == 0 {
                    row.prefetch(row.future(column + part));
                }
                let from = row.source(column + part).add(byte);
                vector.as_mut_ptr().add(part * W).copy_from_nonoverlapping(from, W.min(16));
            }
        }
        vector
    }
}

/// Slices of more than `W` bytes and less than twice that, which follow each other in the output. They are put
/// together in a buffer that lies in the cache lines as the output does, and streamed from there.
pub struct Staged<const W: usize>;

#[repr(C, align(64))]
struct Stage([u8; (2 * BATCH + 2) * LINE]);

impl<const W: usize> CopyRow for Staged<W> {
    #[inline(always)]
    unsafe fn copy<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, sweeps: &mut [Sweep; 2]) {
        let mut stage = MaybeUninit::<Stage>::uninit();
        let (stage, count, width) = (stage.as_mut_ptr().cast::<u8>(), row.count(), row.width);
        // The output from `line + skipped` on is still to be written, and the stage holds it up to `filled`.
        let mut skipped = row.out.addr() % LINE;
        let (mut line, mut filled, mut start) = (row.out.wrapping_sub(skipped), skipped, 0);
        // SAFETY: a batch and a partial line fit the stage, and only bytes that were staged reach the output.
        unsafe {
            while start < count {
                let end = count.min(start + 2 * BATCH);
                advance::<I>(sweeps, end - start);
                for column in start..end {
                    Narrow::<W, true>::copy_to(row, column, stage.add(filled));
                    filled += width;
                }
                let mut written = 0;
                while written + LINE <= filled {
                    match std::mem::take(&mut skipped) {
                        0 => I::stream_line(line, stage.add(written)),
                        skipped => row.out.copy_from_nonoverlapping(stage.add(skipped), LINE - skipped),
                    }
                    (line, written) = (line.wrapping_add(LINE), written + LINE);
                }
                stage.copy_from(stage.add(written), LINE);
                (filled, start) = (filled - written, end);
            }
            line.wrapping_add(skipped).copy_from_nonoverlapping(stage.add(skipped), filled - skipped);
        }
    }
}
