//! x86-64 with vectors as long as a cache line, and 64-bit multiplication to resolve indices with.

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::{Instructions, Loop};

struct Avx512;

pub fn is_available() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
}

#[target_feature(enable = "avx512f,avx512dq,avx512bw,avx512vl")]
pub unsafe fn run<L: Loop>(work: L) -> L::Output {
    // SAFETY: the caller's promise.
    unsafe { work.run::<Avx512>() }
}

impl Instructions for Avx512 {
    type Floats = __m512;
    const HAS_WIDE_REGISTERS: bool = true;

    #[inline(always)]
    fn prefetch(address: *const u8) {
        Avx2::prefetch(address);
    }

    #[inline(always)]
    unsafe fn stream_16(to: *mut u8, bytes: [u8; 16]) {
        // SAFETY: the caller's promise.
        unsafe { Avx2::stream_16(to, bytes) }
    }

    #[inline(always)]
    unsafe fn stream_line(to: *mut u8, from: *const u8) {
        // SAFETY: the caller's promise.
        unsafe { _mm512_stream_si512(to.cast(), _mm512_loadu_si512(from.cast())) }
    }

    #[inline(always)]
    fn fence() {
        Avx2::fence();
    }
}
