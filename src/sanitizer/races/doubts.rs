//! Suspected races with indexed accesses, held until the tasks have run and their bytes are known.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::pending::{Pending, Streams};
use super::shelf::Window;
use super::touched::pieces;
use super::wording;
use crate::base::{Access, Finding, Footprint, Listing, Site, StreamId, TaskId, Ticket};

/// A stream with tasks that may meet the doubted call, as things stood when that was made.
pub struct Rival {
    pub stream: StreamId,
    pub window: Window,
    pub last_indexed: Ticket,
    pub signalled: Ticket,
}

pub struct Doubt {
    pub site: Site,
    /// `None` for a copy by the host.
    pub task: Option<TaskId>,
    pub accesses: Vec<Access>,
    pub rivals: Vec<Rival>,
    /// Of its own task, once that has run.
    pub listing: Option<Arc<dyn Listing>>,
}

/// An access, its bytes, and whether those are exactly the ones that it touches.
type Known<'a> = (&'a Access, Vec<Footprint>, bool);

impl Doubt {
    /// The tasks that have yet to run.
    fn needs(&self, streams: &Streams) -> impl Iterator<Item = (StreamId, Ticket)> {
        let is_indexed = self.accesses.iter().any(|access| access.part.is_some());
        let own = self.task.filter(|_| is_indexed && self.listing.is_none()).map(|task| (task.stream, task.ticket));
        let is_to_run = |rival: &&Rival| {
            let ran_through = streams.get(rival.stream).map_or(Ticket::MAX, |pending| pending.ran_through);
            rival.last_indexed > ran_through.max(rival.window.after)
        };
        own.into_iter().chain(self.rivals.iter().filter(is_to_run).map(|rival| (rival.stream, rival.last_indexed)))
    }

    fn known<'a>(&self, access: &'a Access) -> Known<'a> {
        let listed = self.listing.as_ref().filter(|_| access.part.is_some()).and_then(|it| pieces(&**it, access));
        listed
            .map_or_else(|| (access, vec![access.bytes.clone()], access.part.is_none()), |bytes| (access, bytes, true))
    }

    /// The last certain conflict with the rival, or else the last that cannot be ruled out.
    fn verdict(&self, ours: &[Known], rival: &Rival, pending: &Pending) -> Option<Finding> {
        let pieces = ours
            .iter()
            .rev()
            .flat_map(|(access, bytes, is_exact)| bytes.iter().rev().map(move |piece| (*access, piece, *is_exact)));
        let hits = pieces.flat_map(|(access, piece, is_exact)| {
            let (touched, writes) = (pending.touched.as_deref(), access.writes);
            let hits = [
                (pending.ordered.last_conflict(piece, writes, rival.window, false), is_exact),
                (touched.and_then(|it| it.listed.last_conflict(piece, writes, rival.window)), is_exact),
                (touched.and_then(|it| it.unknown.last_conflict(piece, writes, rival.window)), false),
            ];
            hits.into_iter().filter_map(move |(hit, is_certain)| Some((access, piece, hit?, is_certain)))
        });
        let (access, piece, hit, is_certain) = hits.max_by_key(|&(_, _, hit, certain)| (certain, hit.1.task.ticket))?;
        let finding = wording::conflict(self.task.map(|task| task.stream), access, piece, hit);
        Some(if is_certain {
            wording::unless_signalled(finding, hit.1, rival.signalled)
        } else {
            wording::unlisted(finding)
        })
    }
}

#[derive(Default)]
pub struct Doubts {
    /// By the first task that each needs, and then by its number.
    open: BTreeMap<(StreamId, Ticket, u64), Doubt>,
    made: u64,
    /// The tasks that doubts have come to need since the runtime last asked.
    pub wanted: Vec<(StreamId, Ticket)>,
}

impl Doubts {
    pub fn raise(&mut self, doubt: Doubt, streams: &mut Streams, report: &mut dyn FnMut(Site, Finding)) {
        self.made += 1;
        for rival in &doubt.rivals {
            streams.update(rival.stream, |pending| _ = pending.pins.insert(self.made, pending.ordered.window(0)));
        }
        self.wanted.extend(doubt.needs(streams));
        self.pursue(self.made, doubt, streams, report);
    }

    /// An indexed task has run, or never will.
    pub fn resume(
        &mut self,
        task: TaskId,
        listing: &Arc<dyn Listing>,
        streams: &mut Streams,
        report: &mut dyn FnMut(Site, Finding),
    ) {
        let due = (task.stream, 0, 0)..=(task.stream, task.ticket, u64::MAX);
        for ((.., number), mut doubt) in self.open.extract_if(due, |_, _| true).collect::<Vec<_>>() {
            if doubt.task.is_some_and(|own| own.ticket == task.ticket) {
                doubt.listing = Some(listing.clone());
            }
            self.pursue(number, doubt, streams, report);
        }
    }

    fn pursue(&mut self, number: u64, doubt: Doubt, streams: &mut Streams, report: &mut dyn FnMut(Site, Finding)) {
        let need = doubt.needs(streams).next();
        if let Some((stream, ticket)) = need {
            self.open.insert((stream, ticket, number), doubt);
            return;
        }
        let ours: Vec<_> = doubt.accesses.iter().map(|access| doubt.known(access)).collect();
        for rival in &doubt.rivals {
            streams.update(rival.stream, |pending| {
                let asked = pending.asked();
                pending.touched.iter_mut().for_each(|touched| touched.list_through(rival.last_indexed, asked));
                doubt
                    .verdict(&ours, rival, pending.tidied())
                    .into_iter()
                    .for_each(|finding| report(doubt.site, finding));
                pending.pins.remove(&number);
            });
        }
    }
}
