//! The allocations that are live or remembered, by address.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::arena::{Arena, Chunk};
use super::mapping::{Mapping, SharedFile};
use super::physical::{Pages, Placements};
use super::pinned::PinnedTraffic;
use super::region::Pool;
use super::sharing::{Files, Loans};
use super::storage::Storage;
use crate::base::status::*;
use crate::base::{Error, Finding, IntervalMap, Kind, Result, Role, Site};
use crate::runtime::handles::{HandleKind, Table};
use crate::runtime::leaks::Leaks;

/// How many freed allocations are remembered with the call that freed them.
const REMEMBERED: usize = 16 << 10;

/// Where addresses come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Space {
    Device,
    /// Pinned memory among pages that the host cannot touch.
    Guarded,
    /// Pinned memory among ordinary pages, which costs the process no mappings.
    Unguarded,
}

pub(super) struct Block {
    /// What the program asked for, and that with the card's padding.
    pub length: usize,
    pub padded_length: usize,
    pub allocated: Site,
    pub state: BlockState,
}

pub(super) enum BlockState {
    Allocated(Arc<Storage>, Pool),
    /// Addresses that physical memory is mapped into.
    Reserved(Arc<Storage>, Placements),
    /// Device addresses for the memory of the host or of another process.
    Borrowed(Arc<Storage>, Pool),
    Freed(Site),
}

impl Block {
    pub fn new(storage: Storage, state: impl FnOnce(Arc<Storage>) -> BlockState) -> (usize, Block) {
        let (Range { start, end }, allocated) = (storage.addresses.clone(), storage.allocated);
        let (length, padded_length) = (end - start, storage.padded_end - start);
        (start, Block { length, padded_length, allocated, state: state(Arc::new(storage)) })
    }
}

/// Host memory that the program has registered. Each device registers for itself.
#[derive(Clone)]
pub(super) struct Registration {
    pub addresses: Range<usize>,
    pub device: usize,
    pub site: Site,
    /// That of a pinned allocation, or else one that all registrations inside its addresses share.
    pub host: Arc<Storage>,
    /// The same bytes as the device sees them, if they are mapped.
    pub window: Option<Arc<Storage>>,
}

pub struct Memory {
    /// By [`Space`].
    arenas: [Arena; 3],
    pub(super) blocks: BTreeMap<usize, Block>,
    /// The starts of the freed blocks that are still remembered, oldest first.
    freed: VecDeque<usize>,
    /// What a reset or `aclFinalize` has freed and the program has not, so that it still may.
    pub(super) reclaimed: BTreeSet<usize>,
    pub(super) physical: Table<Arc<Pages>>,
    pub(super) physical_file: Option<Arc<SharedFile>>,
    pub pinned: PinnedTraffic,
    pub(super) registered: IntervalMap<Registration>,
    /// The pinned allocations that a device maps at the host's own addresses.
    pub(super) unified: BTreeSet<usize>,
    pub(super) files: Files,
    pub(super) loans: Loans,
}

impl Default for Memory {
    fn default() -> Memory {
        Memory {
            arenas: [Arena::new(false), Arena::new(false), Arena::new(true)],
            blocks: BTreeMap::new(),
            freed: VecDeque::new(),
            reclaimed: BTreeSet::new(),
            physical: Table::new(HandleKind::PhysicalMemory),
            physical_file: None,
            pinned: PinnedTraffic::default(),
            registered: IntervalMap::default(),
            unified: BTreeSet::new(),
            files: Files::default(),
            loans: Loans::default(),
        }
    }
}

impl Memory {
    pub(super) fn block_at(&self, address: usize) -> Option<(usize, &Block)> {
        let (&start, block) = self.blocks.range(..=address).next_back()?;
        (address - start < block.padded_length).then_some((start, block))
    }

    pub(super) fn arena(&self, space: Space) -> &Arena {
        &self.arenas[space as usize]
    }

    pub(super) fn chunk_at(&self, address: usize) -> Option<&Chunk> {
        self.arenas.iter().find_map(|arena| arena.chunk_at(address))
    }

    /// Finds `length` addresses, in which `build` makes a block, given the first and the chunk that they are in.
    pub(super) fn add_block(
        &mut self,
        space: Space,
        length: usize,
        alignment: usize,
        build: impl Fn(usize, Arc<Mapping>) -> io::Result<(usize, Block)>,
    ) -> Result<usize> {
        let attempt = |arena: &mut Arena| {
            let (start, chunk) = arena.take(length, alignment)?;
            build(start, chunk).inspect_err(|_| arena.release(start))
        };
        let made = attempt(&mut self.arenas[space as usize]).or_else(|error| {
            // Freed addresses are given up only if that can help, since a stale pointer into them goes unrecognised.
            let missing = length.saturating_sub(self.arenas.iter().map(Arena::spent_bytes).sum());
            if missing > 0 && Mapping::new(missing, false).is_err() {
                return Err(error);
            }
            self.evict_chunks(true);
            attempt(&mut self.arenas[space as usize])
        });
        let (start, block) = made.map_err(|error| out_of_host_memory(length, &error))?;
        self.blocks.insert(start, block);
        Ok(start)
    }

    /// The same at a device address that the program has chosen, and that it may have released before.
    pub(super) fn add_block_at(&mut self, start: usize, block: Block) -> io::Result<()> {
        let (arena, addresses) = (&mut self.arenas[Space::Device as usize], start..start + block.length);
        for chunk in arena.evict_within(&addresses) {
            self.blocks.extract_if(chunk, |_, _| true).for_each(drop);
        }
        arena.take_exactly(addresses)?;
        self.blocks.insert(start, block);
        Ok(())
    }

    /// Marks the block as freed and returns what it was.
    pub(super) fn end_block(&mut self, start: usize, site: Site) -> BlockState {
        let block = self.blocks.get_mut(&start).expect("the caller found the block");
        let state = std::mem::replace(&mut block.state, BlockState::Freed(site));
        self.arenas.iter_mut().for_each(|arena| arena.release(start));
        self.freed.push_back(start);
        if self.freed.len() > REMEMBERED
            && let Some(oldest) = self.freed.pop_front()
        {
            // Its chunk may have been given back, and its address handed out again.
            if self.blocks.get(&oldest).is_some_and(|block| matches!(block.state, BlockState::Freed(_))) {
                self.blocks.remove(&oldest);
            }
            self.arenas.iter_mut().for_each(|arena| arena.forget(oldest));
        }
        self.evict_chunks(false);
        state
    }

    fn evict_chunks(&mut self, is_urgent: bool) {
        while let Some(chunk) = self.arenas.iter_mut().find_map(|arena| arena.evict(is_urgent)) {
            self.blocks.extract_if(chunk, |_, _| true).for_each(drop);
        }
    }

    /// The live block that starts at `address`, if `is_ours` accepts it for the function that is freeing it.
    pub(super) fn block_to_free(&self, name: &str, address: usize, is_ours: fn(&BlockState) -> bool) -> Result<&Block> {
        let bad = |what: String| Finding::new(Kind::BadFree, format!("{name} ({address:#x}) {what}"));
        let finding = match self.block_at(address) {
            None => bad("is in no live allocation of this library".to_owned()),
            Some((start, block)) => match block.state {
                BlockState::Freed(freed) => {
                    bad(format!("was already freed by {}", freed.function)).with(Role::Free, freed)
                }
                _ if address != start => bad(format!(
                    "is byte {} of an allocation of {} bytes, not its start",
                    address - start,
                    block.length
                )),
                _ if is_ours(&block.state) => return Ok(block),
                _ => bad(format!("comes from {}, so {} must free it", block.allocated.function, releaser(block))),
            }
            .with(Role::Allocation, block.allocated),
        };
        Err(finding.refuse(ACL_ERROR_RT_PARAM_INVALID))
    }

    pub(in crate::runtime) fn list_leaks(&self, leaks: &mut Leaks) {
        for block in self.blocks.values() {
            let what = match block.state {
                BlockState::Allocated(_, Pool::Device(_)) => "device memory",
                BlockState::Allocated(_, Pool::Pinned) => "pinned memory",
                BlockState::Reserved(..) => "an address range",
                BlockState::Borrowed(ref storage, _) if !storage.is_window() => "imported memory",
                BlockState::Borrowed(..) | BlockState::Freed(_) => continue,
            };
            leaks.add(block.allocated, what, block.length);
        }
        self.list_registrations(leaks);
        self.physical.iter().for_each(|(_, pages, created)| leaks.add(created, "physical memory", pages.offsets.len()));
    }
}

fn releaser(block: &Block) -> &'static str {
    match block.state {
        BlockState::Allocated(_, Pool::Pinned) => "aclrtFreeHost",
        BlockState::Reserved(..) => "aclrtReleaseMemAddress",
        BlockState::Borrowed(ref storage, _) if storage.is_window() => "aclrtHostUnregister",
        BlockState::Borrowed(..) => "aclrtIpcMemClose",
        _ => "aclrtFree",
    }
}

pub(super) fn out_of_host_memory(size: usize, error: &io::Error) -> Error {
    Error::new(ACL_ERROR_RT_MEMORY_ALLOCATION, format!("{size} bytes are more than the host can provide: {error}"))
}
