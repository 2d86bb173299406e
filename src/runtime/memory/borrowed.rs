//! Storage whose bytes are not the library's alone: the program's own memory, and memory that processes share.

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::blocks::BlockState;
use super::bytes::{are_zero, copy_bytes};
use super::mapping::{Mapping, PAGE, check_host_pages};
use super::physical::Pages;
use super::sharing::Share;
use super::storage::{Backing, Moved, Storage};
use super::zeroed::Zeroed;
use crate::base::{Access, Accesses, Finding, Kind, Part, Result, Role, Site};
use crate::runtime::State;

impl Storage {
    /// The program keeps the addresses mapped until [`Storage::detach`].
    pub fn registered(addresses: Range<usize>, site: Site) -> Storage {
        Storage::unpadded(addresses.clone(), addresses.start, Backing::Registered(Box::default()), site)
    }

    /// `addresses` show those of `host` from `origin`.
    pub fn window(addresses: Range<usize>, host: Arc<Storage>, origin: usize, site: Site) -> Storage {
        assert!(host.addresses.start <= origin && origin + addresses.len() <= host.addresses.end);
        Storage::unpadded(addresses, origin, Backing::Window { host, origin, is_used: AtomicBool::new(false) }, site)
    }

    pub fn imported(addresses: Range<usize>, share: Arc<Share>, site: Site) -> io::Result<Storage> {
        let (file, offsets) = share.data.as_ref().ok_or(io::ErrorKind::InvalidData)?;
        // The host's pages may be larger than the card's.
        let skipped = offsets.start % *PAGE;
        let mapping = Mapping::new(skipped + addresses.len(), false)?;
        mapping.show(mapping.range(), file, offsets.start - skipped)?;
        let start = mapping.range().start + skipped;
        Ok(Storage::unpadded(addresses, start, Backing::Imported(mapping, share), site))
    }

    pub fn import(&self) -> Option<&Arc<Share>> {
        if let Backing::Imported(_, share) = &self.backing { Some(share) } else { None }
    }

    pub fn is_window(&self) -> bool {
        matches!(self.backing, Backing::Window { .. })
    }

    pub fn is_borrowed(&self) -> bool {
        self.is_window() || self.import().is_some()
    }

    pub fn is_shared(&self) -> bool {
        self.import().is_some() || self.pages().is_some()
    }

    pub fn pages(&self) -> Option<&Arc<Pages>> {
        if let Some(Moved::Shared(_, pages)) = self.moved.get() { Some(pages) } else { None }
    }

    /// The mistake of using the addresses, if whoever lent their bytes has taken them away.
    pub fn check_still_lent(&self, name: &str, addresses: &Range<usize>) -> Result<(), Finding> {
        self.check_import(name)?;
        // Asking about every page would take as long as the copy.
        let is_there = |address| check_host_pages(self.real(address..address + 1), false);
        if self.import().is_some() || addresses.is_empty() || is_there(addresses.start) && is_there(addresses.end - 1) {
            return Ok(());
        }
        let message = format!("{name} ({:#x}) is registered memory that the program has unmapped", addresses.start);
        Err(Finding::new(Kind::UseAfterFree, message).with(Role::Allocation, self.allocated))
    }

    /// For device memory that nothing is using at the moment.
    pub fn move_into(&self, pages: Pages) -> io::Result<()> {
        let Backing::Device(old, _) = &self.backing else { return Err(io::ErrorKind::Unsupported.into()) };
        if self.moved.get().is_some() {
            return Ok(());
        }
        let mapping = Mapping::new(pages.offsets.len(), false)?;
        mapping.show(mapping.range(), &pages.file, pages.offsets.start)?;
        let start = mapping.range().start;
        // SAFETY: the mapping was just made, and is at least as long. Atomics allow shared writes.
        let new = unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(start), old.bytes().len()) };
        let used = new.chunks(*PAGE).zip(old.bytes().chunks(*PAGE)).filter(|(_, old)| !are_zero(old));
        used.for_each(|(new, old)| copy_bytes(new, old));
        self.moved.get_or_init(|| Moved::Shared(mapping, Arc::new(pages)));
        self.start.store(start, Relaxed);
        // SAFETY: all later use is of the new bytes, and these stay readable for a use that has begun.
        old.mapping().inspect(|mapping| unsafe { mapping.close(mapping.range()) });
        Ok(())
    }

    /// Stops using the program's memory, which nothing may be using at the moment. Work that is still queued finds
    /// the old contents if they are `kept`.
    pub fn detach(&self, is_kept: bool) -> io::Result<()> {
        if self.moved.get().is_some() {
            return Ok(());
        }
        let private = Zeroed::new(self.addresses.len())?;
        if is_kept && check_host_pages(self.real(self.addresses.clone()), false) {
            // SAFETY: this is no reservation.
            copy_bytes(private.bytes(), unsafe { self.bytes(self.addresses.clone()) });
        }
        let start = private.start();
        self.moved.get_or_init(|| Moved::Private(private));
        self.start.store(start, Relaxed);
        Ok(())
    }

    /// For a window: appends the access again at the host's addresses, so that the two can be compared.
    #[inline]
    pub fn add_host_twin(&self, accesses: &mut Accesses, original: usize) {
        let Backing::Window { host, origin, is_used } = &self.backing else { return };
        // The device now uses these bytes in place, so they can neither be held back nor be told from the host's.
        if let Some((ledger, memory)) = host.ledger().filter(|_| !is_used.swap(true, Relaxed)) {
            ledger.open(memory).bypass(memory);
        }
        let (start, access) = (self.addresses.start, accesses[original].clone());
        if start != *origin {
            let part = access.part.map(|part| Part { origin: part.origin - start + origin, ..part });
            accesses.push(Access { bytes: access.bytes.translated(start, *origin), part, ..access });
        }
    }
}

impl State {
    /// Ends an import, or the device's window on host memory.
    pub(super) fn give_back(&mut self, address: usize) {
        if let BlockState::Borrowed(storage, _) = self.memory.end_block(address, self.site) {
            self.announce_free(storage.addresses.clone(), false);
        }
    }
}
