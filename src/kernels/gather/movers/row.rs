//! What all copy loops share: the walk over the rows of a tile, and the addresses in one row.

use std::marker::PhantomData;

use super::{Sweep, Tile};
use crate::kernels::cpu::{Cpu, Instructions, Loop};

pub trait CopyRow {
    /// # Safety
    /// As for [`super::Mover::copy`].
    unsafe fn copy<I: Instructions, const PREFETCH: bool>(row: &Row<I, PREFETCH>, sweeps: &mut [Sweep; 2]);
}

pub unsafe fn copy_with<M: CopyRow>(cpu: Cpu, tile: &Tile) {
    // SAFETY: the promise made to `Mover::copy`.
    unsafe {
        match tile.future {
            Some(_) => cpu.run(CopyTile::<M, true>(tile, PhantomData)),
            None => cpu.run(CopyTile::<M, false>(tile, PhantomData)),
        }
    }
}

/// It has the conditions of [`super::Mover::copy`].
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
pub struct Row<'a, I, const PREFETCH: bool> {
    table: *const u8,
    columns: &'a [usize],
    future: *const u8,
    future_columns: &'a [usize],
    pub out: *mut u8,
    pub stride: usize,
    pub width: usize,
    instructions: PhantomData<I>,
}

impl<I: Instructions, const PREFETCH: bool> Row<'_, I, PREFETCH> {
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.columns.len()
    }

    #[inline(always)]
    pub fn target(&self, column: usize) -> *mut u8 {
        self.out.wrapping_add(column * self.stride)
    }

    #[inline(always)]
    pub unsafe fn source(&self, column: usize) -> *const u8 {
        // A volatile read keeps the compiler from using gather instructions, which are slower than plain loads.
        // SAFETY: the column exists, and its slice lies in the table.
        unsafe { self.table.add(self.columns.as_ptr().add(column).read_volatile()) }
    }

    /// The slice to prefetch while this one is copied.
    #[inline(always)]
    pub unsafe fn future(&self, column: usize) -> *const u8 {
        // SAFETY: both lists have the same length.
        self.future.wrapping_add(unsafe { *self.future_columns.get_unchecked(column) })
    }

    #[inline(always)]
    pub fn prefetch(&self, address: *const u8) {
        if PREFETCH {
            I::prefetch(address);
        }
    }
}
