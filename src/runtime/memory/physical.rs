//! Physical memory, and where a reservation shows it.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, OnceLock, Weak};

use super::mapping::SharedFile;
use super::sharing::Share;
use super::written::Written;
use crate::base::{Access, Finding, Kind, Role, Site};

/// The bytes of one `aclrtMallocPhysical`. Queued work keeps them after the program has let go.
pub(super) struct Pages {
    pub file: Arc<SharedFile>,
    pub offsets: Range<usize>,
    pub device: usize,
    /// By physical address.
    pub written: Written,
    /// How often they have been mapped.
    pub placements: AtomicUsize,
    /// The handle and the live mappings. The device's capacity returns when none is left.
    pub holders: AtomicUsize,
    /// Present once they have been exported, or if they were imported.
    pub share: OnceLock<Arc<Share>>,
}

impl Pages {
    pub fn new(file: Arc<SharedFile>, length: usize, device: usize) -> io::Result<Pages> {
        let offsets = file.append(length)?;
        let written = Written::new(Access::FIRST_PHYSICAL + offsets.start..Access::FIRST_PHYSICAL + offsets.end);
        Ok(Pages { file, offsets, device, written, placements: 0.into(), holders: 1.into(), share: OnceLock::new() })
    }

    /// Where they are, which for imported ones is in the exporter's file.
    pub fn bytes(&self) -> (Arc<SharedFile>, Range<usize>) {
        let shared = self.share.get().and_then(|share| share.data.clone());
        shared.unwrap_or_else(|| (self.file.clone(), self.offsets.clone()))
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // Shared ones are discarded by the last process to let go.
        if self.share.get().is_none() {
            self.file.discard(self.offsets.clone());
        }
    }
}

/// One `aclrtMapMem`.
pub(super) struct Placement {
    pub addresses: Range<usize>,
    pub pages: Arc<Pages>,
    /// A bit for each other device that may use it.
    pub granted: AtomicU64,
    pub is_open_to_host: AtomicBool,
}

impl Placement {
    pub fn new(addresses: Range<usize>, pages: Arc<Pages>) -> Placement {
        Placement { addresses, pages, granted: 0.into(), is_open_to_host: false.into() }
    }

    /// The physical address of its first byte.
    pub fn physical(&self) -> usize {
        Access::FIRST_PHYSICAL + self.pages.offsets.start
    }
}

enum Entry {
    Mapped(Arc<Placement>),
    /// Queued work may still hold the placement.
    Unmapped {
        end: usize,
        by: Site,
        placement: Weak<Placement>,
    },
}

impl Entry {
    fn end(&self) -> usize {
        match self {
            Entry::Mapped(placement) => placement.addresses.end,
            Entry::Unmapped { end, .. } => *end,
        }
    }

    fn live(&self) -> Option<&Arc<Placement>> {
        if let Entry::Mapped(placement) = self { Some(placement) } else { None }
    }
}

/// What is and was mapped in one reservation.
#[derive(Default)]
pub(super) struct Placements {
    /// By first address.
    entries: BTreeMap<usize, Entry>,
    live_count: usize,
    latest_device: usize,
}

impl Placements {
    pub fn live(&self) -> impl Iterator<Item = &Arc<Placement>> {
        self.entries.values().filter_map(Entry::live)
    }

    /// The device whose memory is mapped, if any is.
    pub fn device(&self) -> Option<usize> {
        (self.live_count > 0).then_some(self.latest_device)
    }

    /// From the last to the first.
    fn overlapping(&self, addresses: Range<usize>) -> impl Iterator<Item = (&usize, &Entry)> {
        self.entries.range(..addresses.end).rev().take_while(move |(_, entry)| entry.end() > addresses.start)
    }

    pub fn live_in(&self, addresses: Range<usize>) -> Option<&Arc<Placement>> {
        self.overlapping(addresses).find_map(|(_, entry)| entry.live())
    }

    /// Whether queued work still uses memory that has been unmapped from the addresses.
    pub fn are_still_used(&self, addresses: Range<usize>) -> bool {
        let is_used =
            |entry: &Entry| matches!(entry, Entry::Unmapped { placement, .. } if placement.strong_count() > 0);
        self.overlapping(addresses).any(|(_, entry)| is_used(entry))
    }

    /// The placements that make up `addresses`, all of which must be mapped; there is at least one.
    pub fn covering(&self, name: &str, addresses: Range<usize>) -> Result<Box<[Arc<Placement>]>, Finding> {
        let (mut address, mut found) = (addresses.start, Vec::with_capacity(1));
        while address < addresses.end || found.is_empty() {
            let reaches = |what| format!("{name} reaches {address:#x}, where {what}");
            match self.overlapping(address..address + 1).next() {
                Some((_, Entry::Mapped(placement))) => {
                    address = placement.addresses.end;
                    found.push(placement.clone());
                }
                Some((_, &Entry::Unmapped { by, .. })) => {
                    let finding = Finding::new(Kind::UseAfterFree, reaches("memory has been unmapped"));
                    return Err(finding.with(Role::Free, by));
                }
                None => {
                    return Err(Finding::new(
                        Kind::OutOfBounds,
                        reaches("addresses are reserved but nothing is mapped"),
                    ));
                }
            }
        }
        Ok(found.into())
    }

    /// Nothing may be mapped at its addresses.
    pub fn insert(&mut self, placement: Placement) {
        let replaced: Vec<_> = self.overlapping(placement.addresses.clone()).map(|(&start, _)| start).collect();
        replaced.iter().for_each(|start| drop(self.entries.remove(start)));
        (self.live_count, self.latest_device) = (self.live_count + 1, placement.pages.device);
        self.entries.insert(placement.addresses.start, Entry::Mapped(Arc::new(placement)));
    }

    pub fn remove(&mut self, start: usize, by: Site) -> Option<Arc<Placement>> {
        let entry = self.entries.get_mut(&start)?;
        let placement = entry.live()?.clone();
        *entry = Entry::Unmapped { end: placement.addresses.end, by, placement: Arc::downgrade(&placement) };
        self.live_count -= 1;
        Some(placement)
    }
}
