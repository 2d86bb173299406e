//! Loops without branches, which the compiler turns into NEON or SSE2.

use std::array::from_fn;

use half::f16;
use half::slice::HalfFloatSliceExt;

use super::{Floats, LANES};

/// Rounds away `count` bits of the mantissa; a tie goes away from zero.
#[inline(always)]
pub fn without_low_bits(value: f32, count: u32) -> f32 {
    let rounded = value.to_bits().wrapping_add(1 << (count - 1)) >> count << count;
    if value.is_nan() { value } else { f32::from_bits(rounded) }
}

#[inline(always)]
pub fn widen_f16(bits: u16) -> f32 {
    const REBIAS: u32 = (127 - 15) << 23;
    let (sign, magnitude) = (u32::from(bits & 0x8000) << 16, u32::from(bits & 0x7fff));
    let subnormal = (magnitude as f32 / (1 << 24) as f32).to_bits();
    let normal = (magnitude << 13) + if magnitude >= 0x7c00 { 2 * REBIAS } else { REBIAS };
    f32::from_bits(sign | if magnitude < 0x400 { subnormal } else { normal })
}

/// # Safety
/// The elements are readable.
#[inline(always)]
unsafe fn read<T>(from: *const u8) -> [T; LANES] {
    // SAFETY: the caller's promise.
    unsafe { from.cast::<[T; LANES]>().read_unaligned() }
}

impl Floats for [f32; LANES] {
    methods! {
        fn splat(value: f32) -> Self = [value; LANES];
        fn splat_f16(bits: u16) -> Self = [widen_f16(bits); LANES];

        fn load_f32(from: *const u8) -> Self = read(from);
        fn load_f16(from: *const u8) -> Self = read(from).map(widen_f16);
        fn load_bf16(from: *const u8) -> Self = read(from).map(|bits: u16| f32::from_bits(u32::from(bits) << 16));
        fn load_i8(from: *const u8) -> Self = read::<i8>(from).map(f32::from);
        fn load_i4(from: *const u8) -> Self = {
            let words = from.cast::<[u32; 2]>().read_unaligned();
            from_fn(|lane| ((words[lane / 8] << (28 - lane % 8 * 4)) as i32 >> 28) as f32)
        };
        fn store(self: Self, to: *mut f32) -> () = to.cast::<Self>().write_unaligned(self);
        fn store_f16(self: Self, to: *mut u8) -> () = {
            let mut halves = [f16::ZERO; LANES];
            halves.convert_from_f32_slice(&self);
            to.cast::<[f16; LANES]>().write_unaligned(halves)
        };

        fn times(self: Self, other: Self) -> Self = from_fn(|lane| self[lane] * other[lane]);
        fn times_plus(self: Self, factor: Self, addend: Self) -> Self =
            from_fn(|lane| self[lane].mul_add(factor[lane], addend[lane]));
        fn sum(self: Self) -> f32 = {
            let eight: [f32; 8] = from_fn(|lane| self[lane] + self[lane + 8]);
            let four: [f32; 4] = from_fn(|lane| eight[lane] + eight[lane + 4]);
            (four[0] + four[2]) + (four[1] + four[3])
        };

        fn interleave(self: Self, other: Self) -> [Self; 2] =
            from_fn(|half| from_fn(|lane| [self, other][lane % 2][half * LANES / 2 + lane / 2]));

        fn rounded_to_f16(self: Self) -> Self = self.map(|value| f16::from_f32(value).to_f32());
        fn without_low_bits(self: Self, count: u32) -> Self = self.map(|value| without_low_bits(value, count));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_float16_widens_exactly() {
        for bits in 0..=u16::MAX {
            let (ours, theirs) = (widen_f16(bits), f16::from_bits(bits).to_f32());
            assert!(ours.to_bits() == theirs.to_bits() || ours.is_nan() && theirs.is_nan(), "{bits:#x}");
        }
    }
}
