//! Launching a replay.
//!
//! Most replays are queued whole, their first lane on the launching stream. One that may be held back runs on streams
//! of the library's own, which the launching stream waits for, and is queued only as far as it can get. So it meets
//! the updates that are made meanwhile, and takes the branches that its own tasks decide.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::nodes::{Node, Step};
use super::progress::Replay;
use super::{Origin, misuse};
use crate::base::status::*;
use crate::base::{Error, Generation, Record, Result, Role, StreamId};
use crate::runtime::collectives::Reservations;
use crate::runtime::queue::{Marker, Stream};
use crate::runtime::streams::PASSIVE_FLAGS;
use crate::runtime::{Handle, Session, State, Timeout};

/// A launch runs ahead through this many branches, so that findings come from it. A loop may need the host to end.
const MOST_EAGER_BRANCHES: usize = 1024;

/// The library's streams for the replays of one launching stream, which follow each other.
#[derive(Default)]
pub(super) struct Launcher {
    pub lanes: Vec<StreamId>,
    /// Each stands in for a record that a held replay has yet to queue, so that its event has one from the launch on.
    pub relays: Vec<StreamId>,
}

impl Node {
    /// `error` says what has become of an event or a communicator that it uses.
    pub(super) fn orphaned(&self, mut error: Error) -> Error {
        error.finding.iter_mut().for_each(|finding| finding.related.push((Role::Capture, self.site)));
        error
    }
}

impl State {
    /// One that has no handle, and does not count against the device's limit.
    fn new_inner_stream(&mut self, context: Handle, device: usize) -> StreamId {
        let id = self.scheduler.streams_made;
        self.scheduler.streams_made += 1;
        self.streams.insert(id, Box::new(Stream::new(context, device, 0, 0)));
        id
    }

    /// The stream at `position` of that list of the owner's, which grows by one if it must.
    pub(super) fn inner_stream(
        &mut self,
        owner: StreamId,
        list: fn(&mut Launcher) -> &mut Vec<StreamId>,
        position: usize,
    ) -> StreamId {
        if let Some(&id) = list(self.graphs.launchers.entry(owner).or_default()).get(position) {
            return id;
        }
        let id = self.new_inner_stream(self.streams[&owner].context, self.streams[&owner].device);
        list(self.graphs.launchers.entry(owner).or_default()).push(id);
        self.graphs.owners.insert(id, owner);
        id
    }

    fn check_replayable(&mut self, handle: Handle) -> Result<()> {
        let needs_end = !matches!(self.config.soc.generation(), Generation::Inference | Generation::Training);
        let graph = self.own_graph(handle)?;
        let (status, message) = match (graph.origin, graph.is_complete) {
            (Origin::Branch, _) => {
                (ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "modelRI is a branch, which only its conditional task can run")
            }
            (Origin::Captured, false) => {
                (ACL_ERROR_RT_MODEL_CAPTURED, "modelRI is still being captured; call aclmdlRICaptureEnd first")
            }
            (Origin::Built, is_complete) if !is_complete || (needs_end && !graph.has_end()) => {
                (ACL_ERROR_RT_MODEL_EXECUTE, "modelRI needs aclmdlRIEndTask and then aclmdlRIBuildEnd before it runs")
            }
            _ => return Ok(()),
        };
        Err(self.misuse_of(handle, status, message))
    }

    /// For a replay that will be queued whole, so that it can be refused before anything has changed.
    fn check_resources(&mut self, graph: Handle) -> Result<()> {
        for node in self.graphs.table.get("modelRI", graph)?.lanes.iter().flat_map(|lane| &lane.nodes) {
            match &node.step {
                Step::Task(template, _) if !self.config.keep_going => {
                    let gone = template.memory().into_iter().find_map(|memory| self.memory.attach(memory).err());
                    if let Some(finding) = gone.map(|finding| node.stale(finding)) {
                        return self.tolerate(finding, ACL_ERROR_RT_PARAM_INVALID);
                    }
                }
                &(Step::Record(event) | Step::Reset(event)) => {
                    self.events.get("event", event).map_err(|error| node.orphaned(error))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A built model may jump, so its operations get their numbers when it comes to them, as those of a branch do.
    fn reserve_exchanges(&mut self, graph: Handle) -> Result<Reservations> {
        let graph = self.graphs.table.get("modelRI", graph)?;
        let (nodes, is_straight) = (graph.exchanges.clone(), graph.origin == Origin::Captured);
        let all =
            nodes.iter().filter_map(|node| if let Step::Exchange(it) = &node.step { Some((node, it)) } else { None });
        for (node, requests) in all.clone() {
            let refuse = |error: Error| node.orphaned(error.with_status(ACL_ERROR_RT_PARAM_INVALID));
            self.check_communicators(requests).map_err(refuse)?;
        }
        let mut reservations = Reservations::default();
        all.filter(|_| is_straight).for_each(|(_, requests)| self.reserve_numbers(requests, &mut reservations));
        Ok(reservations)
    }

    /// Queues what can be of a replay on that stream.
    fn start_replay(&mut self, handle: Handle, owner: StreamId) -> Result<()> {
        let graph = self.graphs.table.get("modelRI", handle)?;
        let (mut shared, mut recorded) = (BTreeMap::new(), Vec::new());
        for (&event, (records, node)) in &graph.shared_events {
            let latest = &self.events.get("event", event).map_err(|error| node.orphaned(error))?.latest;
            recorded.extend(records.then_some(event));
            shared.extend(latest.clone().filter(|_| !records).map(|marker| (event, marker)));
        }
        let is_held = !self.is_ordered(owner) || self.graphs.unfinished.contains_key(&owner);
        let may_pause = graph.may_pause || is_held || !shared.values().all(|it| it.is_ordered());
        if !may_pause {
            self.check_resources(handle)?;
        }
        let reservations = self.reserve_exchanges(handle)?;
        self.observer.observe(&Record::Replayed { site: self.site });
        for (position, event) in recorded.into_iter().enumerate() {
            let (inner, mut outer) = (Arc::<Marker>::default(), None);
            if may_pause {
                let relay = self.inner_stream(owner, |launcher| &mut launcher.relays, position);
                self.submit_wait(relay, inner.clone());
                self.submit_record(relay, outer.insert(Arc::<Marker>::default()).clone());
            }
            self.events.get_mut("event", event)?.latest = Some(outer.unwrap_or_else(|| inner.clone()));
            shared.insert(event, inner);
        }
        self.submit_defaults(handle, owner);
        let begun = self.graphs.table.created(handle).map_or(0, |site| site.serial);
        let mut replay = Replay::new(self.site, (handle, begun), owner, shared, reservations);
        if may_pause {
            self.detach_replay(&mut replay);
        }
        self.graphs.unfinished.entry(owner).or_default().push_back(replay);
        self.resume_replays();
        let end = Arc::<Marker>::default();
        self.submit_record(owner, end.clone());
        let replays = &mut self.graphs.table.get_mut("modelRI", handle)?.replays;
        replays.retain(|stream, _| self.streams.contains_key(stream));
        replays.insert(owner, end);
        Ok(())
    }
}

impl Session {
    pub fn replay(&mut self, graph: Handle, stream: Handle) -> Result<()> {
        self.graphs.table.get("modelRI", graph)?;
        let id = self.own_stream(stream)?;
        self.check_not_captured(id, "given a replay")?;
        if self.streams[&id].flags & PASSIVE_FLAGS != 0 {
            let message = format!(
                "stream has the flags {:#x}; it must have none of ACL_STREAM_PERSISTENT, ACL_STREAM_CPU_SCHEDULE and \
                 ACL_STREAM_DEVICE_USE_ONLY",
                self.streams[&id].flags
            );
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        if self.graphs.diverts(id) {
            return Err(misuse(ACL_ERROR_RT_TASK_TYPE_NOT_SUPPORT, "stream is updating a task group; end that first"));
        }
        self.check_replayable(graph)?;
        self.replay_on(graph, id)
    }

    /// The card has this only for built models.
    pub fn replay_and_wait(&mut self, handle: Handle, timeout: Timeout) -> Result<()> {
        let (known, context) = self.built_graph(handle).map(|graph| (graph.own_stream, graph.context))?;
        self.check_replayable(handle)?;
        let device = self.current_device()?;
        let id = known.unwrap_or_else(|| self.new_inner_stream(context, device));
        self.graphs.table.get_mut("modelRI", handle)?.own_stream = Some(id);
        self.replay_on(handle, id)?;
        // Another thread may have destroyed it meanwhile.
        self.graphs.table.get("modelRI", handle)?;
        self.wait_and_observe(id, timeout)?;
        self.check_not_stopped(context)?;
        self.streams.get_mut(&id).and_then(|stream| stream.fault.take()).map_or(Ok(()), Err)
    }

    fn replay_on(&mut self, graph: Handle, id: StreamId) -> Result<()> {
        self.check_not_stopped(self.streams[&id].context)?;
        self.start_replay(graph, id)?;
        self.announce_progress();
        self.follow_signals();
        for _ in 0..MOST_EAGER_BRANCHES {
            let mut branches = self.pending_branches(id).into_iter();
            let has_moved = branches.any(|(stream, ticket)| {
                self.run_through(stream, ticket);
                self.has_finished(stream, ticket)
            });
            if !has_moved {
                break;
            }
        }
        self.ensure_worker();
        if self.graphs.table.find(graph).is_some_and(|graph| !graph.exchanges.is_empty()) {
            self.hasten_exchanges();
        }
        let lanes = self.graphs.launchers.get(&id).map(|launcher| launcher.lanes.clone()).unwrap_or_default();
        lanes.into_iter().chain([id]).for_each(|stream| self.drain_backlog(stream));
        Ok(())
    }
}
