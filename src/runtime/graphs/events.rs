//! Events in graphs: those that tie the streams of a capture together, and those that a replay shares with other work.

use std::sync::Arc;

use super::capture::not_captured;
use super::groups::not_updatable;
use super::nodes::Step;
use super::{Diversion, LaneId, Origin, misuse};
use crate::base::status::*;
use crate::base::{Accesses, Error, Result, StreamId};
use crate::runtime::queue::{Action, Marker, Task};
use crate::runtime::{EventKind, Handle, State};

const SYNC_FLAG: u32 = 0x01;
const EXTERNAL_FLAG: u32 = 0x20;

#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Record,
    Wait,
}

impl State {
    pub fn note_event_flag(&mut self, event: Handle, flag: u32) -> Result<()> {
        self.events.get_mut("event", event).map(|event| event.in_graphs.flag = flag)
    }

    /// The graph and the link of its latest record, while that graph is being captured.
    fn captured_record(&self, event: Handle) -> Option<(Handle, usize)> {
        self.graphs.captures.iter().find_map(|(&graph, capture)| Some((graph, *capture.events.get(&event)?)))
    }

    /// For the calls with which the host asks about an event or waits for it.
    pub(in crate::runtime) fn check_visible_to_host(&self, name: &str, event: Handle) -> Result<()> {
        if self.events.get(name, event)?.in_graphs.flag == EXTERNAL_FLAG {
            let message = format!("{name} has ACL_EVENT_EXTERNAL; only streams can wait for that kind");
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        self.captured_record(event).map_or(Ok(()), |(graph, _)| {
            let message = format!("{name} was recorded in a capture that has not ended, so the host cannot ask for it");
            Err(self.misuse_of(graph, ACL_ERROR_RT_EVENT_CAPTURED, message))
        })
    }

    fn check_same_flag(&mut self, event: Handle, deed: Deed, is_shared: bool) -> Result<()> {
        let first = self.events.get_mut("event", event)?.in_graphs.is_shared[deed as usize].get_or_insert(is_shared);
        if *first != is_shared {
            let noun = if deed == Deed::Record { "record" } else { "wait" };
            let verb = if is_shared { "lacked" } else { "had" };
            let message = format!("event's first {noun} {verb} the EXTERNAL flag; every later {noun} must do the same");
            return Err(misuse(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        Ok(())
    }

    /// Says whether a graph has taken the record, which is then not to be queued.
    pub(in crate::runtime) fn divert_record(&mut self, event: Handle, stream: StreamId) -> Result<bool> {
        self.check_same_flag(event, Deed::Record, false)?;
        let Some(lane) = self.lane_for_event(event, stream, Step::Record)? else {
            return Ok(self.graphs.diverts(stream));
        };
        // The card drops a record that nothing could wait for.
        if self.events.get("event", event)?.is_waitable {
            let link = self.graphs.table.get("modelRI", lane.graph)?.links;
            self.append(lane, Step::Signal(link)).inspect_err(|_| self.spoil(lane.graph))?;
            self.graphs.table.get_mut("modelRI", lane.graph)?.links += 1;
            self.graphs.captures.values_mut().for_each(|capture| _ = capture.events.remove(&event));
            self.graphs.captures.entry(lane.graph).and_modify(|capture| _ = capture.events.insert(event, link));
        }
        Ok(true)
    }

    /// The same for a wait, which may draw the stream into a capture.
    pub(in crate::runtime) fn divert_wait(&mut self, event: Handle, stream: StreamId) -> Result<bool> {
        self.check_same_flag(event, Deed::Wait, false)?;
        if let Some((graph, link)) = self.captured_record(event) {
            self.check_capturable(stream, ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT)?;
            return self.await_link(stream, graph, link).inspect_err(|_| self.spoil(graph)).map(|()| true);
        }
        match self.lane_for_event(event, stream, Step::Wait)? {
            Some(lane) if self.events.get("event", event)?.latest.is_some() => {
                let message = "event was recorded outside the capture; a captured stream can wait for it only with \
                               ACL_EVENT_WAIT_EXTERNAL";
                Err(self.misuse_of(lane.graph, ACL_ERROR_RT_CAPTURE_DEPENDENCY, message))
            }
            _ => Ok(self.graphs.diverts(stream)),
        }
    }

    /// The same for a reset, which no event of a capture takes.
    pub(in crate::runtime) fn divert_reset(&mut self, event: Handle, stream: StreamId) -> Result<bool> {
        self.lane_for_event(event, stream, Step::Reset).map(|_| self.graphs.diverts(stream))
    }

    /// The lane, if the stream is captured and the event is of the kind that a capture takes over. Any other use
    /// on a diverted stream is added as `step`, or refused.
    fn lane_for_event(&mut self, handle: Handle, stream: StreamId, step: fn(Handle) -> Step) -> Result<Option<LaneId>> {
        let Some(&diversion) = self.graphs.diverted.get(&stream) else { return Ok(None) };
        let event = self.events.get("event", handle)?;
        let (lane, message) = match (diversion, event.kind) {
            (Diversion::Updating { .. }, _) => return Err(not_updatable()),
            (Diversion::Captured(lane), _) if event.sharing.is_some() => {
                (lane, "stream is being captured, so event must not have ACL_EVENT_IPC")
            }
            (Diversion::Captured(lane), EventKind::ExWithFlag) => return Ok(Some(lane)),
            (Diversion::Captured(lane), _) if event.in_graphs.flag != EXTERNAL_FLAG => (
                lane,
                "stream is being captured, so event must come from aclrtCreateEventExWithFlag or have \
                 ACL_EVENT_EXTERNAL",
            ),
            (Diversion::Captured(lane) | Diversion::Bound(lane), EventKind::WithFlag { .. }) => {
                return self.append(lane, step(handle)).map(|_| None);
            }
            (Diversion::Captured(lane) | Diversion::Bound(lane), _) => {
                (lane, "stream is bound to a model, so event must come from aclrtCreateEventWithFlag")
            }
        };
        Err(self.misuse_of(lane.graph, ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message))
    }

    fn await_link(&mut self, stream: StreamId, graph: Handle, link: usize) -> Result<()> {
        let lane = match self.graphs.captured_into(stream) {
            Some(lane) if lane.graph == graph => lane,
            Some(lane) => {
                self.spoil(lane.graph);
                let message = "event was recorded in another capture than that of stream; both are lost";
                return Err(self.misuse_of(graph, ACL_ERROR_STREAM_CAPTURE_CONFLICT, message));
            }
            None if self.graphs.captures[&graph].spoilt_by.is_some() => {
                let message = "event was recorded in a capture that has failed, which no stream can join";
                return Err(Error::new(ACL_ERROR_RT_INTERNAL_ERROR, message));
            }
            None => self.join_capture(stream, graph)?,
        };
        self.append(lane, Step::Await(link))?;
        self.graphs.captures.entry(graph).and_modify(|capture| _ = capture.awaited_links.insert(link));
        Ok(())
    }

    /// A record, or else a wait, with an `EXTERNAL` flag.
    pub fn share_event(&mut self, handle: Handle, stream: Handle, records: bool) -> Result<()> {
        let event = self.events.get("event", handle)?;
        if event.kind != EventKind::ExWithFlag || event.in_graphs.flag != SYNC_FLAG {
            let message = "with this flag, event must come from aclrtCreateEventExWithFlag with just ACL_EVENT_SYNC";
            return Err(misuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        self.check_same_flag(handle, if records { Deed::Record } else { Deed::Wait }, true)?;
        let id = self.own_stream(stream)?;
        let lane = self.graphs.captured_into(id).ok_or_else(not_captured)?;
        self.check_has_graph_extensions("external records and waits")?;
        let graph = self.graphs.table.get("modelRI", lane.graph)?;
        if graph.origin == Origin::Branch {
            let message = "stream is captured into a branch of a conditional task, which cannot use this flag";
            return Err(self.misuse_of(lane.graph, ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        if graph.shared_events.contains_key(&handle) {
            let message = "event already has an external record or wait in this graph, which can have only one";
            return Err(self.misuse_of(lane.graph, ACL_ERROR_RT_PARAM_INVALID, message));
        }
        let node = self.append(lane, if records { Step::SharedRecord(handle) } else { Step::SharedWait(handle) })?;
        self.graphs.table.get_mut("modelRI", lane.graph)?.shared_events.insert(handle, (records, node));
        Ok(())
    }

    pub(super) fn submit_record(&mut self, stream: StreamId, marker: Arc<Marker>) {
        self.submit(stream, Task::new(Accesses::new(), Action::Record(marker)));
    }

    pub(super) fn submit_wait(&mut self, stream: StreamId, marker: Arc<Marker>) {
        self.submit(stream, Task::new(Accesses::new(), Action::Wait(marker, None)));
    }

    pub(super) fn replay_record(&mut self, handle: Handle, stream: StreamId) -> Result<()> {
        let event = self.events.get_mut("event", handle)?;
        event.is_recorded_over = event.latest.is_some() && !event.is_reset;
        event.exposed_waits.clear();
        let marker = event.awaited.take().unwrap_or_default();
        (event.latest, event.is_reset) = (Some(marker.clone()), false);
        self.submit_record(stream, marker);
        Ok(())
    }

    pub(super) fn replay_wait(&mut self, handle: Handle, stream: StreamId) -> Result<()> {
        self.check_wait(handle, stream)?;
        let event = self.events.get_mut("event", handle)?;
        let latest = event.latest.clone().filter(|_| !event.is_reset);
        let marker = latest.unwrap_or_else(|| event.awaited.get_or_insert_default().clone());
        self.submit_wait(stream, marker);
        Ok(())
    }

    pub(super) fn replay_reset(&mut self, handle: Handle, stream: StreamId) -> Result<()> {
        self.check_reset(handle, stream)?;
        let event = self.events.get_mut("event", handle)?;
        event.is_reset = true;
        event.exposed_waits.clear();
        Ok(())
    }
}
