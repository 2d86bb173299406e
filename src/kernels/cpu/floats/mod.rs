//! Sixteen FLOATs in registers. Every instruction set gives the same bits.

/// Implements methods of [`Floats`], one expression each.
macro_rules! methods {
    ($(fn $name:ident($($parameter:ident: $type:ty),*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        unsafe fn $name($($parameter: $type),*) -> $output {
            // SAFETY: the caller promises the instructions, and that a pointer leads to sixteen elements.
            unsafe { $body }
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

pub use portable::{widen_f16, without_low_bits};

pub const LANES: usize = 16;

/// # Safety
/// Each method needs the instructions of the implementing type, and a pointer to sixteen elements, of any alignment.
pub trait Floats: Copy {
    unsafe fn splat(value: f32) -> Self;
    unsafe fn splat_f16(bits: u16) -> Self;

    unsafe fn load_f32(from: *const u8) -> Self;
    unsafe fn load_f16(from: *const u8) -> Self;
    unsafe fn load_bf16(from: *const u8) -> Self;
    unsafe fn load_i8(from: *const u8) -> Self;
    /// Signed, with the low half of each byte first.
    unsafe fn load_i4(from: *const u8) -> Self;
    unsafe fn store(self, to: *mut f32);
    unsafe fn store_f16(self, to: *mut u8);

    unsafe fn times(self, other: Self) -> Self;
    /// `self * factor + addend`, rounded once.
    unsafe fn times_plus(self, factor: Self, addend: Self) -> Self;
    /// Adds the upper half to the lower until one value is left.
    unsafe fn sum(self) -> f32;

    /// The lanes of both by turns, starting with the first of `self`.
    unsafe fn interleave(self, other: Self) -> [Self; 2];

    unsafe fn rounded_to_f16(self) -> Self;
    /// See [`without_low_bits`].
    unsafe fn without_low_bits(self, count: u32) -> Self;
}
