//! Accesses that nothing orders: between streams, and between a stream and the host.
//!
//! All host threads count as one timeline, because their own locks and joins are invisible to the library.

use std::ops::Range;

use super::history::{History, Use};
use crate::base::{Access, Clock, Finding, Footprint, Kind, Record, Role, Site, StreamId, TaskId};

#[derive(Default)]
struct Pending {
    stream: StreamId,
    ordered: History,
    /// Tasks whose place among the streams is not known yet. They conflict with the host all the same.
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
                for (access, other) in self.active().filter_map(|pending| pending.host_conflict(accesses, after)) {
                    report(site, conflict(Kind::MissingSync, "", access, other, "the host has not waited for that"));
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

    fn order(&mut self, task: TaskId, accesses: &[Access], after: &Clock, report: Report) {
        for pending in self.active().filter(|pending| pending.stream != task.stream) {
            if let Some((access, other)) = last_conflict(&pending.ordered, pending.stream, accesses, after) {
                let place = format!(" on stream {}", task.stream);
                report(task.site, conflict(Kind::StreamRace, &place, access, other, "nothing orders the two"));
            }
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
        let users = self.active().filter_map(|pending| pending.host_conflict(&freed, after));
        if let Some((_, Use { task, access })) = users.max_by_key(|(_, other)| other.task.ticket) {
            let message = format!(
                "{} bytes at {:#x} are freed while {} on stream {} uses them as {}, and the host has not waited for that",
                bytes.len(),
                bytes.start,
                task.site.function,
                task.stream,
                access.name
            );
            let finding = Finding::new(if pinned { Kind::HostBufferInFlight } else { Kind::FreeInFlight }, message);
            report(site, finding.with(Role::OtherAccess, task.site).with(Role::Allocation, access.allocation));
        }
    }
}

impl Pending {
    fn host_conflict<'a>(&'a self, accesses: &'a [Access], after: &Clock) -> Option<(&'a Access, &'a Use)> {
        [&self.unordered, &self.ordered]
            .into_iter()
            .find_map(|history| last_conflict(history, self.stream, accesses, after))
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

fn conflict(kind: Kind, place: &str, access: &Access, other: &Use, why: &str) -> Finding {
    let verb = |access: &Access| if access.writes { "writes" } else { "reads" };
    let (ours, theirs) = (access.bytes.extent(), other.access.bytes.extent());
    let shared = ours.start.max(theirs.start)..ours.end.min(theirs.end);
    let message = format!(
        "this call {} {}{place} ({} bytes at {:#x}), which {} on stream {} {} as {}, and {why}",
        verb(access),
        access.name,
        shared.len(),
        shared.start,
        other.task.site.function,
        other.task.stream,
        verb(&other.access),
        other.access.name
    );
    Finding::new(kind, message).with(Role::OtherAccess, other.task.site).with(Role::Allocation, access.allocation)
}
