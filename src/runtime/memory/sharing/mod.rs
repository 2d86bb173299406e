//! What processes share: memory, notifies and events.
//!
//! All of it lies in files that have no name, which another process opens through `/proc/PID/fd`. The kernel lets only
//! the same user do that, and the files go with the last process that holds them.

mod allocations;
mod files;
mod key;
mod physical;
mod share;

pub(super) use allocations::Loans;
pub(super) use files::Files;
pub use key::Key;
pub use share::{Share, Sort};
