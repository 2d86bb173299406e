//! From index values to checked offsets in the table.

use std::marker::PhantomData;
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::{BadIndex, Gather, Selection};
use crate::base::{DataType, View};
use crate::kernels::cpu::{Cpu, Instructions, Loop};
use crate::kernels::offsets::{Extent, Offsets};

pub struct Lookup {
    is_64_bit: bool,
    wrap_negative: bool,
    /// The table's axis for each coordinate of an index.
    coordinates: SmallVec<[Extent; 2]>,
    /// Bytes from one coordinate of an index to the next.
    coordinate_stride: usize,
    /// Set where the one coordinate numbers the elements of a table that no single stride describes.
    uneven: Option<Offsets>,
}

impl Lookup {
    pub fn new(gather: &Gather, dtype: DataType, selected: &[Extent], coordinate_stride: usize) -> Lookup {
        assert!(matches!(dtype, DataType::ACL_INT32 | DataType::ACL_INT64));
        let (coordinates, uneven) = match gather.selection {
            Selection::Flat => {
                let all: Offsets = selected.iter().copied().collect();
                let numbering = Extent { length: all.count(), stride: all.run().stride };
                (smallvec![numbering], all.even_stride().is_none().then_some(all))
            }
            _ => (SmallVec::from_slice(selected), None),
        };
        let is_64_bit = dtype == DataType::ACL_INT64;
        Lookup { is_64_bit, wrap_negative: gather.wrap_negative, coordinates, coordinate_stride, uneven }
    }

    /// The largest offset that an index can pick.
    pub fn reach(&self) -> usize {
        let even = || self.coordinates.iter().map(|axis| (axis.length - 1) * axis.stride).sum();
        self.uneven.as_ref().map_or_else(even, Offsets::reach)
    }

    /// The distance between the nearest slices that indices can pick.
    pub fn pitch(&self) -> usize {
        self.coordinates.iter().map(|axis| axis.stride).min().unwrap_or(0)
    }

    /// # Safety
    /// `at` is an element of the index.
    #[inline]
    unsafe fn read(&self, at: *const u8) -> i64 {
        // SAFETY: the caller's promise.
        unsafe {
            if self.is_64_bit { at.cast::<i64>().read_unaligned() } else { at.cast::<i32>().read_unaligned().into() }
        }
    }

    #[inline]
    fn check(&self, value: i64, bound: usize) -> Option<usize> {
        let value = if self.wrap_negative && value < 0 { value + bound as i64 } else { value };
        usize::try_from(value).ok().filter(|&value| value < bound)
    }

    /// What one index picks, unless it is out of range.
    ///
    /// # Safety
    /// `at` is the first coordinate of an index.
    #[inline]
    pub unsafe fn pick(&self, at: *const u8) -> Option<usize> {
        self.coordinates.iter().enumerate().try_fold(0, |offset, (number, axis)| {
            // SAFETY: the index has this many coordinates.
            let value = self.check(unsafe { self.read(at.add(number * self.coordinate_stride)) }, axis.length)?;
            Some(offset + self.uneven.as_ref().map_or(value * axis.stride, |elements| elements.at(value)))
        })
    }

    pub fn first_bad(&self, index: &View) -> Option<BadIndex> {
        let elements: Offsets = Extent::all_of(index).collect();
        let bounds = self.coordinates.iter().map(|axis| axis.length).cycle();
        elements.iter().zip(bounds).enumerate().find_map(|(position, (offset, bound))| {
            // SAFETY: the offset is that of an element of the view.
            let value = unsafe { self.read(index.as_ptr().add(offset)) };
            self.check(value, bound).is_none().then_some(BadIndex { value, position, bound })
        })
    }
}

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
    pub offsets: SmallVec<[usize; 32]>,
    /// The places in `offsets` whose index is out of range. They point at slice 0, so copying them is harmless.
    pub bad: Vec<usize>,
}

impl Sources {
    pub fn new(capacity: usize) -> Sources {
        Sources { offsets: smallvec![0; capacity], bad: Vec::new() }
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
        self.bad.clear();
        let offsets = &mut self.offsets[..numbers.len()];
        let block = Block { lookup, group, index, numbers };
        // SAFETY: the caller's promise, which is also the condition of `Resolve`.
        unsafe {
            let is_done = match lookup.is_64_bit {
                _ if lookup.uneven.is_some() => false,
                true => cpu.run(Resolve::<i64>(&block, offsets, PhantomData)),
                false => cpu.run(Resolve::<i32>(&block, offsets, PhantomData)),
            };
            if !is_done {
                block.resolve_one_by_one(offsets, &mut self.bad);
            }
        }
    }
}

struct Block<'a> {
    lookup: &'a Lookup,
    group: &'a Group,
    index: *const u8,
    numbers: Range<usize>,
}

impl Block<'_> {
    /// Writes the part of each offset that does not depend on an index.
    #[inline(always)]
    fn fill_steps(&self, mut offsets: &mut [usize]) {
        let stride = self.group.table.run().stride;
        for (first, length) in self.group.table.runs(self.numbers.clone()) {
            let run;
            (run, offsets) = offsets.split_at_mut(length);
            run.iter_mut().enumerate().for_each(|(step, offset)| *offset = first + step * stride);
        }
    }

    unsafe fn resolve_one_by_one(&self, offsets: &mut [usize], bad: &mut Vec<usize>) {
        self.fill_steps(offsets);
        let Some(picks) = &self.group.index else { return };
        let mut place = 0;
        for (first, length) in picks.runs(self.numbers.clone()) {
            for step in 0..length {
                // SAFETY: the offset belongs to `group.index`.
                match unsafe { self.lookup.pick(self.index.add(first + step * picks.run().stride)) } {
                    Some(picked) => offsets[place] += picked,
                    None => bad.push(place),
                }
                place += 1;
            }
        }
    }
}

/// Resolves a block without a branch per index, so that it vectorises. `false` means that an index is out of range
/// and the offsets are meaningless. It has the condition of [`Sources::resolve`].
struct Resolve<'a, T>(&'a Block<'a>, &'a mut [usize], PhantomData<T>);

impl<T: Copy + Into<i64>> Loop for Resolve<'_, T> {
    type Output = bool;

    #[inline(always)]
    unsafe fn run<I: Instructions>(self) -> bool {
        let Resolve(block @ Block { lookup, group, index, numbers }, offsets, _) = self;
        let has_steps = group.table.reach() != 0 || group.index.is_none();
        if has_steps {
            block.fill_steps(offsets);
        }
        let Some(picks) = &group.index else { return true };
        let (stride, mut signs) = (picks.run().stride, 0);
        for (number, &axis) in lookup.coordinates.iter().enumerate() {
            let (mut rest, adds) = (&mut *offsets, has_steps || number > 0);
            for (first, length) in picks.runs(numbers.clone()) {
                let run;
                (run, rest) = rest.split_at_mut(length);
                // SAFETY: the run lies in the index. The repeated call gives the compiler a constant stride.
                signs |= unsafe {
                    let from = index.add(first + number * lookup.coordinate_stride);
                    match (stride == size_of::<T>(), adds) {
                        (true, false) => scale::<T>(from, size_of::<T>(), axis, lookup.wrap_negative, false, run),
                        (true, true) => scale::<T>(from, size_of::<T>(), axis, lookup.wrap_negative, true, run),
                        (false, _) => scale::<T>(from, stride, axis, lookup.wrap_negative, adds, run),
                    }
                };
            }
        }
        signs >= 0
    }
}

/// Multiplies a run of indices by the stride of their axis. The result is negative if any is out of range.
#[inline(always)]
unsafe fn scale<T: Copy + Into<i64>>(
    from: *const u8,
    stride: usize,
    axis: Extent,
    wrap_negative: bool,
    adds: bool,
    offsets: &mut [usize],
) -> i64 {
    let bound = axis.length as i64;
    let (wrap, mut signs) = (if wrap_negative { bound } else { 0 }, 0);
    for (step, offset) in offsets.iter_mut().enumerate() {
        // SAFETY: the caller passes a run of `offsets.len()` indices.
        let value: i64 = unsafe { from.add(step * stride).cast::<T>().read_unaligned() }.into();
        let value = value + (value >> 63 & wrap);
        signs |= value | (bound - 1).wrapping_sub(value);
        *offset = (value as usize).wrapping_mul(axis.stride).wrapping_add(if adds { *offset } else { 0 });
    }
    signs
}
