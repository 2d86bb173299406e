//! Starting the library's threads, and telling them from the program's.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Builder, JoinHandle};
use std::time::{Duration, Instant};

use super::signals::with_signals_blocked;
use super::tsan;

/// A name would not do, since a thread that a host function starts inherits it.
static OWN_THREADS: Mutex<Vec<i32>> = Mutex::new(Vec::new());
/// How many have been asked for and are still setting themselves up.
static STARTING: AtomicUsize = AtomicUsize::new(0);

pub fn thread_id() -> i32 {
    // SAFETY: gettid takes no argument and cannot fail.
    unsafe { libc::syscall(libc::SYS_gettid) as i32 }
}

pub fn posix_thread() -> u64 {
    // SAFETY: pthread_self takes no argument and cannot fail.
    unsafe { libc::pthread_self() }
}

fn with_own_threads<T>(change: impl FnOnce(&mut Vec<i32>) -> T) -> T {
    change(&mut OWN_THREADS.lock().unwrap_or_else(PoisonError::into_inner))
}

pub fn is_own_thread(thread: i32) -> bool {
    with_own_threads(|threads| threads.contains(&thread))
}

pub fn spawn(builder: Builder, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    let registered = || {
        let (_hidden, thread) = (tsan::hide(), thread_id());
        with_own_threads(|threads| threads.push(thread));
        STARTING.fetch_sub(1, SeqCst);
        work();
        with_own_threads(|threads| threads.retain(|&other| other != thread));
    };
    STARTING.fetch_add(1, SeqCst);
    with_signals_blocked(|| builder.spawn(registered)).inspect_err(|_| _ = STARTING.fetch_sub(1, SeqCst))
}

/// A new thread fills its allocator's caches. Under a sanitizer, a child that is forked meanwhile inherits that
/// allocator locked.
pub fn await_starting_threads(patience: Duration) {
    let start = Instant::now();
    while STARTING.load(SeqCst) > 0 && start.elapsed() < patience {
        thread::sleep(Duration::from_micros(50));
    }
}

/// Looks out for a condition for about as long as it takes to fall asleep and be woken, and says whether it came true.
/// It gives way to any other thread that wants the core.
pub fn linger_until(condition: impl Fn() -> bool) -> bool {
    let mut start = None;
    while !condition() {
        if start.get_or_insert_with(Instant::now).elapsed() > Duration::from_micros(100) {
            return false;
        }
        thread::yield_now();
    }
    true
}

/// Whether the calling thread's name starts with `prefix`.
pub fn is_thread_named(prefix: &str) -> bool {
    let mut name = [0u8; 16];
    // SAFETY: the kernel writes at most 16 bytes.
    unsafe { libc::prctl(libc::PR_GET_NAME, name.as_mut_ptr()) };
    name.starts_with(prefix.as_bytes())
}
