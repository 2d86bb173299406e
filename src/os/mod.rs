//! Safe wrappers of the system calls that several layers need.

mod files;
mod heap_users;
mod processes;
mod signals;
mod sockets;
mod symbols;
mod threads;
pub mod tsan;

pub use files::{check_file_size, map_for_good, map_shared_words, with_spare_descriptors};
pub use heap_users::{HeapUser, await_heap_users, has_sanitizer};
pub use processes::{is_alive, uptime_at};
pub use signals::handles_outside_signals;
pub use sockets::{Unforked, close_unforked, stop_listening, user_id};
pub use symbols::{find_symbol, has_symbol};
pub use threads::{is_own_thread, is_thread_named, linger_until, posix_thread, spawn, thread_id};
