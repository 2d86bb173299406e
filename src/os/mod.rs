//! Safe wrappers of the system calls that several layers need.

mod threads;

pub use threads::{posix_thread, thread_id, with_signals_blocked};
