//! Memory as a graph remembers it: by address, without keeping it alive.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::blocks::Memory;
use super::bytes::copy_bytes;
use super::region::Region;
use super::transfer::{Rows, Shape, Source, Transfer};
use super::zeroed::Zeroed;
use crate::base::{Access, Accesses, Finding, Footprint, Kind, Role, Site};
use crate::runtime::State;

pub struct Detached {
    /// The argument that names it.
    name: &'static str,
    /// The start of its allocation.
    base: usize,
    offsets: Range<usize>,
    allocated: Site,
    /// The call that marked its block, if it is in a pool.
    marked: Option<Site>,
    is_window: bool,
}

impl Detached {
    fn addresses(&self) -> Range<usize> {
        self.base + self.offsets.start..self.base + self.offsets.end
    }

    pub fn read_access(&self) -> Access {
        let bytes = Footprint::contiguous(self.addresses().start, self.offsets.len());
        Access { name: self.name, bytes, writes: false, allocation: self.allocated, part: None }
    }
}

impl fmt::Display for Detached {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {:#x?}", self.name, self.addresses())
    }
}

impl Region {
    pub fn detach(&self, name: &'static str) -> Detached {
        let base = self.storage.addresses.start;
        let offsets = self.addresses.start - base..self.addresses.end - base;
        let (allocated, marked) = (self.storage.allocated, self.storage.marks.allocation(self.addresses.start));
        Detached { name, base, offsets, allocated, marked, is_window: self.is_window() }
    }
}

struct DetachedRows {
    memory: Detached,
    pitch: usize,
    shape: Shape,
}

enum DetachedSource {
    Rows(DetachedRows),
    Fill(u8),
    Kept(Arc<Zeroed>),
}

pub struct DetachedTransfer {
    to: DetachedRows,
    from: DetachedSource,
}

impl DetachedTransfer {
    pub fn memory(&self) -> impl Iterator<Item = &Detached> {
        let source = if let DetachedSource::Rows(rows) = &self.from { Some(rows) } else { None };
        source.into_iter().chain([&self.to]).map(|rows| &rows.memory)
    }
}

impl Transfer {
    /// `None` if an end is pageable memory.
    pub fn detach(self) -> Option<DetachedTransfer> {
        let detach = |Rows { name, pitch, shape, region, .. }: Rows| {
            Some(DetachedRows { memory: region?.detach(name), pitch, shape })
        };
        let from = match self.from {
            Source::Rows(rows) => DetachedSource::Rows(detach(rows)?),
            Source::Fill(byte) => DetachedSource::Fill(byte),
            Source::Kept(kept) => DetachedSource::Kept(kept),
        };
        Some(DetachedTransfer { to: detach(self.to)?, from })
    }

    /// One that puts `bytes` into the region, which has their length. `None` if the host has no room for them.
    pub fn of_bytes(name: &'static str, region: Region, bytes: &[u8]) -> Option<Transfer> {
        let (kept, shape) = (Zeroed::new(bytes.len()).ok()?, Shape::linear(bytes.len()));
        copy_bytes(kept.bytes(), &bytes.iter().map(|&byte| byte.into()).collect::<Vec<_>>());
        let to = Rows { name, addresses: region.addresses.clone(), pitch: shape.width, shape, region: Some(region) };
        Some(Transfer { to, from: Source::Kept(Arc::new(kept)) })
    }
}

impl Memory {
    /// What is at its addresses now. Other physical memory may have been mapped there, but a later allocation that
    /// happens to have them is not the same memory.
    pub fn attach(&self, memory: &Detached) -> Result<Region, Finding> {
        let &Detached { name, base, ref offsets, allocated, is_window, .. } = memory;
        if is_window && let Some(region) = self.window_in_place(allocated, memory.addresses()) {
            return Ok(region);
        }
        let is_same =
            |region: &Region| !region.placements.is_empty() || region.storage.allocated.serial == allocated.serial;
        match self.resolve(name, base, offsets.clone()) {
            Ok(Some(region)) if is_same(&region) => Ok(region),
            Err(finding) if finding.related.contains(&(Role::Allocation, allocated)) => Err(finding),
            _ => {
                let message = format!("{name} ({base:#x}) is in memory freed long ago");
                Err(Finding::new(Kind::UseAfterFree, message).with(Role::Allocation, allocated))
            }
        }
    }

    /// The mistake if its pool has taken back a block that was marked before the call with the serial `begun`.
    ///
    /// A later one is taken to belong to the graph: a capture's temporaries are freed and reused while it goes on.
    pub fn lost_block(&self, memory: &Detached, begun: u32) -> Option<Finding> {
        let marked = memory.marked.filter(|marked| marked.serial.wrapping_sub(begun).cast_signed() < 0)?;
        self.attach(memory).ok()?.storage.marks.fate(memory.name, memory.addresses().start, marked)
    }

    pub fn attach_transfer(&self, transfer: &DetachedTransfer) -> Result<Transfer, Finding> {
        let attach = |&DetachedRows { ref memory, pitch, shape }: &DetachedRows| {
            let (name, addresses) = (memory.name, memory.addresses());
            self.attach(memory).map(|region| Rows { name, addresses, pitch, shape, region: Some(region) })
        };
        let from = match &transfer.from {
            DetachedSource::Rows(rows) => Source::Rows(attach(rows)?),
            DetachedSource::Fill(byte) => Source::Fill(*byte),
            DetachedSource::Kept(kept) => Source::Kept(kept.clone()),
        };
        Ok(Transfer { to: attach(&transfer.to)?, from })
    }
}

impl State {
    /// A replay is past refusing, so an overlap through mappings made since the capture is only reported.
    pub(in crate::runtime) fn accesses_of_replayed(&mut self, transfer: &Transfer) -> Accesses {
        let mut accesses = transfer.accesses();
        if let Some(overlap) = self.add_twins(&mut accesses, transfer.regions(), |_, _| true, false) {
            self.report(self.site, &overlap);
        }
        accesses
    }
}
