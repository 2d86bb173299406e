//! Safe wrappers of the system calls that several layers need.

mod signals;
mod threads;
pub mod tsan;

pub use signals::handles_outside_signals;
pub use threads::{is_own_thread, posix_thread, spawn, thread_id};
