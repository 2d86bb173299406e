//! Turns a block of indices into checked offsets in the table.

use std::marker::PhantomData;
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::lookup::Lookup;
use crate::kernels::cpu::{Cpu, Instructions, LINE, Loop};
use crate::kernels::offsets::{Extent, Offsets};

/// Marks the offset of an index that is out of range; no real offset is this large.
const BAD: usize = 1 << 63;

/// Some loops of the nest, flattened into one.
#[derive(Debug)]
pub struct Group {
    pub table: Offsets,
    /// `None` if the tile's other group reads the indices.
    pub index: Option<Offsets>,
    pub out_stride: usize,
}

/// The table offsets of a block of a [`Group`].
pub struct Sources {
    /// Has room to start the offsets on a cache line, where vector stores are cheapest.
    buffer: SmallVec<[usize; 32]>,
    /// The places in `offsets` whose index is out of range. They hold 0, so copying them is harmless.
    pub bad: Vec<usize>,
}

impl Sources {
    pub fn new(capacity: usize) -> Sources {
        Sources { buffer: smallvec![0; capacity + LINE / size_of::<usize>()], bad: Vec::new() }
    }

    fn start(&self) -> usize {
        self.buffer.as_ptr().addr().wrapping_neg() % LINE / size_of::<usize>()
    }

    /// At least as many as the capacity; those past the last block are stale.
    pub fn offsets(&self) -> &[usize] {
        &self.buffer[self.start()..]
    }

    /// Fills the first places with the points `numbers` of `group`. Each offset comes from one checked read.
    ///
    /// # Safety
    /// `index` plus any offset of `group.index` is the first coordinate of an index.
    pub unsafe fn resolve(
        &mut self,
        cpu: Cpu,
        lookup: &Lookup,
        group: &Group,
        index: *const u8,
        numbers: Range<usize>,
    ) {
        let start = self.start();
        let offsets = &mut self.buffer[start..][..numbers.len()];
        // SAFETY: the caller's promise.
        let any_bad = unsafe {
            match lookup.is_64_bit {
                true => cpu.run(Resolve::<i64> { lookup, group, index, numbers, offsets, value: PhantomData }),
                false => cpu.run(Resolve::<i32> { lookup, group, index, numbers, offsets, value: PhantomData }),
            }
        };
        self.bad.clear();
        if any_bad {
            // Without a branch, because a program that means bad indices as padding has them anywhere.
            self.bad.resize(offsets.len(), 0);
            let mut count = 0;
            for (place, offset) in offsets.iter_mut().enumerate() {
                self.bad[count] = place;
                count += *offset / BAD;
                *offset &= (*offset / BAD).wrapping_sub(1);
            }
            self.bad.truncate(count);
        }
        if let Some(elements) = lookup.uneven.as_ref().filter(|_| group.index.is_some()) {
            offsets.iter_mut().for_each(|number| *number = elements.at(*number));
        }
    }
}

/// Fills `offsets` and tells whether any is marked [`BAD`]. It has the condition of [`Sources::resolve`].
struct Resolve<'a, T> {
    lookup: &'a Lookup,
    group: &'a Group,
    index: *const u8,
    numbers: Range<usize>,
    offsets: &'a mut [usize],
    value: PhantomData<T>,
}

impl<T: Copy + Into<i64>> Loop for Resolve<'_, T> {
    type Output = bool;

    #[inline(always)]
    unsafe fn run<I: Instructions>(self) -> bool {
        let Resolve { lookup, group, index, numbers, offsets, .. } = self;
        let has_steps = group.table.even_stride() != Some(0) || group.index.is_none();
        if has_steps {
            let (stride, mut rest) = (group.table.run().stride, &mut *offsets);
            for (first, length) in group.table.runs(numbers.clone()) {
                let run;
                (run, rest) = rest.split_at_mut(length);
                run.iter_mut().enumerate().for_each(|(step, offset)| *offset = first + step * stride);
            }
        }
        let Some(picks) = &group.index else { return false };
        let (stride, wraps, mut marks) = (picks.run().stride, lookup.wrap_negative, 0);
        for (number, &axis) in lookup.coordinates.iter().enumerate() {
            let mut rest = &mut *offsets;
            for (first, length) in picks.runs(numbers.clone()) {
                let run;
                (run, rest) = rest.split_at_mut(length);
                // SAFETY: the run lies in the index. Each arm gives the compiler other constants.
                marks |= unsafe {
                    let from = index.add(first + number * lookup.coordinate_stride);
                    match (stride == size_of::<T>(), has_steps || number > 0) {
                        (true, false) if !wraps => scale::<T, false>(from, size_of::<T>(), axis, false, run),
                        (true, true) if !wraps => scale::<T, true>(from, size_of::<T>(), axis, false, run),
                        (true, false) => scale::<T, false>(from, size_of::<T>(), axis, wraps, run),
                        (true, true) => scale::<T, true>(from, size_of::<T>(), axis, wraps, run),
                        (false, false) => scale::<T, false>(from, stride, axis, wraps, run),
                        (false, true) => scale::<T, true>(from, stride, axis, wraps, run),
                    }
                };
            }
        }
        marks & BAD != 0
    }
}

/// Multiplies a run of indices by the stride of their axis, without a branch so that it vectorises.
#[inline(always)]
unsafe fn scale<T: Copy + Into<i64>, const ADDS: bool>(
    from: *const u8,
    stride: usize,
    axis: Extent,
    wraps: bool,
    offsets: &mut [usize],
) -> usize {
    let (wrap, mut marks) = (if wraps { axis.length as i64 } else { 0 }, 0);
    for (step, offset) in offsets.iter_mut().enumerate() {
        // SAFETY: the caller passes a run of `offsets.len()` indices.
        let value: i64 = unsafe { from.add(step * stride).cast::<T>().read_unaligned() }.into();
        let (value, before) = ((value + (value >> 63 & wrap)) as usize, if ADDS { *offset } else { 0 });
        let mark = (before | value | (axis.length - 1).wrapping_sub(value)) & BAD;
        *offset = value.wrapping_mul(axis.stride).wrapping_add(before) | mark;
        marks |= mark;
    }
    marks
}
