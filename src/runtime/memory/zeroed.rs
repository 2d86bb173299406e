//! A buffer of zeros that takes memory only where it is written.

use std::io;
use std::sync::atomic::AtomicU8;

use super::mapping::{HUGE_PAGE, Mapping};
use crate::base::Bytes;

/// Below this, a mapping of its own would cost more than the allocation's work.
const LARGEST_ON_HEAP: usize = 256 << 10;
const CACHE_LINE: usize = 64;

enum Owner {
    Heap(#[expect(dead_code, reason = "it is held for its bytes")] Vec<AtomicU8>),
    Mapped(Mapping),
}

pub(super) struct Zeroed {
    start: usize,
    length: usize,
    owner: Owner,
}

impl Zeroed {
    /// It starts on a cache line, or on a huge page if it can fill one.
    pub fn new(length: usize) -> io::Result<Zeroed> {
        if length <= LARGEST_ON_HEAP {
            // Asking the allocator for the alignment would make it write all the zeros.
            let heap: Vec<AtomicU8> =
                bytemuck::try_zeroed_vec(length + CACHE_LINE).map_err(|()| io::ErrorKind::OutOfMemory)?;
            let start = heap.as_ptr().expose_provenance().next_multiple_of(CACHE_LINE);
            return Ok(Zeroed { start, length, owner: Owner::Heap(heap) });
        }
        let (room, alignment) = match length < HUGE_PAGE {
            true => (length, 1),
            false => (length.next_multiple_of(HUGE_PAGE) + HUGE_PAGE, HUGE_PAGE),
        };
        let mapping = Mapping::new(room, true)?;
        mapping.use_huge_pages(mapping.range(), false);
        Ok(Zeroed { start: mapping.range().start.next_multiple_of(alignment), length, owner: Owner::Mapped(mapping) })
    }

    pub fn start(&self) -> usize {
        self.start
    }

    pub fn bytes(&self) -> Bytes<'_> {
        // SAFETY: the owner holds that many initialised bytes from `start`. Atomics allow shared writes.
        unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(self.start), self.length) }
    }

    pub fn mapping(&self) -> Option<&Mapping> {
        match &self.owner {
            Owner::Mapped(mapping) => Some(mapping),
            Owner::Heap(_) => None,
        }
    }
}
