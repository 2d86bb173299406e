//! Some elements in the cache, so that each step on them is one simple typed loop.

use std::ops::Range;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use half::bf16;

use super::halves;
use super::minifloat::Minifloat;
use crate::base::DataType::{self, *};
use crate::base::{View, ViewMut};
use crate::kernels::number::{Number, with_number, working_type};
use crate::kernels::offsets::{Offsets, Run, zip_runs};
use crate::kernels::runs::copy_run;

/// Elements of one type. Those of 4 bits take a byte each.
pub struct Block<'a> {
    dtype: DataType,
    count: usize,
    current: &'a mut [u8],
    /// A conversion writes here, and the two change places.
    spare: &'a mut [u8],
}

impl<'a> Block<'a> {
    /// Each half of `buffers` must hold the elements in the widest type that they pass through.
    pub fn new(buffers: &'a mut [u128]) -> Block<'a> {
        let (current, spare) = buffers.split_at_mut(buffers.len() / 2);
        Block { dtype: ACL_DT_UNDEFINED, count: 0, current: cast_slice_mut(current), spare: cast_slice_mut(spare) }
    }

    pub fn holds(&self, count: usize) -> bool {
        self.count == count && self.dtype != ACL_DT_UNDEFINED
    }

    pub fn bytes(&self) -> &[u8] {
        &self.current[..self.count * self.dtype.size()]
    }

    /// Takes whatever the block holds for `count` elements of `dtype`.
    pub fn start(&mut self, dtype: DataType, count: usize) -> &mut [u8] {
        (self.dtype, self.count) = (dtype, count);
        &mut self.current[..count * dtype.size()]
    }

    /// Reads the elements with these row-major numbers. `offsets` are those of the view, in elements.
    pub fn load(&mut self, view: &View, offsets: &Offsets, elements: Range<usize>) {
        assert!(elements.end <= view.element_count());
        let (dtype, mut done) = (view.dtype(), 0);
        let buffer = self.start(dtype, elements.len());
        zip_runs([offsets], elements, |Run { starts: [start], steps: [step], length }| {
            if dtype.is_packed() {
                (0..length).for_each(|number| buffer[done + number] = view.nibble(start + number * step));
            } else {
                let run = Run { starts: [start, done], steps: [step, 1], length };
                // SAFETY: the run lies inside the view, and the buffer has room for all the runs.
                unsafe { copy_run(dtype.size(), view.as_ptr(), buffer.as_mut_ptr(), run) };
            }
            done += length;
        });
    }

    /// Converts the elements and writes them from number `first` on.
    pub fn store(&mut self, view: &ViewMut, offsets: &Offsets, first: usize) {
        assert!(first + self.count <= view.element_count());
        self.convert(view.dtype());
        let (dtype, buffer, mut done) = (self.dtype, self.bytes(), 0);
        zip_runs([offsets], first..first + self.count, |Run { starts: [start], steps: [step], length }| {
            if dtype.is_packed() {
                (0..length).for_each(|number| view.set_nibble(start + number * step, buffer[done + number]));
            } else {
                let run = Run { starts: [done, start], steps: [1, step], length };
                // SAFETY: the run lies inside the view, and the buffer holds `count` elements of its type.
                unsafe { copy_run(dtype.size(), buffer.as_ptr(), view.as_mut_ptr(), run) };
            }
            done += length;
        });
    }

    /// The narrow floating-point types convert by way of FLOAT.
    pub fn convert(&mut self, to: DataType) {
        if self.dtype != to {
            self.step(working_type(self.dtype), widen);
            self.step(working_type(to), change);
            self.step(to, narrow);
        }
    }

    /// Rounds the elements to `dtype` and leaves them as `lane`, which holds every value of that.
    pub fn round(&mut self, dtype: DataType, lane: DataType) {
        let is_exact = matches!(self.dtype, ACL_BOOL | ACL_INT8 | ACL_UINT8) && matches!(dtype, ACL_FLOAT16 | ACL_BF16);
        if !is_exact {
            self.convert(dtype);
        }
        self.convert(lane);
    }

    fn step(&mut self, to: DataType, apply: fn(DataType, &[u8], DataType, &mut [u8])) {
        if self.dtype != to {
            let source = &self.current[..self.count * self.dtype.size()];
            apply(self.dtype, source, to, &mut self.spare[..self.count * to.size()]);
            std::mem::swap(&mut self.current, &mut self.spare);
            self.dtype = to;
        }
    }
}

fn map<S: Pod, T: Pod>(source: &[u8], target: &mut [u8], function: impl Fn(S) -> T) {
    for (target, source) in cast_slice_mut(target).iter_mut().zip(cast_slice(source)) {
        *target = function(*source);
    }
}

fn widen(from: DataType, source: &[u8], _: DataType, target: &mut [u8]) {
    match from {
        ACL_FLOAT16 | ACL_COMPLEX32 => halves::convert(source, target, true),
        ACL_BF16 => map(source, target, |bits: u16| u32::from(bits) << 16),
        ACL_INT4 => map(source, target, |code: i8| code << 4 >> 4),
        _ => {
            let format = Minifloat::of(from);
            map(source, target, |code| format.decode(code));
        }
    }
}

fn change(from: DataType, source: &[u8], to: DataType, target: &mut [u8]) {
    with_number!(from, S => with_number!(to, T => map(source, target, |value: S| T::from_value(value.to_value()))));
}

fn narrow(_: DataType, source: &[u8], to: DataType, target: &mut [u8]) {
    match to {
        ACL_FLOAT16 | ACL_COMPLEX32 => halves::convert(source, target, false),
        ACL_BF16 => map(source, target, bf16::from_f32),
        ACL_INT4 => target.copy_from_slice(source),
        _ => {
            let format = Minifloat::of(to);
            // The card reaches the 4-bit types by way of BF16, and so rounds twice.
            let first_rounding = |value| if to.is_packed() { bf16::from_f32(value).to_f32() } else { value };
            map(source, target, |value| format.encode(first_rounding(value)));
        }
    }
}
