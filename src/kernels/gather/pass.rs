//! The innermost of the plain loops.

use std::marker::PhantomData;
use std::ops::RangeInclusive;

use super::nest::{Axis, Nest};
use crate::kernels::cpu::{Cpu, Instructions, LINE, Loop, prefetch};
use crate::kernels::offsets::Extent;

/// A power of two among these widths is copied without a loop or a call.
pub const INLINE_LINES: RangeInclusive<usize> = LINE..=8 * LINE;

#[derive(Clone, Copy)]
pub struct Point {
    pub table: *const u8,
    pub index: *const u8,
    pub out: *mut u8,
}

impl Point {
    #[inline(always)]
    pub fn stepped(self, axis: Axis, steps: usize) -> Point {
        let (table, index) = (self.table.wrapping_add(steps * axis.table), self.index.wrapping_add(steps * axis.index));
        Point { table, index, out: self.out.wrapping_add(steps * axis.out) }
    }
}

/// The loop `axis`, from `origin` on. It stays inside the views that the nest was made for.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub nest: &'a Nest,
    pub axis: Axis,
    pub origin: Point,
    /// How many bytes further on the table and the indices are prefetched.
    pub ahead: [usize; 2],
}

impl Pass<'_> {
    /// Returns whether every index was in range.
    ///
    /// # Safety
    /// The condition of the type holds.
    #[inline]
    pub unsafe fn copy(&self, cpu: Cpu) -> bool {
        let Nest { lookup, width, .. } = self.nest;
        // SAFETY: the caller's promise.
        unsafe {
            let done = match (lookup.coordinates.as_slice(), &lookup.uneven) {
                (&[picked], None) if lookup.is_64_bit => self.copy_usual::<i64>(cpu, picked),
                (&[picked], None) => self.copy_usual::<i32>(cpu, picked),
                _ => 0,
            };
            (done..self.axis.length).fold(true, |all_in_range, step| {
                let Point { table, index, out } = self.origin.stepped(self.axis, step);
                let picked = lookup.pick(index);
                match picked {
                    Some(picked) => out.copy_from_nonoverlapping(table.add(picked), *width),
                    None => out.write_bytes(0, *width),
                }
                all_in_range & picked.is_some()
            })
        }
    }

    /// Goes up to the first index that is negative or too large, and gives how many slices that were.
    #[inline]
    unsafe fn copy_usual<T: Into<i64>>(&self, cpu: Cpu, picked: Extent) -> usize {
        // SAFETY: the caller's promise.
        unsafe {
            match self.nest.width {
                1 => self.copy_elements::<T, 1>(picked),
                2 => self.copy_elements::<T, 2>(picked),
                4 => self.copy_elements::<T, 4>(picked),
                8 => self.copy_elements::<T, 8>(picked),
                width if width.is_power_of_two() && INLINE_LINES.contains(&width) => {
                    cpu.run(Lines::<T>(self, picked, PhantomData))
                }
                width => self.each::<T>(picked, |at, from| at.out.copy_from_nonoverlapping(from, width)),
            }
        }
    }

    /// On its own, so that it has all the registers.
    #[inline(never)]
    unsafe fn copy_elements<T: Into<i64>, const WIDTH: usize>(&self, picked: Extent) -> usize {
        let [table_ahead, index_ahead] = self.ahead;
        // SAFETY: the caller's promise.
        unsafe {
            self.each::<T>(picked, move |at, from| {
                prefetch(from.wrapping_add(table_ahead));
                prefetch(at.index.wrapping_add(index_ahead));
                at.out.copy_from_nonoverlapping(from, WIDTH);
            })
        }
    }

    #[inline(always)]
    unsafe fn each<T: Into<i64>>(&self, picked: Extent, copy: impl Fn(Point, *const u8)) -> usize {
        let (axis, mut at) = (self.axis, self.origin);
        for step in 0..axis.length {
            // SAFETY: the loop stays inside the index.
            let value = unsafe { at.index.cast::<T>().read_unaligned() }.into() as usize;
            if value >= picked.length {
                return step;
            }
            copy(at, at.table.wrapping_add(value * picked.stride));
            at = at.stepped(axis, 1);
        }
        axis.length
    }
}

/// A pass over slices of one, two, four or eight lines.
struct Lines<'a, T>(&'a Pass<'a>, Extent, PhantomData<T>);

impl<T: Into<i64>> Loop for Lines<'_, T> {
    type Output = usize;

    #[inline(always)]
    unsafe fn run<I: Instructions>(self) -> usize {
        let Lines(pass, picked, _) = self;
        // SAFETY: the caller's promise, and each arm copies the width.
        unsafe {
            let lines =
                |count: usize| move |at: Point, from: *const u8| at.out.copy_from_nonoverlapping(from, count * LINE);
            match pass.nest.width / LINE {
                1 => pass.each::<T>(picked, lines(1)),
                2 => pass.each::<T>(picked, lines(2)),
                4 => pass.each::<T>(picked, lines(4)),
                _ => pass.each::<T>(picked, lines(8)),
            }
        }
    }
}
