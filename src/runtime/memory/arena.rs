//! Addresses for allocations: far apart, and not reused for a long time, so that a stray pointer hits nothing.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::mapping::Mapping;

/// The unused addresses on each side of an allocation.
pub(super) const GAP: usize = 16 << 10;
const CHUNK: usize = 64 << 20;
/// How much address space stays reserved after its allocations are gone. Valgrind and `ulimit -v` count it.
const QUARANTINE: usize = 2 << 30;

pub(super) struct Chunk {
    pub mapping: Arc<Mapping>,
    live_blocks: usize,
    /// Whether an address in no known block may once have been in one.
    pub has_forgotten_blocks: bool,
}

impl Chunk {
    pub fn start(&self) -> usize {
        self.mapping.range().start
    }

    pub fn end(&self) -> usize {
        self.mapping.range().end
    }
}

pub(super) struct Arena {
    is_accessible: bool,
    pub live_blocks: usize,
    chunks: BTreeMap<usize, Chunk>,
    /// No chunk has ever reached beyond this.
    ceiling: usize,
    /// The part of the newest chunk that has not been handed out.
    unused: Range<usize>,
    /// The chunks that will never be used again, oldest first.
    spent: VecDeque<Range<usize>>,
}

impl Arena {
    pub fn new(is_accessible: bool) -> Arena {
        Arena {
            is_accessible,
            live_blocks: 0,
            chunks: BTreeMap::new(),
            ceiling: 0,
            unused: 0..0,
            spent: VecDeque::new(),
        }
    }

    #[inline]
    pub fn chunk_at(&self, address: usize) -> Option<&Chunk> {
        // Most questions are about a pointer to the stack, which lies above every chunk.
        if address >= self.ceiling {
            return None;
        }
        self.chunks.range(..=address).next_back().map(|(_, chunk)| chunk).filter(|chunk| address < chunk.end())
    }

    fn add_chunk(&mut self, mapping: Arc<Mapping>, live_blocks: usize) {
        self.ceiling = self.ceiling.max(mapping.range().end);
        self.chunks.insert(mapping.range().start, Chunk { mapping, live_blocks, has_forgotten_blocks: false });
    }

    fn chunk_mut(&mut self, address: usize) -> Option<&mut Chunk> {
        self.chunks.range_mut(..=address).next_back().map(|(_, chunk)| chunk).filter(|chunk| address < chunk.end())
    }

    /// Returns the address, and the mapping that it is in.
    pub fn take(&mut self, length: usize, alignment: usize) -> io::Result<(usize, Arc<Mapping>)> {
        let needed = length.checked_add(alignment + 2 * GAP).ok_or(io::ErrorKind::OutOfMemory)?;
        if needed > self.unused.len() {
            let mapping = Arc::new(Mapping::new(needed.max(CHUNK), self.is_accessible)?);
            let previous = std::mem::replace(&mut self.unused, mapping.range());
            self.add_chunk(mapping, 0);
            self.note_if_spent(previous.start);
        }
        let address = (self.unused.start + GAP).next_multiple_of(alignment);
        self.unused.start = address + length;
        self.live_blocks += 1;
        let chunk = self.chunk_mut(address).expect("the newest chunk is kept");
        chunk.live_blocks += 1;
        Ok((address, chunk.mapping.clone()))
    }

    /// Makes the addresses a chunk of their own, if nothing in the process has them.
    pub fn take_exactly(&mut self, addresses: Range<usize>) -> io::Result<()> {
        let mapping = Arc::new(Mapping::inaccessible_at(addresses)?);
        self.add_chunk(mapping, 1);
        self.live_blocks += 1;
        Ok(())
    }

    /// Gives back the spent chunks that touch the addresses.
    pub fn evict_within(&mut self, addresses: &Range<usize>) -> VecDeque<Range<usize>> {
        let touches = |chunk: &Range<usize>| chunk.start < addresses.end && addresses.start < chunk.end;
        let (evicted, kept): (VecDeque<_>, _) = self.spent.drain(..).partition(touches);
        self.spent = kept;
        evicted.iter().for_each(|chunk| drop(self.chunks.remove(&chunk.start)));
        evicted
    }

    pub fn release(&mut self, address: usize) {
        if let Some(chunk) = self.chunk_mut(address) {
            chunk.live_blocks -= 1;
            self.live_blocks -= 1;
            self.note_if_spent(address);
        }
    }

    pub fn forget(&mut self, address: usize) {
        self.chunk_mut(address).into_iter().for_each(|chunk| chunk.has_forgotten_blocks = true);
    }

    fn note_if_spent(&mut self, address: usize) {
        let spent = self.chunk_at(address).filter(|chunk| chunk.live_blocks == 0 && chunk.end() != self.unused.end);
        self.spent.extend(spent.map(|chunk| chunk.mapping.range()));
    }

    pub fn spent_bytes(&self) -> usize {
        self.spent.iter().map(Range::len).sum()
    }

    /// Gives back the oldest spent chunk if too many are held, or if addresses have run out.
    pub fn evict(&mut self, is_urgent: bool) -> Option<Range<usize>> {
        let held = self.spent_bytes() - self.spent.back().map_or(0, Range::len);
        let range = if is_urgent || held > QUARANTINE { self.spent.pop_front()? } else { return None };
        self.chunks.remove(&range.start);
        Some(range)
    }
}
