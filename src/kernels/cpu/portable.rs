//! Plain loads and stores, for any CPU.

use super::{Instructions, LANES, LINE, Loop};

struct Portable;

#[inline(never)]
pub unsafe fn run<L: Loop>(work: L) -> L::Output {
    // SAFETY: every CPU has these instructions; the rest is the caller's promise.
    unsafe { work.run::<Portable>() }
}

impl Instructions for Portable {
    type Floats = [f32; LANES];

    #[inline(always)]
    fn prefetch(_address: *const u8) {}

    #[inline(always)]
    unsafe fn stream_16(to: *mut u8, bytes: [u8; 16]) {
        debug_assert!(to.addr().is_multiple_of(16));
        // SAFETY: the caller's promise.
        unsafe { to.cast::<[u8; 16]>().write(bytes) }
    }

    #[inline(always)]
    unsafe fn stream_line(to: *mut u8, from: *const u8) {
        debug_assert!(to.addr().is_multiple_of(LINE));
        // SAFETY: the caller's promise.
        unsafe { to.copy_from_nonoverlapping(from, LINE) }
    }

    #[inline(always)]
    fn fence() {}
}
