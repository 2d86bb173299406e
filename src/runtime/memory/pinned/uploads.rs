//! One stream's uploads from pinned memory that the host has not waited for.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::debts::Debts;
use crate::base::{Clock, Footprint, Role, Site, StreamId, TaskId, Ticket, lock};
use crate::runtime::memory::ledger::{Editor, SourceKey, Upload};
use crate::runtime::memory::region::Region;

/// The uploads that one source remembers. A later one stands guard for those that it pushes out.
const MOST_UPLOADS: usize = 64;
/// A source is hashed before and after each callback that may edit it, but only for so many bytes and callbacks after
/// each upload from it is queued or run. Otherwise each callback would cost as much as all uploads so far.
const BYTES_AROUND_CALLBACKS: usize = 4 << 20;
const FEWEST_CALLBACKS: usize = 2;
const MOST_CALLBACKS: usize = 16;

/// A running callback, and the sources that it may edit.
pub struct Visit {
    pub(super) task: TaskId,
    editor: Arc<Editor>,
    sources: Mutex<BTreeMap<SourceKey, Region>>,
}

impl Visit {
    pub(super) fn new(task: TaskId) -> Visit {
        Visit { task, editor: Arc::default(), sources: Mutex::default() }
    }

    /// To be run without the runtime's lock: a wait for that would hide the host's changes meanwhile.
    pub fn run(&self, callback: impl FnOnce()) {
        self.editor.run(callback);
        let sources = std::mem::take(&mut *lock(&self.sources));
        for (key, region) in sources {
            let (ledger, memory) = region.ledger();
            ledger.open(memory).sources.look(memory, &key);
        }
    }

    fn include(&self, region: &Region, key: &SourceKey) -> Arc<Editor> {
        lock(&self.sources).insert(key.clone(), region.clone());
        self.editor.clone()
    }
}

struct Source {
    region: Region,
    tickets: VecDeque<Ticket>,
    meets_callback: bool,
}

#[derive(Default)]
pub(super) struct Uploads {
    by_ticket: BTreeMap<Ticket, SourceKey>,
    sources: BTreeMap<SourceKey, Source>,
    /// The sources that are hashed around callbacks, each with the number that it has left.
    guarded: BTreeMap<SourceKey, usize>,
    /// The uploads up to this one have a callback behind them.
    before_callback: Ticket,
    /// What the latest upload comes after.
    after: Clock,
}

impl Uploads {
    pub fn is_empty(&self) -> bool {
        self.sources.is_empty()
    }

    pub fn add(
        &mut self,
        upload: Upload,
        after: &Clock,
        (region, bytes): (&Region, Footprint),
        visits: &[Arc<Visit>],
        debts: &mut Debts,
    ) {
        let (TaskId { stream, ticket, .. }, key) = (upload.task, (upload.task.stream, bytes));
        self.after.clone_from(after);
        self.by_ticket.insert(ticket, key.clone());
        let new = || Source { region: region.clone(), tickets: VecDeque::new(), meets_callback: false };
        let source = self.sources.entry(key.clone()).or_insert_with(new);
        source.tickets.push_back(ticket);
        source.meets_callback |= upload.meets_callback;
        let pushed_out = if source.tickets.len() > MOST_UPLOADS { source.tickets.pop_front() } else { None };
        pushed_out.inspect(|ticket| drop(self.by_ticket.remove(ticket)));
        self.guard(&key);
        let earlier = visits.iter().filter(|visit| self.follows(stream, visit.task));
        let editors = earlier.map(|visit| visit.include(region, &key)).collect();
        debts.post(region, move |book, memory| {
            book.sources.add(memory, &key, upload, editors);
            pushed_out.into_iter().for_each(|ticket| book.sources.retire(&key, ticket, None));
        });
    }

    fn follows(&self, stream: StreamId, callback: TaskId) -> bool {
        callback.stream == stream || self.after.covers(callback.stream, callback.ticket)
    }

    /// Renews the source's allowance of callbacks. Says whether it had none.
    fn guard(&mut self, key: &SourceKey) -> bool {
        let callbacks = (BYTES_AROUND_CALLBACKS / key.1.extent().len()).clamp(FEWEST_CALLBACKS, MOST_CALLBACKS);
        self.sources.get(key).is_some_and(|source| source.meets_callback)
            && self.guarded.insert(key.clone(), callbacks).is_none()
    }

    /// An upload from the source is about to run.
    pub fn start(&mut self, key: SourceKey, debts: &mut Debts) {
        if self.guard(&key) {
            debts.post(&self.sources[&key].region, move |book, memory| book.sources.resume(memory, &key));
        }
    }

    /// A callback has been queued behind the uploads up to `ticket`.
    pub fn meet_callback(&mut self, ticket: Ticket, callback: Site, debts: &mut Debts) {
        if ticket <= self.before_callback {
            return;
        }
        let uploads = self.by_ticket.range(std::mem::replace(&mut self.before_callback, ticket) + 1..=ticket);
        for key in uploads.map(|(_, key)| key.clone()).collect::<BTreeSet<_>>() {
            let source = self.sources.get_mut(&key).expect("an upload has a source");
            let (is_first, region) = (!std::mem::replace(&mut source.meets_callback, true), source.region.clone());
            if is_first {
                self.guard(&key);
            }
            debts.post(&region, move |book, memory| book.sources.meet_callback(memory, &key, ticket, callback));
        }
    }

    /// A callback that comes after `after` is about to start. It may edit the sources if it is ordered with them.
    pub fn admit(&mut self, stream: StreamId, visit: &Visit, after: &Clock, debts: &mut Debts) {
        let precedes = self.by_ticket.keys().next().is_some_and(|&first| after.covers(stream, first));
        if !precedes && !self.follows(stream, visit.task) {
            return;
        }
        self.guarded.retain(|key, callbacks| {
            let (region, key, has_allowance) = (&self.sources[key].region, key.clone(), *callbacks > 0);
            let editor = has_allowance.then(|| visit.include(region, &key));
            debts.post(region, move |book, memory| book.sources.admit(memory, &key, editor));
            *callbacks = callbacks.saturating_sub(1);
            has_allowance
        });
    }

    /// Ends the uploads up to `ticket`. With the call that has waited for them, their sources get a last look.
    pub fn settle(&mut self, ticket: Ticket, wait: Option<Site>, debts: &mut Debts) {
        while let Some((_, key)) = self.by_ticket.first_key_value().filter(|&(&first, _)| first <= ticket) {
            self.settle_source(key.clone(), ticket, wait, debts);
        }
    }

    /// Ends the uploads from memory that has been freed, which is a finding of its own.
    pub fn forget(&mut self, stream: StreamId, addresses: &Range<usize>, debts: &mut Debts) {
        let bound = |address| (stream, Footprint::contiguous(address, 0));
        while let Some((key, _)) = self.sources.range(bound(addresses.start)..bound(addresses.end)).next() {
            self.settle_source(key.clone(), Ticket::MAX, None, debts);
        }
    }

    fn settle_source(&mut self, key: SourceKey, ticket: Ticket, wait: Option<Site>, debts: &mut Debts) {
        let source = self.sources.get_mut(&key).expect("an upload has a source");
        while let Some(settled) = source.tickets.pop_front_if(|first| *first <= ticket) {
            self.by_ticket.remove(&settled);
        }
        let region = source.region.clone();
        if source.tickets.is_empty() {
            self.sources.remove(&key);
            self.guarded.remove(&key);
        }
        debts.post(&region, move |book, memory| {
            wait.inspect(|_| book.sources.look(memory, &key));
            book.sources.retire(&key, ticket, wait.map(|site| (Role::Synchronization, site)));
        });
    }
}
