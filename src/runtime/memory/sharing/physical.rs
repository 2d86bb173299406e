//! Physical memory that is handed to other processes by a shareable handle.

use std::sync::Arc;

use super::{Key, Sort};
use crate::base::status::*;
use crate::base::{Access, Error, Finding, Footprint, Kind, Result};
use crate::runtime::memory::blocks::out_of_host_memory;
use crate::runtime::memory::physical::Pages;
use crate::runtime::{Handle, State};

impl Pages {
    /// Another process's writes cannot be seen.
    pub(in crate::runtime::memory) fn count_as_written(&self) {
        self.written.mark(&Footprint::contiguous(Access::FIRST_PHYSICAL + self.offsets.start, self.offsets.len()));
    }

    pub(in crate::runtime::memory) fn is_imported(&self) -> bool {
        self.share.get().is_some_and(|share| share.is_imported)
    }
}

impl State {
    pub fn export_physical(&mut self, handle: Handle, is_public: bool) -> Result<Key> {
        let pages = self.memory.physical.get("handle", handle)?.clone();
        if pages.share.get().is_some() {
            let verb = if pages.is_imported() { "imported" } else { "exported" };
            let message = format!("handle has already been {verb}; physical memory has one shareable handle");
            return Err(Error::new(ACL_ERROR_RT_DRV_INTERNAL_ERROR, message));
        }
        let share = self.new_share_of(pages.bytes(), Sort::Physical, pages.device, is_public)?;
        pages.count_as_written();
        Ok(pages.share.get_or_init(|| Arc::new(share)).key)
    }

    pub fn import_physical(&mut self, key: Key, device: usize) -> Result<Handle> {
        if !self.is_device_open(device) {
            let message = format!("deviceId is {device}; that device must be set, or have a context");
            return Err(Finding::new(Kind::WrongContext, message).refuse(ACL_ERROR_RT_DRV_INTERNAL_ERROR));
        }
        let share = self.import_share("shareableHandle", key, Sort::Physical)?;
        let is_same = |pages: &Pages| pages.is_imported() && pages.share.get().is_some_and(|share| share.key == key);
        if self.memory.physical.iter().any(|(_, pages, _)| pages.device == device && is_same(pages)) {
            let message = format!("shareableHandle is already imported on device {device}; free that handle first");
            return Err(Error::new(ACL_ERROR_RT_INVALID_HANDLE, message));
        }
        if key.is_own() {
            let message = "shareableHandle is this process's own, and the manual lets only others import it";
            self.report(self.site, &Finding::new(Kind::Undocumented, message));
        }
        // It takes offsets in this process's file too, which stay empty and give it its physical addresses.
        let length = share.data.as_ref().map_or(0, |(_, offsets)| offsets.len());
        let pages = self.memory.new_pages(length, device).map_err(|error| out_of_host_memory(length, &error))?;
        pages.count_as_written();
        pages.share.get_or_init(|| Arc::new(share));
        self.memory.physical.insert(Arc::new(pages), self.site)
    }
}
