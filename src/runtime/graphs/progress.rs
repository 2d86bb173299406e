//! How far a replay has been queued, and on which streams.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::{Site, StreamId, Ticket};
use crate::runtime::collectives::Reservations;
use crate::runtime::queue::{Marker, Reading};
use crate::runtime::{Handle, State};

pub(super) struct Replay {
    pub run: Run,
    pub graph: Handle,
    /// `None` until the replays before it have been queued.
    pub frame: Option<Frame>,
}

/// What all lanes of a replay share.
pub(super) struct Run {
    pub site: Site,
    pub owner: StreamId,
    /// The serial of the call that began the graph.
    pub begun: u32,
    /// By event, what its external record sets or its external wait is for.
    pub shared: BTreeMap<Handle, Arc<Marker>>,
    /// Set if it runs apart from the launching stream.
    pub start: Option<Arc<Marker>>,
    /// What that stream then waits for, and the ticket of the wait, until the record is queued.
    pub end: Option<(Arc<Marker>, Ticket)>,
    /// How many of the owner's inner streams it has taken, and those that it has done with.
    taken: usize,
    pub spare: Vec<StreamId>,
    pub reservations: Reservations,
}

/// One run of a graph or of a branch.
pub(super) struct Frame {
    pub graph: Handle,
    pub links: Vec<Arc<Marker>>,
    /// By lane.
    pub strands: Vec<Strand>,
}

pub(super) struct Strand {
    pub stream: StreamId,
    /// Its next node, unless it has ended or has yet to be activated.
    pub next: Option<usize>,
    /// Whether its latest node was a wait for another lane.
    pub is_at_link: bool,
    /// At a branch: the task that reads its numbers.
    pub reading: Option<(Ticket, Reading)>,
    pub inner: Option<Frame>,
}

impl Replay {
    pub fn new(
        site: Site,
        (graph, begun): (Handle, u32),
        owner: StreamId,
        shared: BTreeMap<Handle, Arc<Marker>>,
        reservations: Reservations,
    ) -> Replay {
        let run = Run { site, owner, begun, shared, start: None, end: None, taken: 0, spare: Vec::new(), reservations };
        Replay { run, graph, frame: None }
    }
}

impl Frame {
    pub fn is_done(&self) -> bool {
        self.strands.iter().all(|strand| strand.next.is_none() && strand.inner.is_none())
    }

    /// The unfinished ones, with those of its branches.
    fn live_strands(&self) -> Vec<&Strand> {
        let live = self.strands.iter().filter(|strand| strand.next.is_some());
        live.flat_map(|strand| strand.inner.as_ref().map_or(vec![strand], Frame::live_strands)).collect()
    }
}

impl State {
    /// Makes the launching stream wait for a replay that will run beside it.
    pub(super) fn detach_replay(&mut self, Replay { run, .. }: &mut Replay) {
        let (start, end) = (Arc::<Marker>::default(), Arc::<Marker>::default());
        self.submit_record(run.owner, start.clone());
        self.submit_wait(run.owner, end.clone());
        (run.start, run.end) = (Some(start), Some((end, self.streams[&run.owner].last)));
    }

    fn current_strands(&self, owner: StreamId) -> Option<(&Run, Vec<&Strand>)> {
        let replay = self.graphs.unfinished.get(&owner)?.front()?;
        Some((&replay.run, replay.frame.as_ref()?.live_strands()))
    }

    /// The tasks whose run would let the stream's current replay go on.
    pub(super) fn pending_branches(&self, owner: StreamId) -> Vec<(StreamId, Ticket)> {
        let strands = self.current_strands(owner).into_iter().flat_map(|(_, strands)| strands);
        strands.filter_map(|strand| Some((strand.stream, strand.reading.as_ref()?.0))).collect()
    }

    /// If that task is the stream's wait for a replay whose end is not queued yet: a task that must finish first.
    pub(in crate::runtime) fn replay_obstacle(&self, owner: StreamId, wait: Ticket) -> Option<(StreamId, Ticket)> {
        let (run, strands) = self.current_strands(owner)?;
        run.end.as_ref().filter(|(_, ticket)| *ticket == wait)?;
        let goal = |strand: &&Strand| (strand.stream, self.streams[&strand.stream].last);
        // A lane that waits for another's next record says least about the cause.
        let first = strands.iter().min_by_key(|strand| (strand.reading.is_none(), strand.is_at_link));
        first.map(goal).filter(|&(stream, ticket)| !self.has_finished(stream, ticket))
    }

    /// Its first lane goes on `base`.
    pub(super) fn open_frame(&mut self, run: &mut Run, handle: Handle, base: StreamId) -> Frame {
        let graph = self.graphs.table.find(handle).filter(|graph| !graph.lanes.is_empty());
        let links = (0..graph.map_or(0, |graph| graph.links)).map(|_| Arc::default()).collect();
        let heads: Vec<_> = graph.map_or(vec![true], |graph| graph.lanes.iter().map(|lane| lane.is_head).collect());
        let strands = heads.into_iter().enumerate().map(|(lane, is_head)| {
            let stream = if lane == 0 { base } else { self.take_stream(run) };
            Strand { stream, next: is_head.then_some(0), is_at_link: false, reading: None, inner: None }
        });
        Frame { graph: handle, links, strands: strands.collect() }
    }

    pub(super) fn take_stream(&mut self, run: &mut Run) -> StreamId {
        run.spare.pop().unwrap_or_else(|| {
            run.taken += 1;
            self.inner_stream(run.owner, |launcher| &mut launcher.lanes, run.taken - 1)
        })
    }

    /// Makes `later` wait for what `earlier` holds now.
    pub(super) fn link(&mut self, earlier: StreamId, later: StreamId) {
        let marker = Arc::<Marker>::default();
        self.submit_record(earlier, marker.clone());
        self.submit_wait(later, marker);
    }

    pub(super) fn end_replay(&mut self, run: &mut Run, stream: StreamId) {
        if let Some((end, _)) = run.end.take() {
            self.submit_record(stream, end);
        }
    }
}
