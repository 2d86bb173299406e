//! Seeded contents of a buffer, simple enough for a C program to make again in a few lines.

use super::number::{Number, encode};
use crate::dtype::{Class, Dtype};

/// Each lane is drawn from one of two runs of consecutive bit patterns.
#[derive(Debug, Clone, Copy)]
pub struct Fill {
    pub seed: u64,
    /// Bytes per lane.
    pub width: usize,
    /// The first pattern of each run and how many follow in all, where 0 stands for 2^64.
    pub runs: [(u64, u64); 2],
}

/// How much smaller than its largest value the smallest of a floating-point range that reaches zero is.
const DYNAMIC_RANGE: f64 = 256.0;

/// SplitMix64's output function. `program.c` has its twin.
pub fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

impl Fill {
    /// Any bits at all, NaN payloads included.
    pub fn bits(dtype: Dtype, seed: u64) -> Option<Fill> {
        let count = if dtype.class == Class::Bool { 2 } else { 0 };
        Some(Fill { seed, width: dtype.lane().size()?, runs: [(0, count); 2] })
    }

    /// Values from `low` to `high`, both included, as far as `dtype` has them.
    pub fn between(dtype: Dtype, [low, high]: [Number; 2], seed: u64) -> Option<Fill> {
        let runs = if dtype.is_integer() {
            let (least, most) = dtype.bounds();
            let (low, high) = (low.integer?.clamp(least, most), high.integer?.clamp(least, most));
            [(low as u64, (high - low + 1) as u64); 2]
        } else {
            // Patterns sort by magnitude, so a run has one sign and starts at the end nearer to zero.
            let run = |near: f64, far: f64| {
                let near = if near == 0.0 { far / DYNAMIC_RANGE } else { near };
                let (first, last) = (encode(dtype.lane(), near)?, encode(dtype.lane(), far)?);
                Some((first, last - first + 1))
            };
            match (low.parts[0], high.parts[0]) {
                (low, high) if low >= 0.0 => [run(low, high)?; 2],
                (low, high) if high <= 0.0 => [run(high, low)?; 2],
                (low, high) => [run(0.0, low)?, run(0.0, high)?],
            }
        };
        Some(Fill { seed, width: dtype.lane().size()?, runs })
    }

    pub fn bytes(&self, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        for (lane, counter) in bytes.chunks_exact_mut(self.width).zip(0..) {
            let random = mix(self.seed.wrapping_add(counter));
            let (first, count) = self.runs[(random >> 63) as usize];
            let bits = first.wrapping_add(random.checked_rem(count).unwrap_or(random));
            lane.copy_from_slice(&bits.to_le_bytes()[..self.width]);
        }
        bytes
    }
}
