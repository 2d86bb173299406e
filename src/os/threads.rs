//! Starting the library's threads, and telling them from the program's.

use std::io;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Builder, JoinHandle};
use std::time::{Duration, Instant};

use super::heap_users::HeapUser;
use super::signals::with_signals_blocked;
use super::tsan;

/// A name would not do, since a thread that a host function starts inherits it.
static OWN_THREADS: Mutex<Vec<i32>> = Mutex::new(Vec::new());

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
    let starting = HeapUser::enter();
    let registered = move || {
        let (_hidden, thread) = (tsan::hide(), thread_id());
        with_own_threads(|threads| threads.push(thread));
        drop(starting);
        work();
        with_own_threads(|threads| threads.retain(|&other| other != thread));
    };
    with_signals_blocked(|| builder.spawn(registered))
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
