//! Host memory that the program has registered, which makes it pinned and may give it a device address.

use std::ops::Range;
use std::sync::Arc;

use super::blocks::{Block, BlockState, Memory, Registration, Space, out_of_host_memory};
use super::mapping::{PAGE, check_host_pages};
use super::region::{Pool, Region};
use super::storage::{Backing, Storage};
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Result, Role, Site};
use crate::runtime::leaks::Leaks;
use crate::runtime::{Session, State};

/// The manual's demand on the address.
const ALIGNMENT: usize = 4096;

fn region(storage: &Arc<Storage>, addresses: Range<usize>, pool: Pool) -> Region {
    Region::new(storage.clone(), addresses, pool, Box::default())
}

impl Memory {
    fn registrations_at(&self, address: usize) -> impl Iterator<Item = &Registration> {
        self.registered.overlapping(address..address.saturating_add(1))
    }

    fn registrations_over(&self, addresses: Range<usize>) -> impl Iterator<Item = &Registration> {
        self.registrations_at(addresses.start).filter(move |it| addresses.end <= it.addresses.end)
    }

    /// For addresses outside the library's allocations. They are pageable unless one registration has them all.
    pub(super) fn resolve_registered(&self, name: &str, addresses: Range<usize>) -> Result<Option<Region>, Finding> {
        let Some(Registration { host, .. }) = self.registrations_over(addresses.clone()).next() else {
            return Ok(None);
        };
        host.check_still_lent(name, &addresses).map(|()| Some(region(host, addresses, Pool::Pinned)))
    }

    /// Pinned memory that the device has mapped at the host's own addresses, as device memory.
    pub fn mapped_in_place(&self, pinned: &Region, device: usize) -> Option<Region> {
        let addresses = pinned.start()..pinned.start() + pinned.bytes().len();
        let ours = self.registrations_over(addresses.clone()).find(|it| it.device == device)?;
        let window = ours.window.as_ref().filter(|window| window.addresses == ours.addresses)?;
        Some(region(window, addresses, Pool::Device(device)))
    }

    /// The same, if it is still the window that the call `opened`.
    pub(super) fn window_in_place(&self, opened: Site, addresses: Range<usize>) -> Option<Region> {
        self.registrations_over(addresses.clone()).find_map(|it| {
            let window = it.window.as_ref().filter(|window| window.allocated.serial == opened.serial)?;
            Some(region(window, addresses.clone(), Pool::Device(it.device)))
        })
    }

    pub(super) fn list_registrations(&self, leaks: &mut Leaks) {
        self.registered.values().for_each(|it| leaks.add(it.site, "a registration of host memory", it.addresses.len()));
    }
}

impl State {
    /// The pinned allocation that the addresses are in, if they are in one.
    fn check_registrable(&mut self, address: usize, size: usize, is_mapped: bool) -> Result<Option<Arc<Storage>>> {
        let refuse = |finding: Finding| finding.refuse(ACL_ERROR_RT_DRV_INTERNAL_ERROR);
        self.host_access_mistake("ptr", address).map_or(Ok(()), |finding| Err(refuse(finding)))?;
        let device = self.current_device()?;
        let mut others = self.memory.registered.overlapping(address..address.saturating_add(size));
        if let Some(Registration { addresses, .. }) = others.find(|other| other.device == device) {
            let message = format!("ptr ({address:#x}) with size {size} overlaps {addresses:#x?}, which is registered");
            return Err(Error::new(ACL_ERROR_HOST_MEMORY_ALREADY_REGISTERED, message));
        }
        drop(others);
        let is_pinned = self.memory.block_at(address).is_some();
        let pinned = if is_pinned { self.memory.resolve("ptr", address, 0..size).map_err(refuse)? } else { None };
        // Pinned allocations are placed for catching overruns here, so it is the place within one that counts.
        let offset = pinned.as_ref().map_or(address, |region| region.offset_of(address));
        if !offset.is_multiple_of(ALIGNMENT) && !address.is_multiple_of(ALIGNMENT) {
            let message = format!("ptr is {address:#x}; it must be a multiple of {ALIGNMENT}");
            if is_mapped {
                return Err(Error::new(ACL_ERROR_RT_DRV_INTERNAL_ERROR, message));
            }
            self.report(self.site, &Finding::new(Kind::Undocumented, message + ", says the manual"));
        }
        Ok(pinned.map(|region| region.storage))
    }

    fn open_window(&mut self, host: &Arc<Storage>, addresses: Range<usize>, device: usize) -> Result<Arc<Storage>> {
        let (origin, site) = (addresses.start, self.site);
        if self.memory.unified.contains(&host.addresses.start) {
            return Ok(Arc::new(Storage::window(addresses, host.clone(), origin, site)));
        }
        let start = self.memory.add_block(Space::Device, addresses.len(), *PAGE, |start, _| {
            let storage = Storage::window(start..start + addresses.len(), host.clone(), origin, site);
            Ok(Block::new(storage, |storage| BlockState::Borrowed(storage, Pool::Device(device))))
        })?;
        let BlockState::Borrowed(window, _) = &self.memory.blocks[&start].state else { unreachable!("just made") };
        Ok(window.clone())
    }

    /// Pinned memory whose device address, once it is registered, is the host's.
    pub fn allocate_unified(&mut self, size: usize) -> Result<usize> {
        self.allocate_pinned(size).inspect(|&address| _ = self.memory.unified.insert(address))
    }

    pub fn device_pointer(&mut self, address: usize) -> Result<usize> {
        let device = self.current_device()?;
        let ours = self.memory.registrations_at(address).find(|it| it.device == device);
        let mapped = ours.and_then(|it| Some(it.window.as_ref()?.addresses.start + (address - it.addresses.start)));
        mapped.ok_or_else(|| {
            let message = format!("pHost is {address:#x}; it must be registered as mapped, on device {device}");
            Error::new(ACL_ERROR_RT_PARAM_INVALID, message)
        })
    }

    fn strike_off(&mut self, Registration { addresses, device, window, .. }: &Registration) {
        self.memory.registered.retain_at(addresses.clone().into(), |other| other.device != *device);
        if let Some(window) = window.as_ref().filter(|window| window.addresses != *addresses) {
            self.memory.end_block(window.addresses.start, self.site);
        }
    }

    /// For a pinned allocation that is being freed.
    pub(super) fn end_registrations_in(&mut self, freed: Range<usize>) {
        self.memory.unified.remove(&freed.start);
        for registration in self.memory.registered.overlapping(freed).cloned().collect::<Vec<_>>() {
            self.strike_off(&registration);
            let message = "hostPtr is still registered, and the manual has aclrtHostUnregister come before the free";
            self.report(self.site, &Finding::new(Kind::Undocumented, message).with(Role::Creation, registration.site));
        }
    }

    /// For a device that has lost its last context, and so has no work left.
    pub(in crate::runtime) fn reclaim_registrations(&mut self, device: usize) {
        let mut leaks = Leaks::default();
        for it in self.memory.registered.values().filter(|it| it.device == device).cloned().collect::<Vec<_>>() {
            self.strike_off(&it);
            leaks.add(it.site, "a registration of host memory", it.addresses.len());
        }
        self.report_leaks(leaks, Some(self.site));
    }
}

impl Session {
    /// Returns the device address if it `is_mapped`. `pins` is the flag that is meant for pageable memory only.
    pub fn register_host(&mut self, address: usize, size: usize, is_mapped: bool, pins: bool) -> Result<Option<usize>> {
        self.current_context()?;
        let addresses = address..address.saturating_add(size);
        // Like the card, this commits the pages, which takes a while.
        let is_probed = self.memory.chunk_at(address).is_none() && addresses.end <= isize::MAX as usize;
        let is_writable = is_probed && self.unlocked(|| check_host_pages(addresses.clone(), true));
        let pinned = self.check_registrable(address, size, is_mapped)?;
        let (device, site) = (self.current_device()?, self.site);
        if pinned.is_none() && !is_writable {
            let message = format!("ptr is {address:#x}; it must point to {size} bytes of writable host memory");
            return Err(Error::new(ACL_ERROR_RT_DRV_INTERNAL_ERROR, message));
        }
        if pinned.is_some() && pins {
            let message = "ptr is pinned memory, for which the manual says that ACL_HOST_REG_PINNED fails";
            self.report(site, &Finding::new(Kind::Undocumented, message));
        }
        let known = pinned.or_else(|| Some(self.memory.registrations_over(addresses.clone()).next()?.host.clone()));
        let host = known.unwrap_or_else(|| Arc::new(Storage::registered(addresses.clone(), site)));
        let window = is_mapped.then(|| self.open_window(&host, addresses.clone(), device)).transpose()?;
        let mapped = window.as_ref().map(|window| window.addresses.start);
        let registration = Registration { addresses: addresses.clone(), device, site, host, window };
        self.memory.registered.values_mut(addresses.into()).push(registration);
        Ok(mapped)
    }

    pub fn unregister_host(&mut self, address: usize) -> Result<()> {
        let device = self.current_device()?;
        let candidates = self.memory.registrations_at(address).filter(|it| it.addresses.start == address);
        let Some(registration) = candidates.max_by_key(|it| it.device == device).cloned() else {
            let message = format!("ptr ({address:#x}) is not the start of memory that is registered");
            return Err(Error::new(ACL_ERROR_HOST_MEMORY_NOT_REGISTERED, message));
        };
        self.strike_off(&registration);
        let Registration { host, window, addresses, .. } = registration;
        let mut others = self.memory.registered.overlapping(host.addresses.clone());
        let is_programs = matches!(host.backing, Backing::Registered(_));
        let is_unpinned = is_programs && !others.any(|other| Arc::ptr_eq(&other.host, &host));
        drop(others);
        if is_unpinned {
            self.announce_free(host.addresses.clone(), true);
            self.memory.pinned.forget_sources_in(host.addresses.clone());
        } else if let Some(window) = window.as_ref().filter(|window| window.addresses != addresses) {
            self.announce_free(window.addresses.clone(), false);
        }
        // The program may unmap its memory as soon as this returns, whatever is still queued.
        let mut leaving = window.iter().filter(|_| is_programs).chain(is_unpinned.then_some(&host));
        leaving.try_for_each(|storage| {
            let is_needed = self.is_queued_on(&storage.addresses);
            let detach = || storage.detach(is_needed).map_err(|error| out_of_host_memory(addresses.len(), &error));
            self.run_claimed(&[storage.whole_access()], detach)
        })?;
        self.announce_progress();
        Ok(())
    }
}
