//! x86-64 with 32-byte vectors.

use std::arch::x86_64::*;

use super::{Instructions, Loop};

pub struct Avx2;

pub fn is_available() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") && is_x86_feature_detected!("f16c")
}

#[target_feature(enable = "avx2,fma,f16c")]
pub unsafe fn run<L: Loop>(work: L) -> L::Output {
    // SAFETY: the caller's promise.
    unsafe { work.run::<Avx2>() }
}

impl Instructions for Avx2 {
    type Floats = [__m256; 2];

    #[inline(always)]
    fn prefetch(address: *const u8) {
        // SAFETY: every x86-64 has the instruction, which never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }

    #[inline(always)]
    unsafe fn stream_16(to: *mut u8, bytes: [u8; 16]) {
        // SAFETY: the caller's promise.
        unsafe { _mm_stream_si128(to.cast(), std::mem::transmute::<[u8; 16], __m128i>(bytes)) }
    }

    #[inline(always)]
    unsafe fn stream_line(to: *mut u8, from: *const u8) {
        // SAFETY: the caller's promise.
        unsafe {
            let (low, high) = (_mm256_loadu_si256(from.cast()), _mm256_loadu_si256(from.add(32).cast()));
            _mm256_stream_si256(to.cast(), low);
            _mm256_stream_si256(to.add(32).cast(), high);
        }
    }

    #[inline(always)]
    fn fence() {
        // SAFETY: every x86-64 has the instruction.
        unsafe { _mm_sfence() }
    }
}
