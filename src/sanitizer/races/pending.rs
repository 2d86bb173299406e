//! All that is known of the streams that have work in flight.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use super::footprints::FootprintMap;
use super::history::History;
use super::shelf::Window;
use super::touched::Touched;
use crate::base::{Access, Footprint, StreamId, TaskId, Ticket};

/// With more streams than this, it pays to look up which of them to ask.
const FEW_STREAMS: usize = 8;

#[derive(Default)]
pub struct Pending {
    pub ordered: History,
    /// Tasks that a record still to come holds back. They follow what the host does now, so only a free harms them.
    pub unordered: History,
    pub touched: Option<Box<Touched>>,
    /// The last indexed task that has run.
    pub ran_through: Ticket,
    /// The last task that a callback follows, which may have told the host of its end.
    pub signalled: Ticket,
    /// For each open doubt, by its number, what counted when it arose.
    pub pins: BTreeMap<u64, Window>,
}

impl Pending {
    /// No search, now or for an open doubt, starts before this window or ends inside it.
    pub fn asked(&self) -> Window {
        self.pins.first_key_value().map_or(self.ordered.window_to_come(), |(_, &oldest)| oldest)
    }

    pub fn add_unordered(&mut self, task: TaskId, accesses: &[Access]) {
        self.unordered.add(task, accesses, self.unordered.window_to_come());
    }

    /// For one who is about to search its histories.
    pub fn tidied(&mut self) -> &Pending {
        self.ordered.tidy(self.asked());
        self.unordered.tidy(self.unordered.window_to_come());
        self
    }
}

/// Which streams use which bytes. It may also name some that no longer do.
#[derive(Default)]
struct Directory {
    /// Readers, then writers.
    users: [FootprintMap<BTreeSet<StreamId>>; 2],
    /// What it took to build, and the work that it has seen since.
    cost: usize,
    wear: usize,
}

impl Directory {
    fn add(&mut self, stream: StreamId, bytes: &Footprint, writes: bool) {
        self.wear += usize::from(self.users[usize::from(writes)].entry(bytes).insert(stream));
    }

    /// `None` if asking all `active` streams is less work.
    fn users(&mut self, accesses: &[Access], active: usize) -> Option<SmallVec<[StreamId; FEW_STREAMS]>> {
        let near = accesses.iter().flat_map(|access| {
            self.users[usize::from(!access.writes)..].iter().flat_map(|users| users.near(&access.bytes))
        });
        let most = active * accesses.len();
        let mut found: SmallVec<_> = near.flat_map(|(_, streams)| streams).copied().take(most).collect();
        let is_whole = found.len() < most;
        self.wear += found.len() / FEW_STREAMS;
        found.sort_unstable();
        found.dedup();
        is_whole.then_some(found)
    }
}

#[derive(Default)]
pub struct Streams {
    active: BTreeMap<StreamId, Box<Pending>>,
    /// Kept for its buffers.
    spare: Option<Box<Pending>>,
    directory: Option<Box<Directory>>,
}

impl Streams {
    pub fn get(&self, stream: StreamId) -> Option<&Pending> {
        self.active.get(&stream).map(|pending| &**pending)
    }

    pub fn get_mut(&mut self, stream: StreamId) -> Option<&mut Pending> {
        self.active.get_mut(&stream).map(|pending| &mut **pending)
    }

    /// For a task that is about to be added to one of the stream's histories.
    pub fn admit(&mut self, stream: StreamId, accesses: &[Access]) -> &mut Pending {
        if let Some(directory) = &mut self.directory {
            accesses.iter().for_each(|access| directory.add(stream, &access.bytes, access.writes));
        }
        self.active.entry(stream).or_insert_with(|| self.spare.take().unwrap_or_default())
    }

    /// Drops what no longer counts, after `change`.
    pub fn update(&mut self, stream: StreamId, change: impl FnOnce(&mut Pending)) {
        let Some(pending) = self.active.get_mut(&stream) else { return };
        change(pending);
        let asked = pending.asked();
        pending.touched.iter_mut().for_each(|touched| touched.forget(asked));
        if !pending.ordered.is_empty() || !pending.pins.is_empty() {
            return;
        }
        pending.ordered.clear();
        pending.touched = None;
        if pending.unordered.is_empty() {
            pending.unordered.clear();
            (pending.ran_through, pending.signalled) = (0, 0);
            self.spare = self.active.remove(&stream);
            self.directory.take_if(|_| self.active.is_empty());
        }
    }

    /// The streams other than `own` that may have a conflict with the accesses, in order.
    pub fn rivals(&mut self, accesses: &[Access], own: Option<StreamId>) -> SmallVec<[StreamId; FEW_STREAMS]> {
        self.directory.take_if(|directory| directory.wear > 4 * directory.cost + 1024);
        let active = self.active.len();
        let found = (active > FEW_STREAMS).then(|| self.directory().users(accesses, active)).flatten();
        let mut rivals = found.unwrap_or_else(|| self.active.keys().copied().collect());
        rivals.retain(|stream| Some(*stream) != own);
        rivals
    }

    fn directory(&mut self) -> &mut Directory {
        self.directory.get_or_insert_with(|| {
            let mut directory = Box::<Directory>::default();
            for (&stream, pending) in &self.active {
                for (bytes, writes) in pending.ordered.footprints().chain(pending.unordered.footprints()) {
                    directory.add(stream, bytes, writes);
                    directory.cost += 1;
                }
            }
            directory.wear = 0;
            directory
        })
    }
}
