//! Prefetching in address order.

use crate::kernels::cpu::{Instructions, LINE};

/// Prefetches a stretch of memory in order, in step with the slices that are copied.
#[derive(Clone, Copy)]
pub struct Sweep {
    next: *const u8,
    /// Bytes that are due but not yet fetched, and the bytes due for each slice, both in 256ths.
    due: usize,
    rate: usize,
}

impl Sweep {
    pub const IDLE: Sweep = Sweep { next: std::ptr::null(), due: 0, rate: 0 };

    /// Covers `bytes` bytes for every `slices` slices.
    pub fn new(start: *const u8, bytes: usize, slices: usize) -> Sweep {
        Sweep { next: start, due: 0, rate: (bytes << 8).div_ceil(slices) }
    }

    #[inline(always)]
    pub fn advance<I: Instructions>(&mut self, slices: usize) {
        self.due += self.rate * slices;
        while self.due >= LINE << 8 {
            I::prefetch(self.next);
            self.next = self.next.wrapping_add(LINE);
            self.due -= LINE << 8;
        }
    }
}
