//! Device and pinned memory.
//!
//! A device pointer lies in a range that the host cannot touch, and its bytes live elsewhere. So arithmetic on it
//! works and dereferencing it crashes, as with a card.

mod allocate;
mod arena;
mod copy;
mod mapping;
mod pinned;
mod storage;
mod transfer;
mod virtual_memory;
mod written;

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

pub use copy::{Buffer, Direction};
pub use mapping::check_host_pages;
pub(super) use storage::Region;
pub use transfer::Shape;
pub(super) use transfer::Transfer;
pub use virtual_memory::GRANULARITY;

use super::handles::HandleKind;
use super::leaks::Leaks;
use super::{State, Table};
use crate::base::{Finding, Kind, Role, Site};
use arena::Arena;
use storage::Storage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    Device(usize),
    Pinned,
}

/// One allocation, live or remembered.
struct Block {
    length: usize,
    allocated: Site,
    state: BlockState,
}

enum BlockState {
    /// `charge` is what it takes of its device's capacity.
    Allocated {
        storage: Arc<Storage>,
        pool: Pool,
        charge: usize,
    },
    /// Addresses that physical memory is mapped into, by the start of each mapping.
    Reserved {
        storage: Arc<Storage>,
        mappings: BTreeMap<usize, virtual_memory::Mapped>,
    },
    Freed(Site),
}

pub(super) struct Memory {
    device_arena: Arena,
    pinned_arena: Arena,
    blocks: BTreeMap<usize, Block>,
    /// The starts of the freed blocks that are still remembered, oldest first.
    freed: VecDeque<usize>,
    physical: Table<Arc<virtual_memory::Physical>>,
    physical_file: Option<Arc<mapping::SharedFile>>,
    pub pinned: pinned::PinnedTraffic,
}

impl Default for Memory {
    fn default() -> Memory {
        Memory {
            device_arena: Arena::new(false),
            pinned_arena: Arena::new(true),
            blocks: BTreeMap::new(),
            freed: VecDeque::new(),
            physical: Table::new(HandleKind::PhysicalMemory),
            physical_file: None,
            pinned: Default::default(),
        }
    }
}

impl Memory {
    /// The bytes `offsets` after `address`, which must stay inside the allocation that `address` is in.
    ///
    /// `None` for memory that the library did not allocate.
    pub fn resolve(&self, name: &str, address: usize, offsets: Range<usize>) -> Result<Option<Region>, Finding> {
        let Some((start, block)) = self.block_at(address) else {
            return self.stray_address(name, address).map_or(Ok(None), Err);
        };
        let explain = |kind, message| Finding::new(kind, message).with(Role::Allocation, block.allocated);
        let (offset, length) = (address - start, block.length);
        let needed = offset.saturating_add(offsets.end);
        let extent = address.saturating_add(offsets.start)..address.saturating_add(offsets.end);
        match &block.state {
            BlockState::Freed(freed) => {
                let message = format!("{name} ({address:#x}) is in {length} bytes that {} has freed", freed.function);
                Err(explain(Kind::UseAfterFree, message).with(Role::Free, *freed))
            }
            _ if needed > length => Err(explain(
                Kind::OutOfBounds,
                format!("{name} needs {needed} bytes, counted from the start of its allocation, which has {length}"),
            )),
            BlockState::Allocated { storage, pool, .. } => Ok(Some(Region::new(storage.clone(), extent, *pool))),
            BlockState::Reserved { storage, mappings } => {
                let device = virtual_memory::mapped_device(name, mappings, extent.clone());
                let device = device.map_err(|finding| finding.with(Role::Allocation, block.allocated))?;
                Ok(Some(Region::new(storage.clone(), extent, Pool::Device(device))))
            }
        }
    }

    fn block_at(&self, address: usize) -> Option<(usize, &Block)> {
        let (&start, block) = self.blocks.range(..=address).next_back()?;
        (address - start < block.length).then_some((start, block))
    }

    /// Explains an address that is in the library's ranges but in no known block.
    fn stray_address(&self, name: &str, address: usize) -> Option<Finding> {
        let chunk = self.device_arena.chunk_at(address).or_else(|| self.pinned_arena.chunk_at(address))?;
        let before = self.blocks.range(chunk.start()..=address).next_back();
        let after = self.blocks.range(address..chunk.end()).next();
        let distance =
            |&(&start, block): &(&usize, &Block)| start.abs_diff(address).min(address.abs_diff(start + block.length));
        let nearest = before.into_iter().chain(after).min_by_key(distance);
        Some(match nearest.filter(|nearest| !chunk.has_forgotten_blocks || distance(nearest) < arena::GAP / 2) {
            Some((&start, block)) => {
                let (offset, length) = (address as i128 - start as i128, block.length);
                let message = format!("{name} ({address:#x}) is at offset {offset} of an allocation of {length} bytes");
                Finding::new(Kind::OutOfBounds, message).with(Role::Allocation, block.allocated)
            }
            None => Finding::new(Kind::UseAfterFree, format!("{name} ({address:#x}) is in memory freed long ago")),
        })
    }

    pub fn list_leaks(&self, leaks: &mut Leaks) {
        for block in self.blocks.values() {
            let what = match block.state {
                BlockState::Allocated { pool: Pool::Device(_), .. } => "device memory",
                BlockState::Allocated { pool: Pool::Pinned, .. } => "pinned memory",
                BlockState::Reserved { .. } => "an address range",
                BlockState::Freed(_) => continue,
            };
            leaks.add(block.allocated, what, block.length);
        }
        self.physical
            .iter()
            .for_each(|(_, physical, created)| leaks.add(created, "physical memory", physical.length()));
    }
}

impl State {
    /// The mistake of treating `address` as host memory, if it is a device address.
    pub fn device_memory_on_host(&self, name: &str, address: usize) -> Option<Finding> {
        self.memory.device_arena.chunk_at(address)?;
        let message = |place| format!("{name} is {address:#x}, {place}; the host cannot read or write device memory");
        Some(match self.memory.block_at(address) {
            Some((start, block)) => {
                let place = format!("byte {} of {} bytes of device memory", address - start, block.length);
                Finding::new(Kind::DeviceMemoryOnHost, message(place)).with(Role::Allocation, block.allocated)
            }
            None => Finding::new(Kind::DeviceMemoryOnHost, message("a device address".to_owned())),
        })
    }
}
