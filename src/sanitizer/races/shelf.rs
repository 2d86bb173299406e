//! Uses of memory by one stream, filed by their bytes.

use std::sync::Arc;

use smallvec::SmallVec;

use super::footprints::FootprintMap;
use crate::base::{Access, Footprint, TaskId, Ticket};

#[derive(Clone)]
pub struct Use {
    pub task: TaskId,
    pub access: Access,
}

/// The tickets after one and up to another.
#[derive(Clone, Copy)]
pub struct Window {
    pub after: Ticket,
    pub through: Ticket,
}

impl Window {
    pub fn holds(self, ticket: Ticket) -> bool {
        self.after < ticket && ticket <= self.through
    }
}

/// A use, and the bytes of it that were hit.
pub type Hit<'a> = (&'a Footprint, &'a Use);

/// Oldest first.
type Versions = SmallVec<[Arc<Use>; 1]>;

#[derive(Default)]
pub struct Shelf {
    /// Reads, then writes.
    maps: [FootprintMap<Versions>; 2],
    newest: Ticket,
    size_when_swept: usize,
}

impl Shelf {
    /// No search will ask for less than `asked`. So a use up to its end replaces earlier ones of the same bytes, which
    /// keeps a loop of launches flat.
    pub fn add(&mut self, bytes: &Footprint, new: Arc<Use>, asked: Window) {
        self.newest = self.newest.max(new.task.ticket);
        let versions = self.maps[usize::from(new.access.writes)].entry(bytes);
        if new.task.ticket <= asked.through {
            versions.clear();
        }
        versions.push(new);
        let replaced = versions.partition_point(|old| old.task.ticket <= asked.through).saturating_sub(1);
        versions.drain(..replaced);
        if self.size() > 2 * self.size_when_swept + 32 {
            let is_needed = |versions: &mut Versions| versions.last().is_some_and(|it| it.task.ticket > asked.after);
            self.maps.iter_mut().for_each(|map| map.retain(is_needed));
            self.size_when_swept = self.size();
        }
    }

    fn size(&self) -> usize {
        self.maps.iter().map(FootprintMap::len).sum()
    }

    /// Uses that share a byte with `bytes` where either side writes, among them the last.
    pub fn conflicts<'a>(&'a self, bytes: &Footprint, writes: bool, window: Window) -> impl Iterator<Item = Hit<'a>> {
        let maps = if self.newest > window.after { &self.maps[usize::from(!writes)..] } else { &[] };
        maps.iter().flat_map(|map| map.near(bytes)).filter_map(move |(theirs, versions)| {
            let last = versions[..versions.partition_point(|it| it.task.ticket <= window.through)].last()?;
            (window.holds(last.task.ticket) && bytes.overlaps(theirs)).then_some((theirs, &**last))
        })
    }

    pub fn last_conflict<'a>(&'a self, bytes: &Footprint, writes: bool, window: Window) -> Option<Hit<'a>> {
        self.conflicts(bytes, writes, window).max_by_key(|(_, other)| other.task.ticket)
    }

    /// Each with whether it is written.
    pub fn footprints(&self) -> impl Iterator<Item = (&Footprint, bool)> {
        self.maps.iter().zip([false, true]).flat_map(|(map, writes)| map.keys().map(move |bytes| (bytes, writes)))
    }
}
