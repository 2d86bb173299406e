//! The bytes behind an allocation.

use std::alloc::{self, Layout};
use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::Pool;
use super::mapping::{HUGE_PAGE, Mapping, PAGE, SharedFile};
use super::written::Written;
use crate::base::{Bytes, Footprint, Site};

/// Below this, a mapping of its own would cost more than the allocation's work.
const LARGEST_ON_HEAP: usize = 256 << 10;
const CACHE_LINE: usize = 64;

enum Backing {
    Heap(Layout),
    Mapped(Mapping),
    /// Pages of a larger mapping, at the very addresses that the program uses.
    Pinned(Arc<Mapping>),
}

/// Shared by the allocation and by the tasks that use it, so that a free never leaves a task dangling.
pub(super) struct Storage {
    /// The addresses that the program knows it by.
    addresses: Range<usize>,
    /// Where the bytes really are.
    start: usize,
    backing: Backing,
    allocated: Site,
    pub written: Written,
}

impl Storage {
    pub fn device(addresses: Range<usize>, allocated: Site) -> io::Result<Storage> {
        let length = addresses.len();
        let (start, backing) = if length <= LARGEST_ON_HEAP {
            let layout = Layout::from_size_align(length.max(1), CACHE_LINE).map_err(io::Error::other)?;
            // SAFETY: the layout's size is not zero.
            let start = unsafe { alloc::alloc_zeroed(layout) };
            if start.is_null() {
                return Err(io::ErrorKind::OutOfMemory.into());
            }
            (start.expose_provenance(), Backing::Heap(layout))
        } else if length < HUGE_PAGE {
            let mapping = Mapping::new(length, true)?;
            (mapping.range().start, Backing::Mapped(mapping))
        } else {
            let mapping = Mapping::new(length.next_multiple_of(HUGE_PAGE) + HUGE_PAGE, true)?;
            mapping.prefer_huge_pages();
            (mapping.range().start.next_multiple_of(HUGE_PAGE), Backing::Mapped(mapping))
        };
        Ok(Storage::new(addresses, start, backing, allocated))
    }

    /// `addresses` start on a page of `chunk`, and no other allocation shares their pages.
    pub fn pinned(addresses: Range<usize>, chunk: Arc<Mapping>, allocated: Site) -> Storage {
        assert!(chunk.range().start <= addresses.start && addresses.end <= chunk.range().end);
        Storage::new(addresses.clone(), addresses.start, Backing::Pinned(chunk), allocated)
    }

    /// Only the parts that [`Storage::map`] has filled may be used.
    pub fn reserved(addresses: Range<usize>, allocated: Site) -> io::Result<Storage> {
        let mapping = Mapping::new(addresses.len(), false)?;
        Ok(Storage::new(addresses, mapping.range().start, Backing::Mapped(mapping), allocated))
    }

    fn new(addresses: Range<usize>, start: usize, backing: Backing, allocated: Site) -> Storage {
        Storage { written: Written::new(addresses.clone()), addresses, start, backing, allocated }
    }

    pub fn map(&self, addresses: Range<usize>, file: &SharedFile, offset: usize) -> io::Result<()> {
        let Backing::Mapped(mapping) = &self.backing else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        let start = self.start + (addresses.start - self.addresses.start);
        mapping.show(start..start + addresses.len(), file, offset)
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        match &self.backing {
            // SAFETY: `start` came from the allocator with this layout, and the last user is gone.
            Backing::Heap(layout) => unsafe {
                alloc::dealloc(std::ptr::with_exposed_provenance_mut(self.start), *layout)
            },
            Backing::Pinned(chunk) => chunk.discard(self.addresses.start..self.addresses.end.next_multiple_of(*PAGE)),
            Backing::Mapped(_) => {}
        }
    }
}

/// A checked part of one allocation.
#[derive(Clone)]
pub struct Region {
    storage: Arc<Storage>,
    addresses: Range<usize>,
    pub pool: Pool,
}

impl Region {
    pub(super) fn new(storage: Arc<Storage>, addresses: Range<usize>, pool: Pool) -> Region {
        assert!(storage.addresses.start <= addresses.start && addresses.end <= storage.addresses.end);
        Region { storage, addresses, pool }
    }

    pub fn bytes(&self) -> Bytes<'_> {
        let start = std::ptr::with_exposed_provenance(self.storage.start + self.offset_of(self.addresses.start));
        // SAFETY: `new` checked that the range is inside the storage, which `self` keeps alive; of a reservation,
        // regions are made only where memory is mapped, and that is never taken away. Atomics allow shared writes.
        unsafe { std::slice::from_raw_parts(start, self.addresses.len()) }
    }

    pub fn allocation(&self) -> Site {
        self.storage.allocated
    }

    /// The distance of an address from the start of the allocation.
    pub fn offset_of(&self, address: usize) -> usize {
        address - self.storage.addresses.start
    }

    /// The addresses in the region that nothing has written, in order.
    pub fn unwritten(&self) -> Vec<Range<usize>> {
        self.storage.written.gaps(self.addresses.clone())
    }

    pub fn mark_written(&self, bytes: &Footprint) {
        self.storage.written.mark(bytes);
    }
}
