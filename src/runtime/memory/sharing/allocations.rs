//! Device memory that is handed to other processes by a key.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use super::{Key, Share, Sort};
use crate::base::status::*;
use crate::base::{Access, Error, Finding, Footprint, Kind, Result, Role};
use crate::runtime::memory::blocks::{Block, BlockState, Memory, Space, out_of_host_memory};
use crate::runtime::memory::mapping::PAGE;
use crate::runtime::memory::region::{Pool, Region};
use crate::runtime::memory::storage::Storage;
use crate::runtime::{Session, State};

/// The driver shares whole pages, of at least this size.
const CARD_PAGE: usize = 4096;

#[derive(Default)]
pub struct Loans {
    exports: BTreeMap<Key, (Arc<Share>, Range<usize>)>,
    /// The addresses that each key has been given here, oldest first.
    imports: BTreeMap<Key, VecDeque<usize>>,
}

impl Loans {
    /// For memory that is being freed or unmapped.
    pub fn end_exports_in(&mut self, freed: &Range<usize>) {
        self.exports.retain(|_, (_, addresses)| !freed.contains(&addresses.start));
    }
}

impl Memory {
    /// The shares through which other processes may write the first byte of the region.
    pub fn shares_of<'a>(&'a self, region: &'a Region) -> impl Iterator<Item = &'a Share> {
        let exports = self.loans.exports.values().filter(|(_, addresses)| addresses.contains(&region.start()));
        let physical = region.placements.first().and_then(|placement| placement.pages.share.get());
        exports.map(|(share, _)| share).chain(physical).chain(region.storage.import()).map(Arc::as_ref)
    }
}

fn refused_by_driver(message: String) -> Error {
    Error::new(ACL_ERROR_RT_DRV_INTERNAL_ERROR, message)
}

impl State {
    fn exportable(&self, address: usize, size: usize) -> Result<(Region, usize)> {
        let region = self.memory.resolve("devPtr", address, 0..size);
        let region = region.map_err(|finding| finding.refuse(ACL_ERROR_RT_DRV_INTERNAL_ERROR))?;
        let Some((Pool::Device(device), region)) = region.map(|region| (region.pool, region)) else {
            let message = format!("devPtr is at {address:#x}, in host memory; it must be device memory");
            return Err(Finding::new(Kind::HostMemoryAsDevice, message).refuse(ACL_ERROR_RT_DRV_INTERNAL_ERROR));
        };
        let is_shared = region.placements.iter().any(|placement| placement.pages.share.get().is_some());
        let problem = match region.offset_of(address) {
            _ if is_shared || region.storage.is_borrowed() => "is memory that was imported, mapped from the host or \
                exported by a handle; it must be this process's own"
                .to_owned(),
            _ if region.placements.len() > 1 => format!("has {size} bytes in several mappings; they must be in one"),
            offset if !offset.is_multiple_of(CARD_PAGE) => {
                format!("is byte {offset} of its allocation; it must be a multiple of {CARD_PAGE} from the start")
            }
            _ => return Ok((region, device)),
        };
        Err(refused_by_driver(format!("devPtr ({address:#x}) {problem}")))
    }

    pub fn import_memory(&mut self, key: Key, enables_peer: bool) -> Result<usize> {
        let (current, site) = (self.current_device()?, self.site);
        let share = Arc::new(self.import_share("key", key, Sort::Memory)?);
        // Access to a card that this process cannot see could not be enabled either.
        let owner = self.device_of_card(share.card()).unwrap_or(current);
        let length = share.data.as_ref().map_or(0, |(_, offsets)| offsets.len());
        let address = self.memory.add_block(Space::Device, length, *PAGE, |start, _| {
            let storage = Storage::imported(start..start + length, share.clone(), site)?;
            Ok(Block::new(storage, |storage| BlockState::Borrowed(storage, Pool::Device(owner))))
        })?;
        self.memory.loans.imports.entry(key).or_default().push_back(address);
        self.device(current).peers.extend((enables_peer && owner != current).then_some(owner));
        Ok(address)
    }

    /// Ends this process's oldest import of the key, or else its export.
    pub fn close_memory(&mut self, key: Key) -> Result<()> {
        let Loans { exports, imports } = &mut self.memory.loans;
        if let Some(address) = imports.get_mut(&key).and_then(VecDeque::pop_front) {
            imports.retain(|_, addresses| !addresses.is_empty());
            self.give_back(address);
        } else if exports.remove(&key).is_none() && self.import_share("key", key, Sort::Memory).is_ok() {
            // The driver lets a key pass that names nothing any more.
            let message = "key is another process's, and this one has no import of it left to close";
            return Err(Finding::new(Kind::BadFree, message).refuse(ACL_ERROR_RT_DRV_INTERNAL_ERROR));
        }
        Ok(())
    }
}

impl Session {
    pub fn export_memory(&mut self, address: usize, size: usize, is_public: bool) -> Result<Key> {
        self.current_context()?;
        let (region, device) = self.exportable(address, size)?;
        let (pages, first) = match region.placements.first() {
            Some(placement) => (placement.pages.clone(), placement.addresses.start),
            None => {
                self.move_into_file(&region.storage, device)?;
                // Another thread may have freed it during the move.
                self.exportable(address, size)?;
                (region.storage.pages().expect("it was moved there").clone(), region.storage.addresses.start)
            }
        };
        let start = pages.offsets.start + (address - first);
        let share = self.new_share_of((pages.file.clone(), start..start + size), Sort::Memory, device, is_public)?;
        // Another process's writes cannot be seen.
        region.mark_written(&Footprint::contiguous(address, size));
        let key = share.key;
        self.memory.loans.exports.insert(key, (Arc::new(share), address..address + size));
        Ok(key)
    }

    fn move_into_file(&mut self, storage: &Storage, device: usize) -> Result<()> {
        if storage.pages().is_some() {
            return Ok(());
        }
        let length = (storage.padded_end - storage.addresses.start).next_multiple_of(*PAGE);
        let pages = self.memory.new_pages(length, device).map_err(|error| out_of_host_memory(length, &error))?;
        let work = || storage.move_into(pages).map_err(|error| out_of_host_memory(length, &error));
        self.run_claimed(&[storage.whole_access()], work)
    }
}

impl Storage {
    /// A claim of it keeps all work off the storage.
    pub(in crate::runtime::memory) fn whole_access(&self) -> Access {
        let bytes = Footprint::contiguous(self.addresses.start, self.padded_end - self.addresses.start);
        Access { name: "", bytes, writes: true, allocation: self.allocated, part: None }
    }

    /// The mistake of using an import that its exporter has taken back.
    pub(in crate::runtime::memory) fn check_import(&self, name: &str) -> Result<(), Finding> {
        let Some(share) = self.import().filter(|share| share.is_closed()) else { return Ok(()) };
        let message = format!("{name} is memory of process {}, which has closed or freed it", share.key.process());
        Err(Finding::new(Kind::UseAfterFree, message).with(Role::Allocation, self.allocated))
    }
}
