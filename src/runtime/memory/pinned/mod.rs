//! Queued copies to and from pinned memory.
//!
//! The host's own loads and stores are invisible to the library. So a download stays out of sight until the host has
//! waited for it, and an upload's source is compared then with what it held when the upload was queued.
//!
//! A callback may edit the sources of the uploads that are ordered before or after it. It also lets the host wait by
//! its own means, so the host's change to such a source is only a warning, whenever the callback happens to run.

mod debts;
mod uploads;

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::ledger::Upload;
use super::region::Region;
use crate::base::{Clock, Footprint, Site, StreamId, TaskId, Ticket};
use debts::Debts;
use uploads::Uploads;
pub use uploads::Visit;

/// Bytes that are waiting to be shown, and the first download that put them there.
struct Download {
    ticket: Ticket,
    region: Region,
    bytes: Footprint,
}

#[derive(Default)]
pub struct PinnedTraffic {
    uploads: BTreeMap<StreamId, Uploads>,
    /// Oldest first.
    downloads: BTreeMap<StreamId, VecDeque<Download>>,
    /// The tickets among which are each stream's blocking callbacks that the host has not waited for.
    callbacks: BTreeMap<StreamId, RangeInclusive<Ticket>>,
    visits: Vec<Arc<Visit>>,
    pub debts: Debts,
}

/// `after` and the task itself.
fn through(task: TaskId, after: &Clock) -> impl Iterator<Item = (StreamId, Ticket)> {
    after.entries().chain([(task.stream, task.ticket)])
}

impl PinnedTraffic {
    /// An upload has got its place in the order.
    pub fn order_upload(&mut self, task: TaskId, after: &Clock, source: (&Region, Footprint)) {
        let has_callback = |(stream, ticket)| self.callbacks.get(&stream).is_some_and(|all| *all.start() <= ticket);
        let upload = Upload { task, meets_callback: through(task, after).any(has_callback) };
        self.uploads.entry(task.stream).or_default().add(upload, after, source, &self.visits, &mut self.debts);
    }

    /// The same for a callback.
    pub fn order_callback(&mut self, task: TaskId, after: &Clock, blocks: bool) {
        if blocks {
            let all = self.callbacks.entry(task.stream).or_insert(task.ticket..=task.ticket);
            *all = *all.start()..=task.ticket;
        }
        for (stream, ticket) in through(task, after) {
            if let Some(uploads) = self.uploads.get_mut(&stream) {
                uploads.meet_callback(ticket, task.site, &mut self.debts);
            }
        }
    }

    pub fn start_upload(&mut self, stream: StreamId, source: Footprint) {
        if let Some(uploads) = self.uploads.get_mut(&stream) {
            uploads.start((stream, source), &mut self.debts);
        }
    }

    /// A download has staged bytes that were not waiting to be shown before.
    pub fn add_download(&mut self, task: TaskId, (region, bytes): (&Region, Footprint)) {
        let download = Download { ticket: task.ticket, region: region.clone(), bytes };
        self.downloads.entry(task.stream).or_default().push_back(download);
    }

    /// A callback that comes after `after` may read what has been downloaded and edit what is uploaded.
    pub fn enter_callback(&mut self, task: TaskId, after: &Clock) -> Arc<Visit> {
        let visit = Arc::new(Visit::new(task));
        self.publish(after);
        self.uploads.iter_mut().for_each(|(&stream, uploads)| uploads.admit(stream, &visit, after, &mut self.debts));
        self.visits.push(visit.clone());
        visit
    }

    pub fn leave_callback(&mut self, visit: &Arc<Visit>) {
        self.visits.retain(|other| !Arc::ptr_eq(other, visit));
    }

    /// Through the call `wait`, the host now knows that all of `clock` has finished.
    pub fn settle(&mut self, clock: &Clock, wait: Site) {
        for (stream, ticket) in clock.entries() {
            self.end_uploads(stream, ticket, Some(wait));
            match self.callbacks.get_mut(&stream) {
                Some(all) if ticket < *all.end() => *all = (ticket + 1).max(*all.start())..=*all.end(),
                Some(_) => drop(self.callbacks.remove(&stream)),
                None => {}
            }
        }
        self.publish(clock);
    }

    fn end_uploads(&mut self, stream: StreamId, ticket: Ticket, wait: Option<Site>) {
        if let Some(uploads) = self.uploads.get_mut(&stream) {
            uploads.settle(ticket, wait, &mut self.debts);
            if uploads.is_empty() {
                self.uploads.remove(&stream);
            }
        }
    }

    fn publish(&mut self, clock: &Clock) {
        self.debts.share(clock);
        for (stream, last) in clock.entries() {
            let Some(downloads) = self.downloads.get_mut(&stream) else {
                continue;
            };
            while let Some(Download { ticket, region, bytes }) = downloads.pop_front_if(|first| first.ticket <= last) {
                let download = Some((stream, ticket));
                self.debts.post_for(download, &region, move |book, memory| book.publish(memory, stream, &bytes));
            }
        }
    }

    /// Drops the copies of a stream that has been destroyed.
    pub fn forget(&mut self, stream: StreamId) {
        self.end_uploads(stream, Ticket::MAX, None);
        self.callbacks.remove(&stream);
        for Download { region, bytes, .. } in self.downloads.remove(&stream).into_iter().flatten() {
            self.debts.post(&region, move |book, memory| book.unseen.remove(memory, stream, &bytes));
        }
    }

    pub(super) fn forget_sources_in(&mut self, addresses: Range<usize>) {
        self.uploads.retain(|&stream, uploads| {
            uploads.forget(stream, &addresses, &mut self.debts);
            !uploads.is_empty()
        });
    }
}
