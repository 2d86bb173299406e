//! AArch64. Stable Rust has no intrinsics for its prefetches and non-temporal stores.

use std::arch::aarch64::{vget_high_u8, vget_low_u8, vld1q_u8, vld1q_u8_x4};
use std::arch::{asm, is_aarch64_feature_detected};

use super::{Instructions, LANES, Loop};

pub(super) struct Neon;

pub fn is_available() -> bool {
    is_aarch64_feature_detected!("neon")
}

#[inline(never)]
#[target_feature(enable = "neon")]
pub unsafe fn run<L: Loop>(work: L) -> L::Output {
    // SAFETY: the caller's promise.
    unsafe { work.run::<Neon>() }
}

impl Instructions for Neon {
    type Floats = [f32; LANES];

    #[inline(always)]
    fn prefetch(address: *const u8) {
        // SAFETY: the instruction never faults and changes nothing that a program can see.
        unsafe { asm!("prfm pldl1keep, [{}]", in(reg) address.addr(), options(nomem, nostack, preserves_flags)) }
    }

    #[inline(always)]
    unsafe fn stream_16(to: *mut u8, bytes: [u8; 16]) {
        // SAFETY: the caller's promise.
        unsafe {
            let vector = vld1q_u8(bytes.as_ptr());
            asm!(
                "stnp {:d}, {:d}, [{}]",
                in(vreg) vget_low_u8(vector),
                in(vreg) vget_high_u8(vector),
                in(reg) to,
                options(nostack, preserves_flags),
            );
        }
    }

    #[inline(always)]
    unsafe fn stream_line(to: *mut u8, from: *const u8) {
        // SAFETY: the caller's promise.
        unsafe {
            let line = vld1q_u8_x4(from);
            asm!(
                "stnp {0:q}, {1:q}, [{4}]",
                "stnp {2:q}, {3:q}, [{4}, #32]",
                in(vreg) line.0,
                in(vreg) line.1,
                in(vreg) line.2,
                in(vreg) line.3,
                in(reg) to,
                options(nostack, preserves_flags),
            );
        }
    }

    /// Non-temporal stores obey the ordinary barriers here.
    #[inline(always)]
    fn fence() {}
}
