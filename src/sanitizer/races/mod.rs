//! Accesses that nothing orders: between streams, and between a stream and the host.
//!
//! All host threads count as one timeline, because their own locks and joins are invisible to the library.

mod doubts;
mod footprints;
mod history;
mod pending;
mod shelf;
mod touched;
mod wording;

use std::ops::Range;
use std::sync::Arc;

use crate::base::{Access, Clock, Finding, Footprint, Listing, Record, Site, StreamId, TaskId, Ticket};
use doubts::{Doubt, Doubts, Rival};
use history::History;
use pending::{Pending, Streams};
use shelf::{Hit, Window};

pub struct Races {
    streams: Streams,
    doubts: Doubts,
    /// Gives the call that this thread is in its stack, for a finding that may come later.
    trace_back: fn(Site) -> Site,
}

type Report<'a> = &'a mut dyn FnMut(Site, Finding);

/// A task that has just been given its place, or a copy by the host.
struct Newcomer<'a> {
    site: Site,
    task: Option<TaskId>,
    accesses: &'a [Access],
    after: &'a Clock,
    /// The last ticket of a stream that does not have to wait for it.
    last_unheld: &'a dyn Fn(StreamId) -> Ticket,
}

/// What one stream's history says of a newcomer.
#[derive(Default)]
struct Comparison<'a> {
    /// Only the last: ordering against it orders against all that came before on its stream.
    certain: Option<(&'a Access, Hit<'a>)>,
    /// The last ticket with which it depends on indices whether there is a conflict, or a later one.
    doubtful: Ticket,
}

impl<'a> Comparison<'a> {
    fn of(accesses: &'a [Access], history: &'a History, window: Window) -> Comparison<'a> {
        let mut comparison = Comparison::default();
        for access in accesses {
            if access.part.is_some() {
                if history.has_conflict(access, window) {
                    comparison.doubtful = window.through;
                }
                continue;
            }
            for is_partial in [false, true].into_iter().take(1 + usize::from(history.newest_partial > window.after)) {
                let Some(hit) = history.last_conflict(&access.bytes, access.writes, window, is_partial) else {
                    continue;
                };
                let ticket = hit.1.task.ticket;
                if is_partial && !access.bytes.spans(hit.0) {
                    comparison.doubtful = comparison.doubtful.max(ticket);
                } else if ticket > comparison.last_certain() {
                    comparison.certain = Some((access, hit));
                }
            }
        }
        comparison
    }

    fn last_certain(&self) -> Ticket {
        self.certain.map_or(0, |(_, (_, other))| other.task.ticket)
    }
}

impl Races {
    pub fn new(trace_back: fn(Site) -> Site) -> Races {
        Races { streams: Streams::default(), doubts: Doubts::default(), trace_back }
    }

    pub fn take_wanted(&mut self) -> Vec<(StreamId, Ticket)> {
        std::mem::take(&mut self.doubts.wanted)
    }

    pub fn follow(&mut self, record: &Record, report: Report) {
        match *record {
            Record::Queued { accesses: [], .. } => {}
            Record::Ordered { task, accesses: [], .. } => {
                self.streams.update(task.stream, |pending| pending.unordered.forgotten = task.ticket);
            }
            Record::Queued { task, accesses, after: None } => {
                self.streams.admit(task.stream, accesses).add_unordered(task, accesses);
            }
            Record::Queued { task, accesses, after: Some(after) } => self.order(task, accesses, after, report),
            Record::Ordered { task, accesses, after } => {
                self.order(task, accesses, after, report);
                self.streams.update(task.stream, |pending| pending.unordered.forgotten = task.ticket);
            }
            Record::CallbackOrdered { task, after } => {
                for (stream, ticket) in after.entries().chain([(task.stream, task.ticket)]) {
                    self.streams.get_mut(stream).into_iter().for_each(|it| it.signalled = it.signalled.max(ticket));
                }
            }
            Record::Touched { task, listing } => self.touch(task, listing, report),
            Record::Observed { stream, ticket } => {
                self.streams.update(stream, |pending| pending.ordered.forgotten = pending.ordered.forgotten.max(ticket))
            }
            Record::StreamGone { stream } => self.streams.update(stream, |pending| {
                (pending.ordered.forgotten, pending.unordered.forgotten) = (Ticket::MAX, Ticket::MAX);
            }),
            Record::HostAccess { site, accesses, after, last_unheld } => {
                self.compare(&Newcomer { site, task: None, accesses, after, last_unheld }, report)
            }
            Record::Freed { site, ref bytes, pinned, after } => self.free(site, bytes, pinned, after, report),
            _ => {}
        }
    }

    fn order(&mut self, task: TaskId, accesses: &[Access], after: &Clock, report: Report) {
        self.compare(
            &Newcomer { site: task.site, task: Some(task), accesses, after, last_unheld: &|_| Ticket::MAX },
            report,
        );
        let pending = self.streams.admit(task.stream, accesses);
        pending.ordered.add(task, accesses, pending.asked());
    }

    /// One finding or one doubt for each other stream that has a conflict.
    fn compare(&mut self, new: &Newcomer, report: Report) {
        let (own_stream, mut rivals) = (new.task.map(|task| task.stream), Vec::new());
        for stream in self.streams.rivals(new.accesses, own_stream) {
            let Some(pending) = self.streams.get_mut(stream).map(Pending::tidied) else { continue };
            let (history, signalled) = (&pending.ordered, pending.signalled);
            let mut window = history.window(new.after.last(stream));
            if window.after >= window.through {
                continue;
            }
            let mut comparison = Comparison::of(new.accesses, history, window);
            if comparison.certain.is_some() || comparison.doubtful > 0 {
                let last_unheld = (new.last_unheld)(stream);
                if last_unheld < window.through {
                    window.through = last_unheld;
                    comparison = Comparison::of(new.accesses, history, window);
                }
            }
            if let Some((access, hit)) = comparison.certain {
                let finding = wording::conflict(own_stream, access, &access.bytes, hit);
                report(new.site, wording::unless_signalled(finding, hit.1, signalled));
            }
            if comparison.doubtful > comparison.last_certain() {
                window.after = window.after.max(comparison.last_certain());
                let last_indexed = history.newest_partial.min(comparison.doubtful);
                rivals.push(Rival { stream, window, last_indexed, signalled });
            }
        }
        if !rivals.is_empty() {
            let (site, accesses) = ((self.trace_back)(new.site), new.accesses.to_vec());
            let doubt = Doubt { site, task: new.task, accesses, rivals, listing: None };
            self.doubts.raise(doubt, &mut self.streams, report);
        }
    }

    fn touch(&mut self, task: TaskId, listing: &Arc<dyn Listing>, report: Report) {
        if let Some(pending) = self.streams.get_mut(task.stream).filter(|pending| pending.ran_through < task.ticket) {
            let (asked, is_doubted) = (pending.asked(), !pending.pins.is_empty());
            pending.ran_through = task.ticket;
            pending.touched.get_or_insert_default().add(task, listing.clone(), asked, is_doubted);
        }
        self.doubts.resume(task, listing, &mut self.streams, report);
    }

    /// One finding is enough, and an error if there is any.
    fn free(&mut self, site: Site, bytes: &Range<usize>, pinned: bool, after: &Clock, report: Report) {
        let freed = Footprint::contiguous(bytes.start, bytes.len());
        let access = Access { name: "", bytes: freed.clone(), writes: true, allocation: site, part: None };
        let mut users = Vec::new();
        for stream in self.streams.rivals(&[access], None) {
            let Some(pending) = self.streams.get_mut(stream).map(Pending::tidied) else { continue };
            for history in [&pending.ordered, &pending.unordered] {
                let window = history.window(after.last(stream));
                let hits = [false, true].map(|is_partial| history.last_conflict(&freed, true, window, is_partial));
                users.extend(hits.into_iter().flatten().map(|(_, user)| (user.clone(), pending.signalled)));
            }
        }
        let last = users.iter().max_by_key(|(user, signalled)| (user.task.ticket > *signalled, user.task.ticket));
        if let Some(&(ref user, signalled)) = last {
            report(site, wording::unless_signalled(wording::early_free(bytes, pinned, user), user, signalled));
        }
    }
}
