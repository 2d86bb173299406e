//! One matrix as it lies in memory: lines, which are its rows or its columns, each whole or cut into tiles.

use std::marker::PhantomData;

use half::{bf16, f16};

use crate::base::DataType::{self, *};
use crate::base::Element;
use crate::kernels::blocks::convert_element;
use crate::kernels::cpu::{LANES, without_low_bits};
use crate::kernels::number::read_element;

/// What happens to a factor before it is multiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Exact,
    Float16,
    /// HF32: a FLOAT with this many bits of mantissa. A tie goes away from zero.
    Mantissa(u32),
}

impl Rounding {
    pub(super) const FULL_MANTISSA: u32 = f32::MANTISSA_DIGITS - 1;

    #[inline]
    pub fn apply(self, value: f32) -> f32 {
        match self {
            Rounding::Exact => value,
            Rounding::Float16 => f16::from_f32(value).to_f32(),
            Rounding::Mantissa(bits) => without_low_bits(value, Rounding::FULL_MANTISSA - bits),
        }
    }
}

/// Elements of any alignment. Strides and offsets count elements.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    pub first: *const u8,
    pub dtype: DataType,
    pub line_stride: usize,
    pub step: usize,
    pub memory: PhantomData<&'a [u8]>,
}

// SAFETY: it is only read through, and nothing writes its elements while it lives.
unsafe impl Send for Grid<'_> {}
// SAFETY: as above.
unsafe impl Sync for Grid<'_> {}

impl Grid<'_> {
    /// # Safety
    /// It has an element at `offset`.
    #[inline]
    unsafe fn value(&self, offset: usize) -> f32 {
        let Grid { first, dtype, .. } = *self;
        // SAFETY: the caller's promise.
        unsafe {
            match dtype {
                ACL_FLOAT => first.cast::<f32>().add(offset).read_unaligned(),
                ACL_FLOAT16 => first.cast::<f16>().add(offset).read_unaligned().to_f32(),
                ACL_BF16 => first.cast::<bf16>().add(offset).read_unaligned().to_f32(),
                ACL_INT8 => first.cast::<i8>().add(offset).read().into(),
                _ => {
                    let (mut bytes, bit) = ([0; 16], offset * dtype.bits());
                    first.add(bit / 8).copy_to(bytes.as_mut_ptr(), dtype.size());
                    if dtype.is_packed() {
                        bytes[0] = bytes[0] >> (bit % 8) & 0xf;
                    }
                    read_element(convert_element(Element { dtype, bytes }, ACL_FLOAT))
                }
            }
        }
    }
}

/// A quantised element stands for `(element + offset) * scale`.
#[derive(Clone, Copy)]
pub(super) struct Scaling<'a> {
    pub scale: Grid<'a>,
    pub offset: Option<Grid<'a>>,
    /// How many lines share these, and how many elements of a line.
    pub group: [usize; 2],
}

impl Scaling<'_> {
    /// The commonest case: a FLOAT16 for each run of a line, side by side, and no offset.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.scale.dtype == ACL_FLOAT16 && self.scale.step == 1 && self.offset.is_none() && self.group[1] > 1
    }
}

#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    pub grid: Grid<'a>,
    /// The offset of its own first element.
    pub start: usize,
    pub count: usize,
    pub length: usize,
    /// A line goes on `tile_stride` further after each `1 << tile_shift` elements.
    pub tile_shift: u32,
    pub tile_stride: usize,
    pub rounding: Rounding,
    pub scaling: Option<Scaling<'a>>,
}

impl Lines<'_> {
    /// The offset of a line's first element.
    #[inline(always)]
    pub fn line(&self, line: usize) -> usize {
        self.start + line * self.grid.line_stride
    }

    /// The distance from there to element `at`.
    #[inline(always)]
    pub fn along(&self, at: usize) -> usize {
        (at >> self.tile_shift) * self.tile_stride + (at & ((1 << self.tile_shift) - 1)) * self.grid.step
    }

    pub fn is_tiled(&self) -> bool {
        self.tile_stride != 0
    }

    /// Whether [`LANES`] elements of a line, from a multiple of that on, can be loaded at once.
    pub fn has_vectors(&self) -> bool {
        let is_float = |dtype| matches!(dtype, ACL_FLOAT | ACL_FLOAT16 | ACL_BF16);
        let is_loadable = match self.scaling {
            None => is_float(self.grid.dtype),
            Some(Scaling { scale, offset, group: [_, width] }) => {
                let is_shared = width.is_multiple_of(LANES);
                let fits = |grid: Grid| is_float(grid.dtype) && (is_shared || width == 1 && grid.step <= 1);
                let is_on_bytes = (self.start | self.grid.line_stride | self.tile_stride).is_multiple_of(2);
                let is_integer = self.grid.dtype == ACL_INT8 || self.grid.dtype == ACL_INT4 && is_on_bytes;
                is_integer && fits(scale) && offset.is_none_or(fits) && self.rounding == Rounding::Exact
            }
        };
        is_loadable && self.grid.step == 1 && self.tile_shift >= LANES.ilog2()
    }

    /// Reads elements of a line from `first` on, one at a time.
    #[inline(never)]
    pub fn gather(&self, line: usize, first: usize, values: &mut [f32]) {
        assert!(line < self.count && first + values.len() <= self.length);
        for (at, value) in (first..).zip(values) {
            // SAFETY: the element exists, and so its group has a scale and an offset.
            unsafe {
                *value = self.grid.value(self.line(line) + self.along(at));
                if let Some(Scaling { scale, offset, group }) = &self.scaling {
                    let of = |grid: &Grid| grid.value(line / group[0] * grid.line_stride + at / group[1] * grid.step);
                    *value = value.mul_add(of(scale), offset.map_or(0.0, |offset| of(&offset) * of(scale)));
                }
            }
            *value = self.rounding.apply(*value);
        }
    }
}
