//! Task groups: launches of a graph that the program can replace.

use std::ops::Range;
use std::sync::Arc;

use super::capture::not_captured;
use super::nodes::{Node, Step, Template};
use super::{Diversion, LaneId, misuse};
use crate::base::status::*;
use crate::base::{Accesses, Error, Finding, Kind, Result, Role, StreamId, TaskId};
use crate::runtime::queue::{Action, Task};
use crate::runtime::{Handle, Session, State};

pub(super) struct Group {
    lane: LaneId,
    nodes: Range<usize>,
    /// On the card an update is a task, which rewrites what a replay reads. These are the latest of each.
    update: Option<TaskId>,
    replay: Option<TaskId>,
}

fn wrong_state(message: &str) -> Error {
    misuse(ACL_ERROR_STREAM_TASK_GROUP_STATUS, message)
}

impl State {
    pub fn begin_group(&mut self, stream: Handle) -> Result<()> {
        let id = self.own_stream(stream)?;
        let lane = self.graphs.captured_into(id).ok_or_else(not_captured)?;
        if let Some(open) = self.graphs.captures[&lane.graph].open_group {
            let status = match self.graphs.groups.get("handle", open)?.lane == lane {
                true => ACL_ERROR_STREAM_TASK_GROUP_STATUS,
                false => ACL_ERROR_STREAM_TASK_GROUP_INTR,
            };
            return Err(self.misuse_of(lane.graph, status, "a task group of this capture is open; end it first"));
        }
        let first = self.graphs.lane_mut(lane)?.nodes.len();
        let group = Group { lane, nodes: first..first, update: None, replay: None };
        let group = self.graphs.groups.insert(group, self.site)?;
        self.graphs.table.get_mut("modelRI", lane.graph)?.groups.push(group);
        self.graphs.captures.entry(lane.graph).and_modify(|capture| capture.open_group = Some(group));
        Ok(())
    }

    pub fn end_group(&mut self, stream: Handle) -> Result<Handle> {
        let id = self.own_stream(stream)?;
        let lane = self.graphs.captured_into(id).ok_or_else(not_captured)?;
        let (groups, capture) =
            (&self.graphs.groups, self.graphs.captures.get_mut(&lane.graph).expect("it is captured"));
        let group = capture.open_group.take_if(|open| groups.find(*open).is_some_and(|group| group.lane == lane));
        let group =
            group.ok_or_else(|| wrong_state("stream has no open task group; call aclmdlRICaptureTaskGrpBegin"))?;
        match capture.group_failure.or(capture.spoilt_by.map(|_| ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED)) {
            Some(status) => {
                Err(Error::new(status, "an earlier call of this capture was refused, so the group is lost"))
            }
            None => Ok(group),
        }
    }

    /// For the step that is about to be added to the lane.
    pub(super) fn add_to_open_group(&mut self, lane: LaneId, step: &mut Step) -> Result<()> {
        let Some(handle) = self.graphs.captures.get(&lane.graph).and_then(|capture| capture.open_group) else {
            return Ok(());
        };
        let group = self.graphs.groups.get_mut("handle", handle)?;
        let (status, message) = match step {
            _ if group.lane != lane => (
                ACL_ERROR_STREAM_TASK_GROUP_INTR,
                "another stream of the capture has a task group open; until it ends, only that stream takes tasks",
            ),
            Step::Task(Template::Compute { .. }, member_of) => {
                *member_of = Some(handle);
                group.nodes.end += 1;
                return Ok(());
            }
            _ => (ACL_ERROR_RT_TASK_TYPE_NOT_SUPPORT, "stream has a task group open, which takes only operators"),
        };
        self.graphs.captures.entry(lane.graph).and_modify(|capture| capture.group_failure = Some(status));
        Err(self.misuse_of(lane.graph, status, message))
    }

    fn stream_for_updates(&mut self, stream: Handle) -> Result<StreamId> {
        let id = self.own_stream(stream)?;
        self.check_not_captured(id, "used for an update")?;
        if self.graphs.is_bound(id) {
            return Err(misuse(ACL_ERROR_RT_STREAM_MODEL, "stream is bound to a model; an update needs another"));
        }
        Ok(id)
    }

    pub fn begin_update(&mut self, stream: Handle, handle: Handle) -> Result<()> {
        self.graphs.groups.get("handle", handle)?;
        let id = self.stream_for_updates(stream)?;
        if self.graphs.diverts(id) {
            return Err(wrong_state("stream is already updating a task group; end that update first"));
        }
        if self.graphs.diverted.values().any(|it| matches!(it, Diversion::Updating { group, .. } if *group == handle)) {
            return Err(wrong_state("another stream is updating handle; only one at a time may"));
        }
        self.graphs.diverted.insert(id, Diversion::Updating { group: handle, done: 0 });
        Ok(())
    }

    pub fn end_update(&mut self, stream: Handle) -> Result<()> {
        let id = self.stream_for_updates(stream)?;
        let Some(Diversion::Updating { group, done }) = self.graphs.diverted.remove(&id) else {
            return Err(wrong_state("stream is updating no task group; call aclmdlRICaptureTaskUpdateBegin first"));
        };
        match self.graphs.groups.get("handle", group)?.nodes.len() {
            count if count == done => Ok(()),
            count => Err(self.miscount(group, format!("the update replaced {done} of the group's {count} operators"))),
        }
    }

    fn miscount(&self, group: Handle, what: String) -> Error {
        let mut finding = Finding::new(Kind::BadCapture, format!("{what}; it must launch as many as the group has"));
        finding.related.extend(self.graphs.groups.created(group).map(|site| (Role::Capture, site)));
        finding.refuse(ACL_ERROR_RT_INTERNAL_ERROR)
    }

    /// Notes the task that has just been queued on `stream`, which updates the group or else replays a part of it.
    pub(super) fn note_use_of_group(&mut self, handle: Handle, stream: StreamId, updates: bool) {
        let task = TaskId { stream, ticket: self.streams[&stream].last, site: self.site };
        let Ok(group) = self.graphs.groups.get_mut("handle", handle) else { return };
        let (ours, theirs) =
            if updates { (&mut group.update, group.replay) } else { (&mut group.replay, group.update) };
        *ours = Some(task);
        let Some(other) = theirs.filter(|other| self.comes_after(stream, other.stream, other.ticket) == Some(false))
        else {
            return;
        };
        let (deed, other_deed) = if updates { ("updates", "replaying") } else { ("replays", "updating") };
        let message = format!(
            "this call {deed} a task group on stream {} while {} on stream {} may still be {other_deed} it",
            self.graphs.owner_of(stream),
            other.site.function,
            self.graphs.owner_of(other.stream),
        );
        let finding = Finding::new(Kind::StreamRace, message).with(Role::OtherAccess, other.site);
        // A callback may have told the host that the other has finished.
        let owner = self.streams.get(&self.graphs.owner_of(other.stream));
        let has_callbacks = owner.is_some_and(|owner| owner.has_host_functions || owner.subscriber.is_some());
        self.report(self.site, &if has_callbacks { finding.into_warning() } else { finding });
    }
}

pub(super) fn not_updatable() -> Error {
    misuse(ACL_ERROR_RT_TASK_TYPE_NOT_SUPPORT, "stream is updating a task group, and takes only operators until then")
}

impl Session {
    /// Replaces the group's task after the first `done`.
    pub(super) fn update_task(
        &mut self,
        stream: StreamId,
        handle: Handle,
        done: usize,
        template: Option<Template>,
    ) -> Result<()> {
        let template = template.filter(|it| matches!(it, Template::Compute { .. })).ok_or_else(not_updatable)?;
        let Group { lane, nodes, .. } = self.graphs.groups.get("handle", handle)?;
        let (lane, count, site) = (*lane, nodes.len(), self.site);
        let Some(position) = nodes.clone().nth(done) else {
            return Err(self.miscount(handle, format!("this is launch {} of an update of {count}", done + 1)));
        };
        let node = Arc::new(Node { site, step: Step::Task(template, Some(handle)) });
        // A branch whose capture failed has lost its lanes.
        let lane = self.graphs.table.get_mut("modelRI", lane.graph)?.lanes.get_mut(lane.lane);
        let lane = lane.ok_or_else(|| wrong_state("handle is of a capture that failed"))?;
        let old = std::mem::replace(&mut lane.nodes[position], node).site;
        if old.function != site.function {
            let message = format!("this replaces {}; the manual asks for the same tasks in an update", old.function);
            self.report(site, &Finding::new(Kind::Undocumented, message).with(Role::Capture, old));
        }
        self.graphs.diverted.insert(stream, Diversion::Updating { group: handle, done: done + 1 });
        self.submit(stream, Task::new(Accesses::new(), Action::Record(Arc::default())));
        self.note_use_of_group(handle, stream, true);
        self.ensure_worker();
        Ok(())
    }
}
