//! The threads that may be in the allocator on the library's behalf, without holding its lock.
//!
//! The C library locks its allocator across a fork, but a sanitizer's may not, and the child then inherits it locked.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use super::has_symbol;

static USERS: AtomicUsize = AtomicUsize::new(0);

/// Counts as one for as long as it lives.
pub struct HeapUser(());

impl HeapUser {
    #[inline]
    pub fn enter() -> HeapUser {
        USERS.fetch_add(1, SeqCst);
        HeapUser(())
    }
}

impl Drop for HeapUser {
    #[inline]
    fn drop(&mut self) {
        USERS.fetch_sub(1, SeqCst);
    }
}

/// Whether the program was built with one.
pub fn has_sanitizer() -> bool {
    has_symbol(c"__sanitizer_get_allocated_size")
}

pub fn await_heap_users(patience: Duration) {
    let start = Instant::now();
    while USERS.load(SeqCst) > 0 && start.elapsed() < patience {
        thread::sleep(Duration::from_micros(50));
    }
}
