//! Device and pinned memory.
//!
//! A device pointer lies in a range that the host cannot touch, and its bytes live elsewhere. So arithmetic on it
//! works and dereferencing it crashes, as with a card.

mod accesses;
mod allocate;
mod arena;
mod blocks;
mod borrowed;
mod bytes;
mod copy;
mod detached;
mod grants;
mod ledger;
mod lookup;
mod mapping;
mod marks;
mod physical;
mod pinned;
mod pools;
mod region;
mod registered;
mod sharing;
mod storage;
mod transfer;
mod virtual_memory;
mod written;
mod zeroed;

pub(super) use blocks::Memory;
pub(super) use bytes::{copy_bytes, read_bytes, write_bytes};
pub(super) use copy::Transfers;
pub use copy::{Buffer, Direction};
pub(super) use detached::{Detached, DetachedTransfer};
pub use grants::Grantee;
pub use mapping::check_host_pages;
pub(super) use pinned::Visit;
pub(super) use region::{Copied, Pool, Region};
pub(super) use sharing::Share;
pub use sharing::{Key, Sort};
pub use transfer::Shape;
pub(super) use transfer::Transfer;
pub use virtual_memory::{GIANT_PAGE, GRANULARITY};
