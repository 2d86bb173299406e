//! What lies at an address.

use std::ops::Range;

use super::arena::GAP;
use super::blocks::{Block, BlockState, Memory, Space};
use super::region::{Pool, Region};
use crate::base::status::ACL_ERROR_RT_PARAM_INVALID;
use crate::base::{Error, Finding, Kind, Result, Role};
use crate::runtime::State;

impl Memory {
    /// The bytes `offsets` after `address`, which must stay inside the allocation that `address` is in, with its padding.
    ///
    /// `None` for memory that the library did not allocate, and the program has not registered.
    pub fn resolve(&self, name: &str, address: usize, offsets: Range<usize>) -> Result<Option<Region>, Finding> {
        let Some((start, block)) = self.block_at(address) else {
            self.stray_address(name, address).map_or(Ok(()), Err)?;
            let addresses = address.saturating_add(offsets.start)..address.saturating_add(offsets.end);
            return self.resolve_registered(name, addresses);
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
            _ if needed > block.padded_length => Err(explain(
                Kind::OutOfBounds,
                format!("{name} needs {needed} bytes, counted from the start of its allocation, which has {length}"),
            )),
            BlockState::Allocated(storage, pool) => {
                Ok(Some(Region::new(storage.clone(), extent, *pool, Box::default())))
            }
            BlockState::Borrowed(storage, pool) => {
                storage.check_still_lent(name, &extent)?;
                Ok(Some(Region::new(storage.clone(), extent, *pool, Box::default())))
            }
            BlockState::Reserved(storage, placements) => {
                let placements = placements.covering(name, extent.clone());
                let placements = placements.map_err(|finding| finding.with(Role::Allocation, block.allocated))?;
                Ok(Some(Region::new(storage.clone(), extent, Pool::Device(placements[0].pages.device), placements)))
            }
        }
    }

    /// [`Memory::resolve`] for what nearly every operand is: inside a live `aclrtMalloc` of `device`. It builds no finding,
    /// and so returns in registers.
    #[inline(always)]
    pub fn resolve_usual(&self, address: usize, offsets: Range<usize>, device: usize) -> Option<Region> {
        let (start, block) = self.block_at(address)?;
        let BlockState::Allocated(storage, pool) = &block.state else { return None };
        let is_usual = *pool == Pool::Device(device) && offsets.end <= block.padded_length - (address - start);
        is_usual.then(|| {
            Region::new(storage.clone(), address + offsets.start..address + offsets.end, *pool, Box::default())
        })
    }

    /// Explains an address that is in the library's ranges but in no known block.
    fn stray_address(&self, name: &str, address: usize) -> Option<Finding> {
        let chunk = self.chunk_at(address)?;
        let before = self.blocks.range(chunk.start()..=address).next_back();
        let after = self.blocks.range(address..chunk.end()).next();
        let distance =
            |&(&start, block): &(&usize, &Block)| start.abs_diff(address).min(address.abs_diff(start + block.length));
        let nearest = before.into_iter().chain(after).min_by_key(distance);
        Some(match nearest.filter(|nearest| !chunk.has_forgotten_blocks || distance(nearest) < GAP / 2) {
            Some((&start, block)) => {
                let (offset, length) = (address as i128 - start as i128, block.length);
                let message = format!("{name} ({address:#x}) is at offset {offset} of an allocation of {length} bytes");
                Finding::new(Kind::OutOfBounds, message).with(Role::Allocation, block.allocated)
            }
            None => Finding::new(Kind::UseAfterFree, format!("{name} ({address:#x}) is in memory freed long ago")),
        })
    }

    /// The part of `addresses` that lies in the first allocation that they touch, without its padding. `None` if they
    /// start in a reservation, since a card faults where nothing is mapped.
    pub fn inside(&self, addresses: Range<usize>) -> Option<Range<usize>> {
        match self.block_at(addresses.start).or_else(|| {
            let chunk = self.chunk_at(addresses.start)?;
            self.blocks
                .range(addresses.start..addresses.end.min(chunk.end()))
                .next()
                .map(|(&start, block)| (start, block))
        }) {
            Some((start, Block { state: BlockState::Allocated(..) | BlockState::Borrowed(..), length, .. })) => {
                Some(addresses.start.max(start)..addresses.end.min(start + length))
            }
            Some((_, Block { state: BlockState::Reserved(..), .. })) => None,
            _ => Some(0..0),
        }
    }
}

impl State {
    /// The mistake of letting the host touch `address`, if it is a device address or pinned memory that is not live.
    pub fn host_access_mistake(&self, name: &str, address: usize) -> Option<Finding> {
        self.memory.chunk_at(address)?;
        if self.memory.arena(Space::Device).chunk_at(address).is_none() {
            return self.memory.resolve(name, address, 0..1).err();
        }
        let message = |place| format!("{name} is {address:#x}, {place}; the host cannot read or write device memory");
        Some(match self.memory.block_at(address) {
            Some((start, block)) => {
                let place = format!("byte {} of {} bytes of device memory", address - start, block.length);
                Finding::new(Kind::DeviceMemoryOnHost, message(place)).with(Role::Allocation, block.allocated)
            }
            None => Finding::new(Kind::DeviceMemoryOnHost, message("a device address".to_owned())),
        })
    }

    /// The live allocation or mapping that `address` is in, and its device unless it is pinned; `None` for other memory.
    pub fn allocation_at(&self, name: &str, address: usize) -> Result<Option<(Range<usize>, Option<usize>)>> {
        // Asking is no mistake, so there is no finding.
        let refuse = |finding: Finding| Error::new(ACL_ERROR_RT_PARAM_INVALID, finding.message);
        Ok(self.memory.resolve(name, address, 0..1).map_err(refuse)?.map(|region| {
            let addresses = region.placements.first().map_or(&region.storage.addresses, |mapped| &mapped.addresses);
            (addresses.clone(), if let Pool::Device(device) = region.pool { Some(device) } else { None })
        }))
    }
}
