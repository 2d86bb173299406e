//! Loads sixteen elements of a line at once, and compiles a loop for each stored type and instruction set.

use std::marker::PhantomData;

use super::lines::{Grid, Lines, Rounding, Scaling};
use crate::base::DataType::*;
use crate::kernels::cpu::{Cpu, Floats, Instructions, LANES, Loop};

/// A type of element that can be loaded as a vector.
pub trait Stored {
    const BITS: usize;
    const IS_QUANTISED: bool = Self::BITS <= 8;

    /// # Safety
    /// As for the methods of [`Floats`].
    unsafe fn load<V: Floats>(from: *const u8) -> V;
}

macro_rules! stored {
    ($($name:ident: $bits:literal, $load:ident;)*) => {$(
        struct $name;

        impl Stored for $name {
            const BITS: usize = $bits;

            #[inline(always)]
            unsafe fn load<V: Floats>(from: *const u8) -> V {
                // SAFETY: the caller's promise.
                unsafe { V::$load(from) }
            }
        }
    )*};
}

stored! {
    Float: 32, load_f32;
    Float16: 16, load_f16;
    Bfloat16: 16, load_bf16;
    Int8: 8, load_i8;
    Int4: 4, load_i4;
}

/// A loop over some lines. `run` and all that it calls with vectors must be `#[inline(always)]`.
pub trait OverLines {
    /// # Safety
    /// The CPU has the instructions, `lines` has vectors of `S`, and what the implementing type states holds.
    unsafe fn run<I: Instructions, S: Stored>(self, lines: &Lines);
}

/// # Safety
/// What the type of `work` states holds.
pub unsafe fn run(cpu: Cpu, lines: &Lines, work: impl OverLines) {
    struct Typed<'a, W, S>(W, Lines<'a>, PhantomData<S>);

    impl<W: OverLines, S: Stored> Loop for Typed<'_, W, S> {
        type Output = ();

        #[inline(always)]
        unsafe fn run<I: Instructions>(self) {
            // SAFETY: the caller's promise, and the checks below.
            unsafe { self.0.run::<I, S>(&self.1) }
        }
    }

    assert!(lines.has_vectors());
    // SAFETY: the caller's promise, and each arm names the type of the elements.
    unsafe {
        match lines.grid.dtype {
            ACL_FLOAT => cpu.run(Typed(work, *lines, PhantomData::<Float>)),
            ACL_FLOAT16 => cpu.run(Typed(work, *lines, PhantomData::<Float16>)),
            ACL_BF16 => cpu.run(Typed(work, *lines, PhantomData::<Bfloat16>)),
            ACL_INT8 => cpu.run(Typed(work, *lines, PhantomData::<Int8>)),
            _ => cpu.run(Typed(work, *lines, PhantomData::<Int4>)),
        }
    }
}

/// A scale, and the offset times that.
pub type Factors<V> = [V; 2];

/// # Safety
/// For each method: as for [`OverLines::run`], and the arguments name elements that exist.
impl Lines<'_> {
    /// How many lines share their [`Factors`], and how many elements of a line: a run.
    #[inline(always)]
    pub(super) fn sharing<S: Stored>(&self) -> [usize; 2] {
        match &self.scaling {
            Some(Scaling { group: [lines, width], .. }) if S::IS_QUANTISED => [*lines, LANES.max(*width)],
            _ => [1 << 62; 2],
        }
    }

    /// The first scale and the stride of a line, if they [are plain](Scaling::is_plain).
    #[inline(always)]
    pub(super) fn plain_scales<S: Stored>(&self) -> Option<(*const u16, usize)> {
        let Scaling { scale, .. } = self.scaling.filter(|scaling| S::IS_QUANTISED && scaling.is_plain())?;
        Some((scale.first.cast(), scale.line_stride))
    }

    /// Those of one run in one group of lines.
    #[inline(always)]
    pub(super) unsafe fn factors<V: Floats, S: Stored>(&self, group: usize, run: usize) -> Factors<V> {
        // SAFETY: the caller's promise.
        unsafe {
            let zero = V::splat(0.0);
            let Some(scaling) = self.scaling.as_ref().filter(|_| S::IS_QUANTISED) else {
                return [zero; 2];
            };
            let is_shared = scaling.group[1] > 1;
            let scale: V = load_factors(&scaling.scale, group, run, is_shared);
            match &scaling.offset {
                Some(offset) => [scale, scale.times(load_factors(offset, group, run, is_shared))],
                None => [scale, zero],
            }
        }
    }

    /// Where the elements at an offset from [`Lines::line`] and [`Lines::along`] are. Any offset is allowed.
    #[inline(always)]
    pub(super) fn address<S: Stored>(&self, offset: usize) -> *const u8 {
        self.grid.first.wrapping_add(if S::BITS < 8 { offset / 2 } else { offset * (S::BITS / 8) })
    }

    /// What the elements at an address stand for.
    #[inline(always)]
    pub(super) unsafe fn vector<V: Floats, S: Stored>(&self, address: *const u8, [scale, offset]: Factors<V>) -> V {
        // SAFETY: the caller's promise.
        unsafe {
            let stored: V = S::load(address);
            match self.rounding {
                _ if S::IS_QUANTISED => stored.times_plus(scale, offset),
                Rounding::Exact => stored,
                Rounding::Float16 => stored.rounded_to_f16(),
                Rounding::Mantissa(bits) => stored.without_low_bits(Rounding::FULL_MANTISSA - bits),
            }
        }
    }
}

/// # Safety
/// As for [`Lines::factors`].
#[inline(always)]
unsafe fn load_factors<V: Floats>(grid: &Grid, group: usize, run: usize, is_shared: bool) -> V {
    let offset = group * grid.line_stride + run * if is_shared { grid.step } else { grid.step * LANES };
    // SAFETY: the caller's promise; `has_vectors` has checked the type, and that factors which differ are adjacent.
    unsafe {
        let (narrow, wide) =
            (grid.first.cast::<u16>().wrapping_add(offset), grid.first.cast::<f32>().wrapping_add(offset));
        match (grid.dtype, is_shared || grid.step == 0) {
            (ACL_FLOAT16, true) => V::splat_f16(narrow.read_unaligned()),
            (ACL_FLOAT16, false) => V::load_f16(narrow.cast()),
            (ACL_BF16, true) => V::splat(f32::from_bits(u32::from(narrow.read_unaligned()) << 16)),
            (ACL_BF16, false) => V::load_bf16(narrow.cast()),
            (_, true) => V::splat(wide.read_unaligned()),
            (_, false) => V::load_f32(wide.cast()),
        }
    }
}
