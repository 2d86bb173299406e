//! The bytes behind an allocation.

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use rangemap::RangeSet;

use super::bytes::{Span, fill_bytes};
use super::ledger::Ledger;
use super::mapping::{HUGE_PAGE, Mapping, PAGE};
use super::marks::Marks;
use super::physical::{Pages, Placement};
use super::sharing::Share;
use super::written::Written;
use super::zeroed::Zeroed;
use crate::base::{Bytes, Site, lock};

/// Each splits a mapping, and a process may have only so many.
const MOST_HUGE_RANGES: usize = 256;
/// What the bytes between the end of pinned memory and the end of its page hold.
const SLACK_BYTE: u8 = 0xA5;
/// Fewer zeros are written quicker than the kernel can be asked about their pages.
const FEWEST_LAZY_ZEROS: usize = 64 << 10;

pub(super) enum Backing {
    /// With the parts that have been given huge pages.
    Device(Zeroed, Mutex<RangeSet<usize>>),
    Reserved(Mapping),
    /// Pages of a larger mapping, at the very addresses that the program uses.
    Pinned {
        chunk: Arc<Mapping>,
        pages: Range<usize>,
        ledger: Box<Ledger>,
    },
    /// The program's own memory.
    Registered(Box<Ledger>),
    /// Device addresses for the bytes of `host` from `origin`.
    Window {
        host: Arc<Storage>,
        origin: usize,
        is_used: AtomicBool,
    },
    /// Another process's device memory.
    Imported(#[expect(dead_code, reason = "it is held for its bytes")] Mapping, Arc<Share>),
}

/// Shared by the allocation and by the tasks that use it, so that a free never leaves a task dangling.
pub(super) struct Storage {
    /// The addresses that the program asked for.
    pub addresses: Range<usize>,
    /// The end of the card's padding behind them.
    pub padded_end: usize,
    pub allocated: Site,
    /// Of `aclrtMalloc` memory only; physical memory keeps its own account.
    pub written: Written,
    pub marks: Marks,
    /// Where the bytes really are: in the backing, unless they have been moved.
    pub start: AtomicUsize,
    pub backing: Backing,
    pub moved: OnceLock<Moved>,
}

/// Where the bytes of a storage are once they have left its backing.
pub(super) enum Moved {
    Shared(Mapping, Arc<Pages>),
    /// The program has taken its memory back, and work that is still queued gets this instead.
    Private(#[expect(dead_code, reason = "it is held for its bytes")] Zeroed),
}

impl Storage {
    pub fn device(addresses: Range<usize>, padded_end: usize, allocated: Site) -> io::Result<Storage> {
        let bytes = Zeroed::new(padded_end - addresses.start)?;
        let (written, start) = (Written::new(addresses.clone()), bytes.start().into());
        let backing = Backing::Device(bytes, Mutex::default());
        let (marks, moved) = (Marks::default(), OnceLock::new());
        Ok(Storage { addresses, padded_end, allocated, written, marks, start, backing, moved })
    }

    /// `addresses` are in `chunk`, and no other allocation shares their pages.
    pub fn pinned(addresses: Range<usize>, chunk: Arc<Mapping>, allocated: Site) -> io::Result<Storage> {
        let pages = addresses.start - addresses.start % *PAGE..addresses.end.next_multiple_of(*PAGE);
        chunk.open(pages.clone())?;
        let (start, backing) = (addresses.start, Backing::Pinned { chunk, pages, ledger: Box::default() });
        let storage = Storage::unpadded(addresses, start, backing, allocated);
        fill_bytes(storage.slack(), SLACK_BYTE);
        Ok(storage)
    }

    /// Only the parts that [`Storage::show`] has filled may be used.
    pub fn reserved(addresses: Range<usize>, allocated: Site) -> io::Result<Storage> {
        let mapping = Mapping::new(addresses.len(), false)?;
        Ok(Storage::unpadded(addresses, mapping.range().start, Backing::Reserved(mapping), allocated))
    }

    pub fn unpadded(addresses: Range<usize>, start: usize, backing: Backing, allocated: Site) -> Storage {
        let (written, marks, start, moved) = (Written::new(0..0), Marks::default(), start.into(), OnceLock::new());
        Storage { padded_end: addresses.end, addresses, allocated, written, marks, start, backing, moved }
    }

    pub fn show(&self, placement: &Placement) -> io::Result<()> {
        let Backing::Reserved(mapping) = &self.backing else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        let (file, offsets) = placement.pages.bytes();
        mapping.show(self.real(placement.addresses.clone()), &file, offsets.start)
    }

    pub fn real(&self, addresses: Range<usize>) -> Range<usize> {
        assert!(self.addresses.start <= addresses.start && addresses.end <= self.padded_end);
        let start = self.start.load(Relaxed) + (addresses.start - self.addresses.start);
        start..start + addresses.len()
    }

    /// # Safety
    /// Of a reservation, the addresses must have been [shown](Storage::show).
    pub unsafe fn bytes(&self, addresses: Range<usize>) -> Bytes<'_> {
        let real = self.real(addresses);
        // SAFETY: `real` checked that the range is inside the backing, which `self` keeps alive, and what has been
        // shown is never taken away. Atomics allow shared writes.
        unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(real.start), real.len()) }
    }

    /// Of pinned memory: its ledger and all of its bytes.
    pub fn ledger(&self) -> Option<(&Ledger, Span<'_>)> {
        let (Backing::Pinned { ledger, .. } | Backing::Registered(ledger)) = &self.backing else {
            return None;
        };
        // SAFETY: this is no reservation.
        Some((ledger, Span { start: self.addresses.start, bytes: unsafe { self.bytes(self.addresses.clone()) } }))
    }

    /// The bytes behind pinned memory that share its last page, where an access cannot be made to fault.
    fn slack(&self) -> Bytes<'_> {
        let Backing::Pinned { pages, .. } = &self.backing else {
            return &[];
        };
        let end = self.addresses.end;
        // SAFETY: the pages are open for as long as `self` lives. Atomics allow shared writes.
        unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(end), pages.end - end) }
    }

    /// The offset of the first byte just behind pinned memory that has been written.
    pub fn overrun(&self) -> Option<usize> {
        let position = self.slack().iter().position(|byte| byte.load(Relaxed) != SLACK_BYTE)?;
        Some(self.addresses.len() + position)
    }

    /// Zeroes the addresses without committing memory, if they are many enough to be worth it. Says whether it did.
    ///
    /// # Safety
    /// As for [`Storage::bytes`].
    pub unsafe fn zero_lazily(&self, addresses: Range<usize>) -> bool {
        let (mapping, is_shared) = match &self.backing {
            _ if addresses.len() < FEWEST_LAZY_ZEROS => return false,
            Backing::Device(bytes, _) => match self.moved.get() {
                Some(Moved::Shared(mapping, _)) => (Some(mapping), true),
                _ => (bytes.mapping(), false),
            },
            Backing::Reserved(mapping) => (Some(mapping), true),
            Backing::Pinned { chunk, .. } => (Some(&**chunk), false),
            Backing::Registered(_) | Backing::Window { .. } | Backing::Imported(..) => return false,
        };
        // SAFETY: all of the storage can be written, but for what the caller has ruled out.
        mapping.map(|mapping| unsafe { mapping.zero(self.real(addresses), is_shared) }).is_some()
    }

    /// Gives huge pages to those that a write of all of `addresses` fills at least half of. Without them a gather
    /// spends its time on address translation; with them everywhere, a few stray bytes would commit 2 MiB each.
    pub fn expect_write(&self, addresses: Range<usize>) {
        let Backing::Device(bytes, huge) = &self.backing else {
            return;
        };
        let Some(mapping) = bytes.mapping() else {
            return;
        };
        let (real, mut huge) = (self.real(addresses), lock(huge));
        let pages = (real.start - HUGE_PAGE / 2).next_multiple_of(HUGE_PAGE)
            ..(real.end + HUGE_PAGE / 2) / HUGE_PAGE * HUGE_PAGE;
        let is_inside = mapping.range().start <= pages.start && pages.end <= mapping.range().end;
        if is_inside && !pages.is_empty() && huge.len() < MOST_HUGE_RANGES && huge.gaps(&pages).next().is_some() {
            mapping.use_huge_pages(pages.clone(), true);
            huge.insert(pages);
        }
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        if let Backing::Pinned { chunk, pages, .. } = &self.backing {
            // SAFETY: no other allocation shares the pages, and the last user of this one is gone.
            unsafe { chunk.close(pages.clone()) };
        }
    }
}
