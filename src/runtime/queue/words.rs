//! The words of device memory that streams write and wait for, and which write has ended a wait.

use std::collections::{BTreeMap, VecDeque};

use super::Activity;
use super::prospect::Prospect;
use crate::base::{Access, Accesses, Clock, Footprint, StreamId, TaskId, Ticket};
use crate::runtime::memory::Region;
use crate::runtime::{Session, State};

pub(in crate::runtime) const WORD_BYTES: usize = size_of::<u64>();
/// The writes that a word remembers. A wait that an older one has ended comes after all work that has run.
const MOST_WRITES: usize = 256;

#[derive(Clone, Copy)]
pub enum WordTest {
    AtLeast,
    Equal,
    And,
    Nor,
}

struct Write {
    task: TaskId,
    before: u64,
    after: u64,
    clock: Clock,
}

#[derive(Default)]
struct Word {
    /// The value writes since anything else wrote it, oldest first.
    writes: VecDeque<Write>,
    /// Tasks that may be writing it.
    writers: Vec<(StreamId, Ticket)>,
}

#[derive(Default)]
pub(super) struct Words {
    by_place: BTreeMap<usize, Word>,
    count_when_pruned: usize,
}

/// The address that all mappings of the word have in common.
fn place_of(accesses: &[Access]) -> usize {
    accesses[accesses.len() - 1].bytes.extent().start
}

impl Words {
    pub fn is_empty(&self) -> bool {
        self.by_place.is_empty()
    }

    fn touched_by<'a>(&'a mut self, access: &'a Access) -> impl Iterator<Item = &'a mut Word> {
        let extent = access.bytes.extent();
        let near = self.by_place.range_mut(extent.start.saturating_sub(WORD_BYTES - 1)..extent.end);
        let bytes = |place| Footprint::contiguous(place, WORD_BYTES);
        near.filter(move |(place, _)| access.bytes.overlaps(&bytes(**place))).map(|(_, word)| word)
    }

    /// For a task that is about to run, or a copy by the host that just has.
    pub fn note_writes(&mut self, task: Option<TaskId>, accesses: &[Access]) {
        for access in accesses.iter().filter(|access| access.writes) {
            self.touched_by(access).for_each(|word| {
                word.writes.clear();
                if let Some(TaskId { stream, ticket, .. }) = task {
                    word.writers.retain(|&(other, _)| other != stream);
                    word.writers.push((stream, ticket));
                }
            });
        }
    }
}

pub(in crate::runtime) struct Watch {
    pub region: Region,
    pub accesses: Accesses,
    pub test: WordTest,
    pub value: u64,
}

impl Watch {
    fn is_met_by(&self, word: u64) -> bool {
        match self.test {
            WordTest::AtLeast => word.wrapping_sub(self.value).cast_signed() >= 0,
            WordTest::Equal => word == self.value,
            WordTest::And => word & self.value != 0,
            WordTest::Nor => !(word | self.value) != 0,
        }
    }

    /// What the wait comes after, if the word ends it now.
    pub(super) fn look(&self, state: &mut State) -> Option<Clock> {
        let place = state.track_word(&self.accesses);
        let word = &state.scheduler.gates.words.by_place[&place];
        let is_settled = word.writers.iter().all(|&(id, ticket)| state.has_finished(id, ticket));
        if !is_settled || state.scheduler.claims.bar(&self.accesses) {
            return None;
        }
        let mut value = Some(self.region.load_word()).filter(|&value| self.is_met_by(value))?;
        // On a card the first write that was enough may end the wait, however many have run since.
        for write in word.writes.iter().rev() {
            if write.after != value {
                break;
            }
            if !self.is_met_by(write.before) {
                return Some(write.clock.clone());
            }
            value = write.before;
        }
        Some(state.all_finished())
    }

    pub(super) fn prospect(&self, state: &State) -> Prospect {
        // The host's memory may be a file that it shares by its own means.
        let own = if self.region.is_window() { Prospect::Faint } else { Prospect::None };
        state.memory.shares_of(&self.region).map(Prospect::of).fold(own, Ord::max)
    }
}

impl State {
    /// Returns its place.
    fn track_word(&mut self, accesses: &[Access]) -> usize {
        let place = place_of(accesses);
        if !self.scheduler.gates.words.by_place.contains_key(&place) {
            let mut words = std::mem::take(&mut self.scheduler.gates.words);
            if words.by_place.len() > 2 * words.count_when_pruned + 64 {
                let orders = |write: &Write| !self.has_observed(write.task.stream, write.task.ticket);
                words.by_place.retain(|_, word| word.writes.iter().any(orders));
                words.count_when_pruned = words.by_place.len();
            }
            let running = self.streams.iter().filter(|(_, stream)| stream.activity == Activity::Working);
            let writers = running.map(|(&id, stream)| (id, stream.finished + 1)).collect();
            words.by_place.insert(place, Word { writes: VecDeque::new(), writers });
            self.scheduler.gates.words = words;
        }
        place
    }
}

impl Session {
    /// Runs a value write, which comes after `clock`.
    pub(super) fn write_word(&mut self, task: TaskId, clock: Clock, region: &Region, claimed: &[Access], value: u64) {
        if region.is_open_to_host() {
            // The host may be watching the word, and then goes on to read what was downloaded before.
            self.observe(&clock);
            self.finish_pinned_work();
        }
        if self.memory.shares_of(region).next().is_some() {
            self.publish(task, &clock, true);
        }
        while self.scheduler.claims.bar(claimed) {
            self.await_progress(None);
        }
        self.scheduler.indices.save_from(claimed);
        let (place, before) = (self.track_word(claimed), region.load_word());
        region.store_word(value);
        let writes = &mut self.scheduler.gates.words.by_place.get_mut(&place).expect("just tracked").writes;
        if writes.len() == MOST_WRITES {
            writes.pop_front();
        }
        writes.push_back(Write { task, before, after: value, clock });
    }

    /// For a copy or a fill that this thread has just done. Reading what a value write has stored counts as a query.
    #[inline]
    pub(in crate::runtime) fn note_host_access(&mut self, accesses: &[Access]) {
        if self.scheduler.gates.words.is_empty() {
            return;
        }
        let (words, mut seen) = (&mut self.scheduler.gates.words, Clock::default());
        for access in accesses.iter().filter(|access| !access.writes) {
            words.touched_by(access).filter_map(|word| word.writes.back()).for_each(|write| seen.join(&write.clock));
        }
        words.note_writes(None, accesses);
        self.observe(&seen);
        self.run_held_signals();
    }
}
