//! Turns a block of indices into checked offsets in the table.

use std::marker::PhantomData;
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::lookup::Lookup;
use super::split::SHORT;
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
    /// Where each index of the block lies, if they lie in many short runs.
    places: Vec<usize>,
}

impl Sources {
    pub fn new(capacity: usize) -> Sources {
        Sources { buffer: smallvec![0; capacity + LINE / size_of::<usize>()], bad: Vec::new(), places: Vec::new() }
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
        let (offsets, places) = (&mut self.buffer[start..][..numbers.len()], &mut self.places);
        // SAFETY: the caller's promise.
        let any_bad = unsafe {
            match lookup.is_64_bit {
                true => cpu.run(Resolve::<i64> { lookup, group, index, numbers, offsets, places, value: PhantomData }),
                false => cpu.run(Resolve::<i32> { lookup, group, index, numbers, offsets, places, value: PhantomData }),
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
        if let Some(elements) = lookup.uneven.as_deref().filter(|_| group.index.is_some()) {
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
    places: &'a mut Vec<usize>,
    value: PhantomData<T>,
}

impl<T: Copy + Into<i64>> Loop for Resolve<'_, T> {
    type Output = bool;

    #[inline(always)]
    unsafe fn run<I: Instructions>(self) -> bool {
        let Resolve { lookup, group, index, numbers, offsets, places, .. } = self;
        let has_steps = group.table.even_stride() != Some(0) || group.index.is_none();
        if has_steps {
            group.table.fill(numbers.start, offsets);
        }
        let Some(picks) = &group.index else { return false };
        let (stride, wraps, mut marks) = (picks.run().stride, lookup.wrap_negative, 0);
        let has_short_runs = picks.run().length < SHORT && picks.even_stride().is_none();
        if has_short_runs {
            places.resize(offsets.len(), 0);
            picks.fill(numbers.start, places);
        }
        for (number, &axis) in lookup.coordinates.iter().enumerate() {
            let (index, adds) = (index.wrapping_add(number * lookup.coordinate_stride), has_steps || number > 0);
            // SAFETY: every offset that is passed belongs to `picks`.
            let read = |offset: usize| unsafe { index.add(offset).cast::<T>().read_unaligned() }.into();
            if has_short_runs {
                marks |= scale(|step| read(places[step]), axis, wraps, adds, offsets);
                continue;
            }
            let mut rest = &mut *offsets;
            for (first, length) in picks.runs(numbers.clone()) {
                let run;
                (run, rest) = rest.split_at_mut(length);
                let (dense, strided) = (|step| read(first + step * size_of::<T>()), |step| read(first + step * stride));
                // Each arm gives the compiler other constants.
                marks |= match (stride == size_of::<T>(), wraps) {
                    (true, false) => scale(dense, axis, false, adds, run),
                    (true, true) => scale(dense, axis, true, adds, run),
                    (false, _) => scale(strided, axis, wraps, adds, run),
                };
            }
        }
        marks & BAD != 0
    }
}

/// Multiplies indices by the stride of their axis, and stores the products in `offsets` or adds them to it. It has no
/// branch for an index, so that it vectorises.
#[inline(always)]
fn scale(read: impl Fn(usize) -> i64, axis: Extent, wraps: bool, adds: bool, offsets: &mut [usize]) -> usize {
    let (wrap, mut marks) = (if wraps { axis.length as i64 } else { 0 }, 0);
    let mut scaled = |value: i64, before: usize| {
        let value = (value + (value >> 63 & wrap)) as usize;
        let mark = (before | value | (axis.length - 1).wrapping_sub(value)) & BAD;
        marks |= mark;
        value.wrapping_mul(axis.stride).wrapping_add(before) | mark
    };
    if adds {
        for (step, offset) in offsets.iter_mut().enumerate() {
            *offset = scaled(read(step), *offset);
        }
    } else {
        for (step, offset) in offsets.iter_mut().enumerate() {
            *offset = scaled(read(step), 0);
        }
    }
    marks
}
