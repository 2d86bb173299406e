//! Address ranges and physical memory, managed apart and mapped together.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::allocate::padded_size;
use super::blocks::{Block, BlockState, Memory, Space, out_of_host_memory};
use super::mapping::{HUGE_PAGE, SharedFile};
use super::physical::{Pages, Placement, Placements};
use super::storage::Storage;
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Result, Role};
use crate::runtime::{Handle, State};

/// Physical memory comes, and is mapped, in multiples of this.
pub const GRANULARITY: usize = HUGE_PAGE;
/// Or of this, on request.
pub const GIANT_PAGE: usize = 1 << 30;

fn invalid(message: String) -> Error {
    Error::new(ACL_ERROR_RT_PARAM_INVALID, message)
}

impl Memory {
    /// The reservation that `address` is in.
    fn reservation(&mut self, address: usize) -> Option<(&mut Arc<Storage>, &mut Placements)> {
        match &mut self.blocks.range_mut(..=address).next_back()?.1.state {
            BlockState::Reserved(storage, placements) if address < storage.addresses.end => Some((storage, placements)),
            _ => None,
        }
    }

    pub(super) fn new_pages(&mut self, length: usize, device: usize) -> io::Result<Pages> {
        let file = match &self.physical_file {
            Some(file) => file.clone(),
            None => self.physical_file.insert(Arc::new(SharedFile::new()?)).clone(),
        };
        Pages::new(file, length, device)
    }
}

fn whole_pages(size: usize, page: usize) -> Result<usize> {
    padded_size(size, page).map(|_| size.next_multiple_of(page))
}

fn place(storage: &mut Arc<Storage>, placements: &mut Placements, placement: Placement) -> io::Result<()> {
    // Work that still uses what was unmapped from here has not claimed the new memory, so it keeps the old view.
    if placements.are_still_used(placement.addresses.clone()) {
        let fresh = Storage::reserved(storage.addresses.clone(), storage.allocated)?;
        placements.live().try_for_each(|other| fresh.show(other))?;
        *storage = Arc::new(fresh);
    }
    storage.show(&placement)?;
    placement.pages.placements.fetch_add(1, Relaxed);
    placement.pages.holders.fetch_add(1, Relaxed);
    placements.insert(placement);
    Ok(())
}

impl State {
    /// `wanted` is the address to reserve, if the program chooses it.
    pub fn reserve_addresses(&mut self, size: usize, wanted: Option<usize>) -> Result<usize> {
        let (length, site) = (whole_pages(size, GRANULARITY)?, self.site);
        let build = |start| {
            let storage = Storage::reserved(start..start + length, site)?;
            Ok(Block::new(storage, |storage| BlockState::Reserved(storage, Placements::default())))
        };
        let Some(start) = wanted else {
            let alignment = if length < GIANT_PAGE { GRANULARITY } else { GIANT_PAGE };
            return self.memory.add_block(Space::Device, length, alignment, |start, _| build(start));
        };
        build(start).and_then(|(_, block)| self.memory.add_block_at(start, block)).map_err(|error| {
            Error::new(ACL_ERROR_RT_MEMORY_ALLOCATION, format!("expectPtr is {start:#x}; it must be free: {error}"))
        })?;
        Ok(start)
    }

    pub fn release_addresses(&mut self, address: usize) -> Result<()> {
        let block = self.memory.block_to_free("virPtr", address, |state| matches!(state, BlockState::Reserved(..)))?;
        if let BlockState::Reserved(_, placements) = &block.state
            && let Some(start) = placements.live().next().map(|placement| placement.addresses.start)
        {
            let message = format!("virPtr ({address:#x}) still has memory mapped at {start:#x}; unmap it first");
            let finding = Finding::new(Kind::BadFree, message).with(Role::Allocation, block.allocated);
            return Err(finding.refuse(ACL_ERROR_RT_PARAM_INVALID));
        }
        self.memory.end_block(address, self.site);
        Ok(())
    }

    pub fn allocate_physical(&mut self, size: usize, page: usize, device: usize) -> Result<Handle> {
        let length = whole_pages(size, page)?;
        if !self.is_device_open(device) {
            let message = format!("prop->location.id is {device}; that device must be set, or have a context");
            return Err(Finding::new(Kind::WrongContext, message).refuse(ACL_ERROR_RT_DRV_INTERNAL_ERROR));
        }
        self.check_capacity(device, length)?;
        let pages = self.memory.new_pages(length, device).map_err(|error| out_of_host_memory(size, &error))?;
        let handle = self.memory.physical.insert(Arc::new(pages), self.site)?;
        self.device(device).used_bytes += length as u64;
        Ok(handle)
    }

    pub fn free_physical(&mut self, handle: Handle) -> Result<()> {
        let pages = self.memory.physical.remove("handle", handle, self.site)?;
        self.let_go_of(&pages);
        Ok(())
    }

    fn let_go_of(&mut self, pages: &Pages) {
        if pages.holders.fetch_sub(1, Relaxed) == 1 && !pages.is_imported() {
            self.device(pages.device).used_bytes -= pages.offsets.len() as u64;
        }
    }

    pub fn map_memory(&mut self, address: usize, size: usize, handle: Handle) -> Result<()> {
        let (pages, length) = (self.memory.physical.get("handle", handle)?.clone(), whole_pages(size, GRANULARITY)?);
        if size != pages.offsets.len() {
            return Err(invalid(format!("size is {size}; it must be that of handle, {}", pages.offsets.len())));
        }
        let reservation = self.memory.reservation(address).filter(|_| address.is_multiple_of(GRANULARITY));
        let Some((storage, placements)) = reservation.filter(|(storage, _)| length <= storage.addresses.end - address)
        else {
            return Err(invalid(format!(
                "virPtr is {address:#x}; it must be a multiple of {GRANULARITY} with {length} reserved bytes from it"
            )));
        };
        let addresses = address..address + length;
        if let Some(start) = placements.live_in(addresses.clone()).map(|other| other.addresses.start) {
            return Err(invalid(format!("virPtr is {address:#x}, but memory is already mapped at {start:#x}")));
        }
        let ours = pages.device;
        if let Some(theirs) = placements.device().filter(|&theirs| theirs != ours) {
            return Err(invalid(format!(
                "handle is of device {ours}, but the range at virPtr holds memory of device {theirs}; it takes only one's"
            )));
        }
        place(storage, placements, Placement::new(addresses, pages)).map_err(|error| out_of_host_memory(size, &error))
    }

    /// The pages stay in place, so that queued work which uses them stays valid.
    pub fn unmap_memory(&mut self, address: usize) -> Result<()> {
        let site = self.site;
        let placement = self.memory.reservation(address).and_then(|(_, placements)| placements.remove(address, site));
        let Some(placement) = placement else {
            let message = format!("virPtr ({address:#x}) is not the start of a mapping that aclrtMapMem made");
            return Err(Finding::new(Kind::BadFree, message).refuse(ACL_ERROR_RT_PARAM_INVALID));
        };
        self.memory.close_to_host(&placement);
        self.let_go_of(&placement.pages);
        self.announce_free(placement.addresses.clone(), false);
        Ok(())
    }
}
