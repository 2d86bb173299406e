//! The 64 bits in which the cube unit takes a scale and an offset.

use crate::ops::prelude::*;

pub const PACKED_TYPES: &[DataType] = &[ACL_INT64, ACL_UINT64];

/// The upper 19 bits of a FLOAT.
const SCALE_BITS: u32 = 0xffff_e000;
const OFFSET_SHIFT: u32 = 37;
const IS_SIGNED: u64 = 1 << 46;

/// A scale as the cube unit applies it.
pub fn cut_scale(scale: f32) -> f32 {
    f32::from_bits(scale.to_bits() & SCALE_BITS)
}

/// `scale` has been cut, and `offset` fits 9 bits.
pub fn packed(scale: f32, offset: i64) -> u64 {
    u64::from(scale.to_bits()) | IS_SIGNED | (offset as u64 & 0x1ff) << OFFSET_SHIFT
}

/// The scale and the offset in a packed parameter.
#[inline]
pub fn unpacked(bits: u64) -> (f32, f32) {
    (cut_scale(f32::from_bits(bits as u32)), ((bits << (55 - OFFSET_SHIFT)) as i64 >> 55) as f32)
}

/// Applies a packed scale and offset, which gives an INT8.
#[inline]
pub fn quantised(value: f32, bits: u64) -> f32 {
    let (scale, offset) = unpacked(bits);
    to_int8(value * scale, offset)
}

/// The offset comes after the rounding.
#[inline]
pub fn to_int8(scaled: f32, offset: f32) -> f32 {
    (scaled.round_ties_even() + offset).clamp(-128.0, 127.0)
}
