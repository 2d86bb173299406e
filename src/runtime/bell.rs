//! A condition variable with a lock of its own, so that a woken thread takes the runtime's like any other.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use crate::base::lock;

#[derive(Default)]
pub(super) struct Bell {
    rings: AtomicU64,
    sleepers: AtomicUsize,
    bed: Mutex<()>,
    call: Condvar,
}

impl Bell {
    pub fn rings(&self) -> u64 {
        self.rings.load(SeqCst)
    }

    pub fn ring(&self) {
        self.rings.fetch_add(1, SeqCst);
        if self.sleepers.load(SeqCst) > 0 {
            drop(lock(&self.bed));
            self.call.notify_all();
        }
    }

    /// Returns once it has rung more often than `heard`, or after `limit`.
    pub fn sleep(&self, heard: u64, limit: Option<Duration>) {
        self.sleepers.fetch_add(1, SeqCst);
        let (bed, is_silent) = (lock(&self.bed), |_: &mut ()| self.rings() == heard);
        match limit {
            None => drop(self.call.wait_while(bed, is_silent)),
            Some(limit) => drop(self.call.wait_timeout_while(bed, limit, is_silent)),
        }
        self.sleepers.fetch_sub(1, SeqCst);
    }
}
