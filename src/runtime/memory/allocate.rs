//! Allocating and freeing.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::arena::Arena;
use super::mapping::{Mapping, PAGE};
use super::storage::Storage;
use super::virtual_memory::mapping_at;
use super::{Block, BlockState, Memory, Pool};
use crate::base::status::*;
use crate::base::{Error, Finding, Footprint, Kind, Record, Result, Role, Site};
use crate::runtime::State;
use crate::runtime::leaks::Leaks;

const DEVICE_ALIGNMENT: usize = 512;
/// The card rounds each allocation up to this.
const BLOCK: usize = 32;
/// How many freed allocations are remembered with the call that freed them.
const REMEMBERED: usize = 16 << 10;

impl Memory {
    fn arena(&mut self, is_pinned: bool) -> &mut Arena {
        if is_pinned { &mut self.pinned_arena } else { &mut self.device_arena }
    }

    /// Finds addresses for a new block, whose state `build` makes from them and the chunk that they are in.
    pub(super) fn add_block(
        &mut self,
        is_pinned: bool,
        length: usize,
        alignment: usize,
        allocated: Site,
        build: impl Fn(Range<usize>, Arc<Mapping>) -> io::Result<BlockState>,
    ) -> Result<usize> {
        let attempt = |arena: &mut Arena| {
            let (start, chunk) = arena.take(length, alignment)?;
            build(start..start + length, chunk).map(|state| (start, state)).inspect_err(|_| arena.release(start))
        };
        let made = attempt(self.arena(is_pinned)).or_else(|error| {
            // Freed addresses are given up only if that can help, since a stale pointer into them goes unrecognised.
            let missing = length.saturating_sub(self.device_arena.spent_bytes() + self.pinned_arena.spent_bytes());
            if missing > 0 && Mapping::new(missing, false).is_err() {
                return Err(error);
            }
            self.evict_chunks(true);
            attempt(self.arena(is_pinned))
        });
        let (start, state) = made.map_err(|error| out_of_host_memory(length, &error))?;
        self.blocks.insert(start, Block { length, allocated, state });
        Ok(start)
    }

    /// Marks the block as freed and returns what it was.
    pub(super) fn end_block(&mut self, start: usize, site: Site) -> BlockState {
        let block = self.blocks.get_mut(&start).expect("the caller found the block");
        let state = std::mem::replace(&mut block.state, BlockState::Freed(site));
        self.arena(matches!(state, BlockState::Allocated { pool: Pool::Pinned, .. })).release(start);
        self.freed.push_back(start);
        if self.freed.len() > REMEMBERED
            && let Some(oldest) = self.freed.pop_front()
        {
            // Its chunk may have been given back, and its address handed out again.
            if self.blocks.get(&oldest).is_some_and(|block| matches!(block.state, BlockState::Freed(_))) {
                self.blocks.remove(&oldest);
            }
            self.device_arena.forget(oldest);
            self.pinned_arena.forget(oldest);
        }
        self.evict_chunks(false);
        state
    }

    fn evict_chunks(&mut self, is_urgent: bool) {
        while let Some(chunk) = self.device_arena.evict(is_urgent).or_else(|| self.pinned_arena.evict(is_urgent)) {
            self.blocks.extract_if(chunk, |_, _| true).for_each(drop);
        }
    }

    /// The live block that starts at `address`, if `is_ours` accepts it for the function that is freeing it.
    pub(super) fn block_to_free(&self, name: &str, address: usize, is_ours: fn(&BlockState) -> bool) -> Result<&Block> {
        let bad = |what: String| Finding::new(Kind::BadFree, format!("{name} ({address:#x}) {what}"));
        let finding = match self.block_at(address) {
            None => bad("is in no live allocation of this library".to_owned()),
            Some((start, block)) => match block.state {
                BlockState::Freed(freed) => {
                    bad(format!("was already freed by {}", freed.function)).with(Role::Free, freed)
                }
                _ if address != start => bad(format!(
                    "is byte {} of an allocation of {} bytes, not its start",
                    address - start,
                    block.length
                )),
                ref state if is_ours(state) => return Ok(block),
                ref state => {
                    bad(format!("comes from {}, so {} must free it", block.allocated.function, releaser(state)))
                }
            }
            .with(Role::Allocation, block.allocated),
        };
        Err(finding.refuse(ACL_ERROR_RT_PARAM_INVALID))
    }
}

fn releaser(state: &BlockState) -> &'static str {
    match state {
        BlockState::Allocated { pool: Pool::Pinned, .. } => "aclrtFreeHost",
        BlockState::Reserved { .. } => "aclrtReleaseMemAddress",
        _ => "aclrtFree",
    }
}

pub(super) fn out_of_host_memory(size: usize, error: &io::Error) -> Error {
    Error::new(ACL_ERROR_RT_MEMORY_ALLOCATION, format!("size is {size}, more than the host can provide: {error}"))
}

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
    /// Padding counts against the capacity, but the program may not use it.
    pub fn allocate_device(&mut self, size: usize, padding: usize) -> Result<usize> {
        let charge = padded_size(size, padding)?;
        let (device, site) = (self.current_device()?, self.site);
        self.check_capacity(device, charge)?;
        let address = self.memory.add_block(false, size, DEVICE_ALIGNMENT, site, |addresses, _| {
            let storage = Arc::new(Storage::device(addresses, site)?);
            Ok(BlockState::Allocated { storage, pool: Pool::Device(device), charge })
        })?;
        self.device(device).used_bytes += charge as u64;
        Ok(address)
    }

    pub fn allocate_pinned(&mut self, size: usize) -> Result<usize> {
        padded_size(size, 0)?;
        self.current_context()?;
        let site = self.site;
        self.memory.add_block(true, size, (*PAGE).max(super::arena::GAP), site, |addresses, chunk| {
            let storage = Arc::new(Storage::pinned(addresses, chunk, site));
            Ok(BlockState::Allocated { storage, pool: Pool::Pinned, charge: 0 })
        })
    }

    /// The live allocation or mapping that `address` is in, and its device unless it is pinned; `None` for other memory.
    pub fn allocation_at(&self, name: &str, address: usize) -> Result<Option<(Range<usize>, Option<usize>)>> {
        // Asking is no mistake, so there is no finding.
        let refuse = |finding: Finding| Error::new(ACL_ERROR_RT_PARAM_INVALID, finding.message);
        let region = self.memory.resolve(name, address, 0..1).map_err(refuse)?;
        Ok(region.zip(self.memory.block_at(address)).map(|(region, (start, block))| {
            let addresses = match &block.state {
                BlockState::Reserved { mappings, .. } => mapping_at(mappings, address),
                _ => None,
            };
            let device = if let Pool::Device(device) = region.pool { Some(device) } else { None };
            (addresses.unwrap_or(start..start + block.length), device)
        }))
    }

    pub fn free_device(&mut self, address: usize) -> Result<()> {
        self.free("devPtr", address, |state| matches!(state, BlockState::Allocated { pool: Pool::Device(_), .. }))
    }

    pub fn free_pinned(&mut self, address: usize) -> Result<()> {
        self.free("hostPtr", address, |state| matches!(state, BlockState::Allocated { pool: Pool::Pinned, .. }))
    }

    fn free(&mut self, name: &str, address: usize, is_ours: fn(&BlockState) -> bool) -> Result<()> {
        if address == 0 {
            return Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("{name} is null; it must be an allocation")));
        }
        let bytes = address..address + self.memory.block_to_free(name, address, is_ours)?.length;
        let pool = self.release_block(address);
        if pool == Some(Pool::Pinned) {
            self.memory.pinned.stop_watching(&Footprint::contiguous(address, bytes.len()));
        }
        self.announce_free(bytes, pool == Some(Pool::Pinned));
        Ok(())
    }

    pub(super) fn announce_free(&mut self, bytes: Range<usize>, pinned: bool) {
        let after = self.caller_order();
        self.observer.observe(&Record::Freed { site: self.site, bytes, pinned, after: &after });
    }

    pub(in crate::runtime) fn release_block(&mut self, start: usize) -> Option<Pool> {
        let BlockState::Allocated { pool, charge, .. } = self.memory.end_block(start, self.site) else {
            return None;
        };
        if let Pool::Device(device) = pool {
            self.device(device).used_bytes -= charge as u64;
        }
        Some(pool)
    }

    /// Frees what the program left on the chosen devices. Pinned memory stays, since the host may still read it.
    pub(in crate::runtime) fn reclaim_memory(&mut self, chosen: impl Fn(usize) -> bool) {
        let (mut leaks, mut starts) = (Leaks::default(), Vec::new());
        for (&start, block) in &self.memory.blocks {
            if matches!(block.state, BlockState::Allocated { pool: Pool::Device(device), .. } if chosen(device)) {
                leaks.add(block.allocated, "device memory", block.length);
                starts.push(start);
            }
        }
        for start in starts {
            self.release_block(start);
        }
        self.report_leaks(leaks, Some(self.site));
    }
}
