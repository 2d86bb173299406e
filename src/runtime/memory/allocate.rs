//! Allocating and freeing.

use std::ops::Range;
use std::sync::Arc;

use super::blocks::{Block, BlockState, Space};
use super::mapping::PAGE;
use super::region::Pool;
use super::storage::Storage;
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Record, Result, Role};
use crate::runtime::State;
use crate::runtime::leaks::Leaks;

const DEVICE_ALIGNMENT: usize = 512;
/// All that the card promises.
const PINNED_ALIGNMENT: usize = 64;
/// The card rounds each allocation up to this.
const BLOCK: usize = 32;
/// Each takes two of the 65,530 mappings that Linux allows a process by default.
const MOST_GUARDED: usize = 8 << 10;

/// The size with the card's rounding and `extra` bytes.
pub(super) fn padded_size(size: usize, extra: usize) -> Result<usize> {
    let padded = size.checked_next_multiple_of(BLOCK).and_then(|rounded| rounded.checked_add(extra));
    padded.filter(|_| size > 0).ok_or_else(|| {
        Error::new(
            ACL_ERROR_INVALID_PARAM,
            format!("size is {size}; it must be from 1 to {}", usize::MAX - BLOCK - extra + 1),
        )
    })
}

impl State {
    /// `padding` comes on top of the card's rounding.
    pub fn allocate_device(&mut self, size: usize, padding: usize) -> Result<usize> {
        let padded = padded_size(size, padding)?;
        let (device, site) = (self.current_device()?, self.site);
        self.check_capacity(device, padded)?;
        let address = self.memory.add_block(Space::Device, padded, DEVICE_ALIGNMENT, |start, _| {
            let storage = Storage::device(start..start + size, start + padded, site)?;
            Ok(Block::new(storage, |storage| BlockState::Allocated(storage, Pool::Device(device))))
        })?;
        self.device(device).used_bytes += padded as u64;
        Ok(address)
    }

    /// It ends as near to the end of a page as its alignment allows, so that an overrun faults.
    pub fn allocate_pinned(&mut self, size: usize) -> Result<usize> {
        padded_size(size, 0)?;
        self.current_context()?;
        let has_room = self.memory.arena(Space::Guarded).live_blocks < MOST_GUARDED;
        let (site, space) = (self.site, if has_room { Space::Guarded } else { Space::Unguarded });
        let length = size.checked_next_multiple_of(*PAGE).unwrap_or(size);
        self.memory.add_block(space, length, *PAGE, |first_page, chunk| {
            let start = first_page + length - size.next_multiple_of(PINNED_ALIGNMENT);
            let storage = Storage::pinned(start..start + size, chunk, site)?;
            Ok(Block::new(storage, |storage| BlockState::Allocated(storage, Pool::Pinned)))
        })
    }

    /// Whether a reset or `aclFinalize` has freed the allocation, and the program has not.
    fn is_reclaimed(&self, address: usize) -> bool {
        let is_reused =
            self.memory.blocks.get(&address).is_some_and(|block| !matches!(block.state, BlockState::Freed(_)));
        self.memory.reclaimed.contains(&address) && !is_reused
    }

    pub fn free_device(&mut self, address: usize) -> Result<()> {
        // Destructors often run after the reset, whose warning of a leak says enough.
        if self.is_reclaimed(address) {
            self.memory.reclaimed.remove(&address);
            return Ok(());
        }
        self.free("devPtr", address, |state| matches!(state, BlockState::Allocated(_, Pool::Device(_)))).map(drop)
    }

    pub fn free_pinned(&mut self, address: usize) -> Result<()> {
        let storage = self.free("hostPtr", address, |state| matches!(state, BlockState::Allocated(_, Pool::Pinned)))?;
        self.memory.pinned.forget_sources_in(storage.addresses.clone());
        self.end_registrations_in(storage.addresses.clone());
        if let Some(offset) = storage.overrun() {
            let length = storage.addresses.len();
            let message = format!("the host has written at offset {offset} of these {length} bytes of pinned memory");
            self.report(self.site, &Finding::new(Kind::OutOfBounds, message).with(Role::Allocation, storage.allocated));
        }
        Ok(())
    }

    fn free(&mut self, name: &str, address: usize, is_ours: fn(&BlockState) -> bool) -> Result<Arc<Storage>> {
        if address == 0 {
            return Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("{name} is null; it must be an allocation")));
        }
        self.memory.block_to_free(name, address, is_ours)?;
        let (storage, pool) = self.release_block(address);
        self.announce_free(storage.addresses.clone(), pool == Pool::Pinned);
        Ok(storage)
    }

    pub(super) fn announce_free(&mut self, bytes: Range<usize>, pinned: bool) {
        self.memory.loans.end_exports_in(&bytes);
        let after = self.caller_order();
        self.observer.observe(&Record::Freed { site: self.site, bytes, pinned, after: &after });
    }

    fn release_block(&mut self, start: usize) -> (Arc<Storage>, Pool) {
        let BlockState::Allocated(storage, pool) = self.memory.end_block(start, self.site) else {
            unreachable!("the caller found an allocation");
        };
        if let Pool::Device(device) = pool {
            self.device(device).used_bytes -= (storage.padded_end - start) as u64;
        }
        (storage, pool)
    }

    /// Frees what the program left on the chosen devices. Pinned memory stays, since the host may still read it.
    pub(in crate::runtime) fn reclaim_memory(&mut self, chosen: impl Fn(usize) -> bool) {
        let (mut leaks, mut starts) = (Leaks::default(), Vec::new());
        for (&start, block) in &self.memory.blocks {
            if matches!(block.state, BlockState::Allocated(_, Pool::Device(device)) if chosen(device)) {
                leaks.add(block.allocated, "device memory", block.length);
                starts.push(start);
            }
        }
        for &start in &starts {
            let (storage, _) = self.release_block(start);
            self.memory.loans.end_exports_in(&storage.addresses);
        }
        self.memory.reclaimed.extend(starts);
        self.report_leaks(leaks, Some(self.site));
    }
}
