//! Accesses that nothing orders: between streams, and between a stream and the host.
//!
//! All host threads count as one timeline, because their own locks and joins are invisible to the library.

use std::ops::Range;

use super::counted;
use super::history::{History, Use};
use crate::base::{Access, Clock, Finding, Footprint, Kind, Record, Role, Site, StreamId, TaskId};

#[derive(Default)]
struct Pending {
    stream: StreamId,
    ordered: History,
    /// Tasks that a record still to come holds back. They follow what the host does now, so only a free harms them.
    unordered: History,
}

#[derive(Default)]
pub struct Races {
    /// The first `active` belong to streams with work in flight; the rest are kept for their buffers.
    streams: Vec<Pending>,
    active: usize,
}

type Report<'a> = &'a mut dyn FnMut(Site, Finding);

impl Races {
    pub fn follow(&mut self, record: &Record, report: Report) {
        match *record {
            Record::Queued { accesses: [], .. } | Record::Ordered { accesses: [], .. } => {}
            Record::Queued { task, accesses, after: None } => self.pending(task.stream).unordered.add(task, accesses),
            Record::Queued { task, accesses, after: Some(after) } => self.order(task, accesses, after, report),
            Record::Ordered { task, accesses, after } => {
                self.pending(task.stream).unordered.forget_through(task.ticket);
                self.order(task, accesses, after, report);
            }
            Record::Observed { stream, ticket } => {
                self.update(stream, |pending| pending.ordered.forget_through(ticket))
            }
            Record::StreamGone { stream } => self.update(stream, |pending| *pending = Pending::default()),
            Record::HostAccess { site, accesses, after } => {
                for (access, other) in self.conflicts(accesses, after, None) {
                    report(site, conflict(Kind::MissingSync, "", access, other));
                }
            }
            Record::Freed { site, ref bytes, pinned, after } => self.free(site, bytes, pinned, after, report),
            _ => {}
        }
    }

    fn active(&self) -> impl Iterator<Item = &Pending> {
        self.streams[..self.active].iter()
    }

    fn pending(&mut self, stream: StreamId) -> &mut Pending {
        let position = self.active().position(|pending| pending.stream == stream).unwrap_or(self.active);
        if position == self.streams.len() {
            self.streams.push(Pending::default());
        }
        self.active = self.active.max(position + 1);
        self.streams[position].stream = stream;
        &mut self.streams[position]
    }

    fn update(&mut self, stream: StreamId, change: impl FnOnce(&mut Pending)) {
        let Some(position) = self.active().position(|pending| pending.stream == stream) else {
            return;
        };
        let pending = &mut self.streams[position];
        change(pending);
        if pending.ordered.is_empty() && pending.unordered.is_empty() {
            pending.ordered.restart();
            pending.unordered.restart();
            self.active -= 1;
            self.streams.swap(position, self.active);
        }
    }

    /// One conflict for each stream, other than the accesses' own, that has any.
    fn conflicts<'a>(
        &'a self,
        accesses: &'a [Access],
        after: &'a Clock,
        own_stream: Option<StreamId>,
    ) -> impl Iterator<Item = (&'a Access, &'a Use)> {
        let others = self.active().filter(move |pending| Some(pending.stream) != own_stream);
        others.filter_map(move |pending| last_conflict(&pending.ordered, pending.stream, accesses, after))
    }

    fn order(&mut self, task: TaskId, accesses: &[Access], after: &Clock, report: Report) {
        for (access, other) in self.conflicts(accesses, after, Some(task.stream)) {
            report(task.site, conflict(Kind::StreamRace, &format!(" on stream {}", task.stream), access, other));
        }
        self.pending(task.stream).ordered.add(task, accesses);
    }

    fn free(&self, site: Site, bytes: &Range<usize>, pinned: bool, after: &Clock, report: Report) {
        let freed = [Access {
            name: "",
            bytes: Footprint::contiguous(bytes.start, bytes.len()),
            writes: true,
            allocation: site,
        }];
        let held = self.active().filter_map(|pending| last_conflict(&pending.unordered, pending.stream, &freed, after));
        let users = self.conflicts(&freed, after, None).chain(held);
        if let Some((_, Use { task, access })) = users.max_by_key(|(_, other)| other.task.ticket) {
            let message = format!(
                "this call frees {} while {} on stream {} may still be using them as {}",
                describe(bytes),
                task.site.function,
                task.stream,
                access.name
            );
            let finding = Finding::new(if pinned { Kind::HostBufferInFlight } else { Kind::FreeInFlight }, message);
            report(site, finding.with(Role::OtherAccess, task.site).with(Role::Allocation, access.allocation));
        }
    }
}

/// Only the last one: ordering against it orders against all that came before on its stream.
fn last_conflict<'a>(
    history: &'a History,
    stream: StreamId,
    accesses: &'a [Access],
    after: &Clock,
) -> Option<(&'a Access, &'a Use)> {
    let conflict = |access: &'a Access| {
        let other = history.last_conflict(&access.bytes, access.writes, |ticket| after.covers(stream, ticket))?;
        Some((access, other))
    };
    accesses.iter().rev().filter_map(conflict).max_by_key(|(_, other)| other.task.ticket)
}

fn conflict(kind: Kind, place: &str, access: &Access, other: &Use) -> Finding {
    let (ours, theirs) = (access.bytes.extent(), other.access.bytes.extent());
    let shared = ours.start.max(theirs.start)..ours.end.min(theirs.end);
    let has_gaps = access.bytes.run_count() > 1 || other.access.bytes.run_count() > 1;
    let message = format!(
        "this call {} {}{place} while {} on stream {} may still be {} the same memory as {} ({}{})",
        if access.writes { "writes" } else { "reads" },
        access.name,
        other.task.site.function,
        other.task.stream,
        if other.access.writes { "writing" } else { "reading" },
        other.access.name,
        if has_gaps { "some of the " } else { "" },
        describe(&shared),
    );
    Finding::new(kind, message).with(Role::OtherAccess, other.task.site).with(Role::Allocation, access.allocation)
}

fn describe(bytes: &Range<usize>) -> String {
    format!("{} at {:#x}", counted(bytes.len(), "byte"), bytes.start)
}
