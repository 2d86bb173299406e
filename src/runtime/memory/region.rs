//! A checked part of one allocation.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use super::bytes::{Span, copy_bytes, fill_bytes};
use super::ledger::Ledger;
use super::mapping::HUGE_PAGE;
use super::physical::Placement;
use super::storage::Storage;
use super::written::Written;
use super::zeroed::Zeroed;
use crate::base::{Bytes, Finding, Footprint, Kind, Role, Site};

/// A list of more gaps than this would slow every launch on a fragmented table.
const MOST_GAPS: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    Device(usize),
    Pinned,
}

#[derive(Clone)]
pub struct Region {
    pub(super) storage: Arc<Storage>,
    pub(super) addresses: Range<usize>,
    pub pool: Pool,
    /// Of a reservation, the physical memory behind the addresses, in order.
    pub(super) placements: Box<[Arc<Placement>]>,
}

pub struct Copied(Zeroed);

impl Copied {
    pub fn bytes(&self) -> Bytes<'_> {
        self.0.bytes()
    }
}

/// Some addresses, and the account of what has been written there, in which the first is called `start`.
struct Part<'a> {
    addresses: Range<usize>,
    written: &'a Written,
    start: usize,
}

impl Part<'_> {
    fn inward(&self, bytes: &Footprint) -> impl Iterator<Item = Footprint> {
        bytes.clipped(&self.addresses).into_iter().map(|piece| piece.translated(self.addresses.start, self.start))
    }

    fn outward(&self, gap: Range<usize>) -> Range<usize> {
        gap.start - self.start + self.addresses.start..gap.end - self.start + self.addresses.start
    }
}

impl Region {
    /// Of a reservation, `placements` cover the addresses and have been shown in `storage`.
    #[inline(always)]
    pub(super) fn new(
        storage: Arc<Storage>,
        addresses: Range<usize>,
        pool: Pool,
        placements: Box<[Arc<Placement>]>,
    ) -> Region {
        assert!(storage.addresses.start <= addresses.start && addresses.end <= storage.padded_end);
        Region { storage, addresses, pool, placements }
    }

    pub fn bytes(&self) -> Bytes<'_> {
        // SAFETY: regions of a reservation are made only where memory has been shown.
        unsafe { self.storage.bytes(self.addresses.clone()) }
    }

    pub(super) fn start(&self) -> usize {
        self.addresses.start
    }

    /// Whether it is the host's memory under a device address.
    pub fn is_window(&self) -> bool {
        self.storage.is_window()
    }

    /// The region must be one aligned word, which the host or another process may be using too.
    fn word(&self) -> &AtomicU64 {
        // SAFETY: any bits are a valid word, and words may be shared like the bytes that they are made of.
        let (_, words, _) = unsafe { self.bytes().align_to::<AtomicU64>() };
        &words[0]
    }

    pub fn load_word(&self) -> u64 {
        self.word().load(SeqCst)
    }

    pub fn store_word(&self, value: u64) {
        self.word().store(value, SeqCst);
    }

    /// The bytes as they are now, if the host has room for them.
    pub fn copied(&self) -> Option<Copied> {
        let copy = Zeroed::new(self.addresses.len()).ok()?;
        copy_bytes(copy.bytes(), self.bytes());
        Some(Copied(copy))
    }

    pub(super) fn fill(&self, byte: u8) {
        // SAFETY: as in `bytes`.
        if byte != 0 || !unsafe { self.storage.zero_lazily(self.addresses.clone()) } {
            fill_bytes(self.bytes(), byte);
        }
    }

    /// All of `bytes` are about to be written.
    pub fn expect_write(&self, bytes: &Footprint) {
        if bytes.run_length() >= HUGE_PAGE / 2 {
            bytes.runs().for_each(|run| self.storage.expect_write(run));
        }
    }

    /// The region must be of pinned memory.
    pub(super) fn ledger(&self) -> (&Ledger, Span<'_>) {
        self.storage.ledger().expect("the region is of pinned memory")
    }

    /// Whether other addresses may show the same bytes.
    pub fn may_have_aliases(&self) -> bool {
        self.placements.iter().any(|placement| placement.pages.placements.load(Relaxed) > 1)
    }

    /// The call that made the allocation, or marked the block in it.
    #[inline(always)]
    pub fn allocation(&self) -> Site {
        let Storage { marks, allocated, .. } = &*self.storage;
        if marks.exist() { marks.allocation(self.addresses.start).unwrap_or(*allocated) } else { *allocated }
    }

    /// The usual case: it lies within what `aclrtMalloc` was asked for, which has no marked blocks.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        let is_within = self.placements.is_empty() && self.addresses.end <= self.storage.addresses.end;
        is_within && !self.storage.marks.exist() && !self.is_window()
    }

    /// A quick test, which says no for all of a reservation.
    #[inline(always)]
    pub fn is_in_written_allocation(&self) -> bool {
        self.placements.is_empty() && self.storage.written.is_complete()
    }

    /// The mistake of using a marked block that is free, or more than it has.
    pub(super) fn misuse_of_block(&self, name: &str) -> Option<Finding> {
        self.storage.marks.misuse(name, &self.addresses)
    }

    pub fn forget_contents(&self) {
        self.mark_unwritten(self.addresses.start..self.addresses.end.min(self.storage.addresses.end));
    }

    /// The distance of one of its addresses from the start of what [`Region::allocation`] made.
    pub fn offset_of(&self, address: usize) -> usize {
        address - self.storage.marks.start(self.addresses.start).unwrap_or(self.storage.addresses.start)
    }

    /// The warning for a region that reaches into the card's padding.
    pub(super) fn use_of_padding(&self, name: &str) -> Option<Finding> {
        if self.addresses.end <= self.storage.addresses.end || self.addresses.is_empty() {
            return None;
        }
        let message = format!(
            "{name} needs {} bytes, counted from the start of its allocation, which has {}; it fits only because the \
             card pads that to {}",
            self.addresses.end - self.storage.addresses.start,
            self.storage.addresses.len(),
            self.storage.padded_end - self.storage.addresses.start,
        );
        Some(Finding::new(Kind::OutOfBounds, message).with(Role::Allocation, self.allocation()).into_warning())
    }

    fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let Storage { addresses, written, .. } = &*self.storage;
        let own =
            self.placements.is_empty().then(|| Part { addresses: addresses.clone(), written, start: addresses.start });
        own.into_iter().chain(self.placements.iter().map(|placement| Part {
            addresses: placement.addresses.clone(),
            written: &placement.pages.written,
            start: placement.physical(),
        }))
    }

    fn incomplete_parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.parts().filter(|part| !part.written.is_complete())
    }

    /// The first `most` ranges of `within` that nothing has written, in order.
    pub(super) fn gaps(&self, within: Range<usize>, most: usize) -> Vec<Range<usize>> {
        let (within, mut gaps) = (Footprint::contiguous(within.start, within.len()), Vec::<Range<usize>>::new());
        for part in self.incomplete_parts() {
            for gap in part.inward(&within).flat_map(|piece| part.written.gaps(piece.extent(), most)) {
                match (part.outward(gap), gaps.last_mut()) {
                    (gap, Some(last)) if last.end == gap.start => last.end = gap.end,
                    (gap, _) => gaps.push(gap),
                }
            }
        }
        gaps.truncate(most);
        gaps
    }

    /// The first addresses in the region that nothing has written, in order.
    pub fn unwritten(&self) -> Vec<Range<usize>> {
        self.gaps(self.addresses.clone(), MOST_GAPS)
    }

    /// Unwritten addresses among which is one of `bytes`.
    pub fn first_unwritten(&self, bytes: &Footprint) -> Option<Range<usize>> {
        self.incomplete_parts().find_map(|part| {
            part.inward(bytes).find_map(|piece| part.written.first_gap(&piece)).map(|gap| part.outward(gap))
        })
    }

    pub fn mark_written(&self, bytes: &Footprint) {
        self.incomplete_parts().for_each(|part| part.inward(bytes).for_each(|piece| part.written.mark(&piece)));
    }

    pub fn mark_unwritten(&self, addresses: Range<usize>) {
        // The host or another process may write it unseen.
        let is_shared = |placement: &Arc<Placement>| placement.pages.share.get().is_some();
        if self.is_open_to_host() || self.storage.is_shared() || self.placements.iter().any(is_shared) {
            return;
        }
        let bytes = Footprint::contiguous(addresses.start, addresses.len());
        self.parts().for_each(|part| part.inward(&bytes).for_each(|piece| part.written.forget(piece.extent())));
    }
}
