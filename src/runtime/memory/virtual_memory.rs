//! Address ranges and physical memory, managed apart and mapped together.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::allocate::{out_of_host_memory, padded_size};
use super::mapping::{HUGE_PAGE, SharedFile};
use super::storage::Storage;
use super::{BlockState, Memory};
use crate::base::status::*;
use crate::base::{Error, Finding, Footprint, Kind, Result, Role, Site};
use crate::runtime::{Handle, State};

/// Physical memory comes, and is mapped, in multiples of this.
pub const GRANULARITY: usize = HUGE_PAGE;

pub(super) struct Physical {
    file: Arc<SharedFile>,
    bytes: Range<usize>,
    device: usize,
    /// Then it may hold data, written through other addresses.
    has_been_mapped: AtomicBool,
}

impl Physical {
    pub fn length(&self) -> usize {
        self.bytes.len()
    }
}

impl Drop for Physical {
    fn drop(&mut self) {
        self.file.discard(self.bytes.clone());
    }
}

pub(super) struct Mapped {
    end: usize,
    /// The memory, or the call that unmapped it.
    physical: Result<Arc<Physical>, Site>,
}

/// The device behind `addresses`, all of which must be mapped.
pub(super) fn mapped_device(
    name: &str,
    mappings: &BTreeMap<usize, Mapped>,
    addresses: Range<usize>,
) -> Result<usize, Finding> {
    let mut address = addresses.start;
    loop {
        let reaches = |what| format!("{name} reaches {address:#x}, where {what}");
        match mappings.range(..=address).next_back().map(|(_, mapped)| mapped).filter(|mapped| address < mapped.end) {
            Some(Mapped { end, physical: Ok(physical) }) if *end >= addresses.end => return Ok(physical.device),
            Some(Mapped { end, physical: Ok(_) }) => address = *end,
            Some(&Mapped { physical: Err(unmapped), .. }) => {
                let finding = Finding::new(Kind::UseAfterFree, reaches("memory has been unmapped"));
                return Err(finding.with(Role::Free, unmapped));
            }
            None => {
                return Err(Finding::new(Kind::OutOfBounds, reaches("addresses are reserved but nothing is mapped")));
            }
        }
    }
}

/// The addresses of the last mapping that starts at or before `address`.
pub(super) fn mapping_at(mappings: &BTreeMap<usize, Mapped>, address: usize) -> Option<Range<usize>> {
    mappings.range(..=address).next_back().map(|(&start, mapped)| start..mapped.end)
}

fn invalid(message: String) -> Error {
    Error::new(ACL_ERROR_RT_PARAM_INVALID, message)
}

impl Memory {
    /// The reservation that `address` is in: its end, its storage and its mappings.
    fn reservation(&mut self, address: usize) -> Option<(usize, &Storage, &mut BTreeMap<usize, Mapped>)> {
        let (start, block) = self.blocks.range_mut(..=address).next_back()?;
        match &mut block.state {
            BlockState::Reserved { storage, mappings } if address - start < block.length => {
                Some((start + block.length, storage, mappings))
            }
            _ => None,
        }
    }

    fn new_physical(&mut self, length: usize, device: usize) -> std::io::Result<Physical> {
        let file = match &self.physical_file {
            Some(file) => file.clone(),
            None => self.physical_file.insert(Arc::new(SharedFile::new()?)).clone(),
        };
        Ok(Physical { bytes: file.append(length)?, file, device, has_been_mapped: AtomicBool::new(false) })
    }
}

fn whole_granules(size: usize) -> Result<usize> {
    padded_size(size, GRANULARITY).map(|_| size.next_multiple_of(GRANULARITY))
}

impl State {
    pub fn reserve_addresses(&mut self, size: usize) -> Result<usize> {
        let (length, site) = (whole_granules(size)?, self.site);
        self.memory.add_block(false, length, GRANULARITY, site, |addresses, _| {
            Ok(BlockState::Reserved {
                storage: Arc::new(Storage::reserved(addresses, site)?),
                mappings: BTreeMap::new(),
            })
        })
    }

    pub fn release_addresses(&mut self, address: usize) -> Result<()> {
        let block =
            self.memory.block_to_free("virPtr", address, |state| matches!(state, BlockState::Reserved { .. }))?;
        if let BlockState::Reserved { mappings, .. } = &block.state
            && let Some((start, _)) = mappings.iter().find(|(_, mapped)| mapped.physical.is_ok())
        {
            let message = format!("virPtr ({address:#x}) still has memory mapped at {start:#x}; unmap it first");
            let finding = Finding::new(Kind::BadFree, message).with(Role::Allocation, block.allocated);
            return Err(finding.refuse(ACL_ERROR_RT_PARAM_INVALID));
        }
        self.memory.end_block(address, self.site);
        Ok(())
    }

    pub fn allocate_physical(&mut self, size: usize, device: usize) -> Result<Handle> {
        let length = whole_granules(size)?;
        self.check_capacity(device, length)?;
        let physical = self.memory.new_physical(length, device).map_err(|error| out_of_host_memory(size, &error))?;
        let handle = self.memory.physical.insert(Arc::new(physical), self.site)?;
        self.device(device).used_bytes += length as u64;
        Ok(handle)
    }

    pub fn free_physical(&mut self, handle: Handle) -> Result<()> {
        let physical = self.memory.physical.remove("handle", handle, self.site)?;
        self.drop_physical(physical);
        Ok(())
    }

    /// The capacity returns once both the handle and every mapping are gone.
    fn drop_physical(&mut self, physical: Arc<Physical>) {
        if let Some(physical) = Arc::into_inner(physical) {
            self.device(physical.device).used_bytes -= physical.length() as u64;
        }
    }

    pub fn map_memory(&mut self, address: usize, size: usize, handle: Handle) -> Result<()> {
        let (physical, length) = (self.memory.physical.get("handle", handle)?.clone(), whole_granules(size)?);
        if size != physical.length() {
            return Err(invalid(format!("size is {size}; it must be that of handle, {}", physical.length())));
        }
        let reservation = self.memory.reservation(address).filter(|_| address.is_multiple_of(GRANULARITY));
        let Some((_, storage, mappings)) = reservation.filter(|&(end, ..)| length <= end - address) else {
            return Err(invalid(format!(
                "virPtr is {address:#x}; it must be a multiple of {GRANULARITY} with {length} reserved bytes from it"
            )));
        };
        let end = address + length;
        let overlapping = || mappings.range(..end).rev().take_while(|(_, mapped)| mapped.end > address);
        if let Some((start, _)) = overlapping().find(|(_, mapped)| mapped.physical.is_ok()) {
            return Err(invalid(format!("virPtr is {address:#x}, but memory is already mapped at {start:#x}")));
        }
        storage
            .map(address..end, &physical.file, physical.bytes.start)
            .map_err(|error| out_of_host_memory(size, &error))?;
        if physical.has_been_mapped.swap(true, Relaxed) {
            storage.written.mark(&Footprint::contiguous(address, length));
        }
        let unmapped: Vec<_> = overlapping().map(|(&start, _)| start).collect();
        unmapped.iter().for_each(|start| drop(mappings.remove(start)));
        mappings.insert(address, Mapped { end, physical: Ok(physical) });
        Ok(())
    }

    /// The pages stay in place, so that queued work which uses them stays valid.
    pub fn unmap_memory(&mut self, address: usize) -> Result<()> {
        let site = self.site;
        let mapped = self.memory.reservation(address).and_then(|(_, _, mappings)| mappings.get_mut(&address));
        let Some(mapped) = mapped.filter(|mapped| mapped.physical.is_ok()) else {
            let message = format!("virPtr ({address:#x}) is not the start of a mapping that aclrtMapMem made");
            return Err(Finding::new(Kind::BadFree, message).refuse(ACL_ERROR_RT_PARAM_INVALID));
        };
        let (end, physical) = (mapped.end, std::mem::replace(&mut mapped.physical, Err(site)));
        physical.into_iter().for_each(|physical| self.drop_physical(physical));
        self.announce_free(address..end, false);
        Ok(())
    }
}
