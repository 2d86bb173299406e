//! A few hundred elements in the first-level cache, so that each step on them is one simple typed loop.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};

use super::minifloat::Minifloat;
use crate::base::DataType::{self, *};
use crate::base::{Scalar, View};
use crate::kernels::number::{Number, with_number, working_type};
use crate::kernels::strided::{Run, Walk, copy_run};

/// Up to `CAPACITY` elements of one type. Those of 4 bits take a byte each.
pub struct Block<const CAPACITY: usize> {
    dtype: DataType,
    count: usize,
    /// A conversion reads the current one and writes the other.
    buffers: [[u128; CAPACITY]; 2],
    current: usize,
}

impl<const CAPACITY: usize> Block<CAPACITY> {
    pub fn new() -> Self {
        Block { dtype: ACL_UINT8, count: 0, buffers: [[0; CAPACITY]; 2], current: 0 }
    }

    pub fn elements<T: Pod>(&mut self) -> &mut [T] {
        &mut cast_slice_mut(&mut self.buffers[self.current])[..self.count]
    }

    pub fn load_scalar(&mut self, scalar: Scalar) {
        (self.dtype, self.count) = (scalar.dtype, 1);
        self.buffers[self.current][0] = u128::from_ne_bytes(scalar.bytes);
    }

    pub fn first(&self) -> Scalar {
        let mut bytes = self.buffers[self.current][0].to_ne_bytes();
        bytes[self.dtype.size()..].fill(0);
        Scalar { dtype: self.dtype, bytes }
    }

    /// Reads the elements with these row-major numbers. A view of 4-bit elements must be contiguous.
    pub fn load(&mut self, Cursor { view, walk }: &Cursor, elements: Range<usize>) {
        assert!(elements.len() <= CAPACITY);
        (self.dtype, self.count) = (view.dtype(), elements.len());
        if self.dtype.is_packed() {
            for (element, number) in self.elements::<u8>().iter_mut().zip(elements) {
                *element = view.bytes()[number / 2].load(Relaxed) >> (number % 2 * 4) & 0xf;
            }
            return;
        }
        let (width, buffer, mut done) = (self.dtype.size(), self.buffers[self.current].as_mut_ptr().cast(), 0);
        walk.for_each_run(elements, |Run { starts: [start], steps: [step], length }| {
            // SAFETY: the walk stays inside the view, and the buffer has room for `count` elements of any type.
            unsafe { copy_run(width, view.as_ptr(), buffer, Run { starts: [start, done], steps: [step, 1], length }) };
            done += length;
        });
    }

    /// Converts the elements and writes them from number `first` on, which must be even for 4-bit elements.
    pub fn store(&mut self, Cursor { view, walk }: &Cursor, first: usize) {
        self.convert(view.dtype());
        if self.dtype.is_packed() {
            for (byte, pair) in view.bytes()[first / 2..].iter().zip(self.elements::<u8>().chunks(2)) {
                let high = pair.get(1).copied().unwrap_or_else(|| byte.load(Relaxed) >> 4);
                byte.store(high << 4 | pair[0] & 0xf, Relaxed);
            }
            return;
        }
        let (width, buffer, mut done) = (self.dtype.size(), self.buffers[self.current].as_ptr().cast(), 0);
        walk.for_each_run(first..first + self.count, |Run { starts: [start], steps: [step], length }| {
            // SAFETY: the walk stays inside the view, and the buffer holds `count` elements of its type.
            unsafe { copy_run(width, buffer, view.as_ptr(), Run { starts: [done, start], steps: [1, step], length }) };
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

    /// Rounds the elements to `dtype` and leaves them in its working type.
    pub fn round(&mut self, dtype: DataType) {
        let is_exact = matches!(self.dtype, ACL_BOOL | ACL_INT8 | ACL_UINT8) && working_type(dtype) == ACL_FLOAT;
        if !is_exact {
            self.convert(dtype);
        }
        self.convert(working_type(dtype));
    }

    fn step(&mut self, to: DataType, apply: fn(DataType, &[u8], DataType, &mut [u8])) {
        if self.dtype != to {
            let [first, second] = &mut self.buffers;
            let (source, target) = if self.current == 0 { (first, second) } else { (second, first) };
            let source = &cast_slice(source)[..self.count * self.dtype.size()];
            apply(self.dtype, source, to, &mut cast_slice_mut(target)[..self.count * to.size()]);
            (self.dtype, self.current) = (to, 1 - self.current);
        }
    }
}

/// A view with the walk over its elements.
pub struct Cursor<'a> {
    view: &'a View<'a>,
    walk: Walk<1>,
}

impl<'a> Cursor<'a> {
    pub fn new(view: &'a View<'a>) -> Cursor<'a> {
        Cursor { view, walk: Walk::new(view.dims(), [view.strides()]) }
    }
}

fn map<S: Pod, T: Pod>(source: &[u8], target: &mut [u8], function: impl Fn(S) -> T) {
    for (target, source) in cast_slice_mut(target).iter_mut().zip(cast_slice(source)) {
        *target = function(*source);
    }
}

fn widen(from: DataType, source: &[u8], _: DataType, target: &mut [u8]) {
    match from {
        ACL_FLOAT16 | ACL_COMPLEX32 => cast_slice::<_, f16>(source).convert_to_f32_slice(cast_slice_mut(target)),
        ACL_BF16 => map(source, target, |bits: u16| u32::from(bits) << 16),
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
        ACL_FLOAT16 | ACL_COMPLEX32 => cast_slice_mut::<_, f16>(target).convert_from_f32_slice(cast_slice(source)),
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
