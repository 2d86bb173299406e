//! The beginning and the end of a capture.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use strum::Display;

use super::nodes::Step;
use super::{Diversion, Lane, LaneId, Origin, misuse};
use crate::base::status::*;
use crate::base::{Error, Result, Role, Site, StreamId};
use crate::os::posix_thread;
use crate::runtime::streams::UNCAPTURABLE_FLAGS;
use crate::runtime::{Handle, Session, State};

#[derive(Clone, Copy, Debug, PartialEq, Display)]
pub enum CaptureMode {
    #[strum(to_string = "ACL_MODEL_RI_CAPTURE_MODE_GLOBAL")]
    Global,
    #[strum(to_string = "ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL")]
    ThreadLocal,
    #[strum(to_string = "ACL_MODEL_RI_CAPTURE_MODE_RELAXED")]
    Relaxed,
}

thread_local! {
    static THREAD_MODE: Cell<CaptureMode> = const { Cell::new(CaptureMode::Global) };
}

pub(super) fn thread_mode() -> CaptureMode {
    THREAD_MODE.get()
}

pub(super) struct Capture {
    pub mode: CaptureMode,
    pub thread: u64,
    pub context: Handle,
    pub begun: Site,
    /// The refused call after which it can only fail.
    pub spoilt_by: Option<Site>,
    /// The link of each event's latest record.
    pub events: BTreeMap<Handle, usize>,
    pub awaited_links: BTreeSet<usize>,
    pub open_group: Option<Handle>,
    /// What a task that broke a group was refused with. No later group of the capture can end.
    pub group_failure: Option<Status>,
}

impl State {
    /// Returns the thread's earlier mode.
    pub fn exchange_capture_mode(&mut self, mode: CaptureMode) -> Result<CaptureMode> {
        self.current_context().map(|_| THREAD_MODE.replace(mode))
    }

    /// The graph that the stream is being captured into. As on the card, a spoilt capture still counts as active.
    pub fn capture_of(&mut self, stream: Handle) -> Result<Option<Handle>> {
        let id = self.find_stream(stream)?;
        Ok(self.graphs.captured_into(id).map(|lane| lane.graph))
    }

    /// `if_default` is the status for a context's default stream.
    pub(super) fn check_capturable(&self, id: StreamId, if_default: Status) -> Result<()> {
        let stream = &self.streams[&id];
        if stream.flags & UNCAPTURABLE_FLAGS != 0 {
            let message = format!(
                "stream has the flags {:#x}; a captured one may have neither ACL_STREAM_CPU_SCHEDULE nor \
                 ACL_STREAM_DEVICE_USE_ONLY",
                stream.flags
            );
            return Err(misuse(ACL_ERROR_RT_INTERNAL_ERROR, message));
        }
        let default = self.contexts.find(stream.context).and_then(|it| self.stream_handles.find(it.default_stream));
        match self.graphs.diverted.get(&id) {
            _ if default == Some(&id) => {
                Err(misuse(if_default, "stream is a context's default stream, which cannot be part of a capture"))
            }
            Some(Diversion::Bound(lane)) => {
                let message = "stream is bound to a model, so it cannot be part of a capture";
                Err(self.misuse_of(lane.graph, ACL_ERROR_RT_STREAM_MODEL, message))
            }
            Some(Diversion::Updating { .. }) => {
                let message = "stream is updating a task group; call aclmdlRICaptureTaskUpdateEnd first";
                Err(misuse(ACL_ERROR_STREAM_TASK_GROUP_STATUS, message))
            }
            _ => Ok(()),
        }
    }

    /// Into a new graph, or else into that branch of a conditional task.
    pub fn begin_capture(&mut self, stream: Handle, mode: CaptureMode, branch: Option<Handle>) -> Result<()> {
        let id = self.own_stream(stream)?;
        self.check_capturable(id, ACL_ERROR_RT_FEATURE_NOT_SUPPORT)?;
        branch.map(|branch| self.check_empty_branch(branch)).transpose()?;
        self.check_not_captured(id, "captured again")?;
        let graph = branch.map_or_else(|| self.new_graph(Origin::Captured), Ok)?;
        let capture = Capture {
            mode,
            thread: posix_thread(),
            context: self.streams[&id].context,
            begun: self.site,
            spoilt_by: None,
            events: BTreeMap::new(),
            awaited_links: BTreeSet::new(),
            open_group: None,
            group_failure: None,
        };
        self.graphs.captures.insert(graph, capture);
        self.join_capture(id, graph).map(drop)
    }

    fn check_empty_branch(&mut self, handle: Handle) -> Result<()> {
        let graph = self.own_graph(handle)?;
        let (status, message) = if graph.origin != Origin::Branch {
            (ACL_ERROR_RT_PARAM_INVALID, "modelRI is a whole graph; it must be one that aclmdlRIAddCondTask gave")
        } else if graph.is_complete || !graph.lanes.is_empty() {
            (ACL_ERROR_RT_MODEL_CAPTURED, "modelRI has already been captured into; a branch is captured once")
        } else {
            return Ok(());
        };
        Err(self.misuse_of(handle, status, message))
    }

    pub(super) fn join_capture(&mut self, stream: StreamId, graph: Handle) -> Result<LaneId> {
        let lanes = &mut self.graphs.table.get_mut("modelRI", graph)?.lanes;
        let lane = LaneId { graph, lane: lanes.len() };
        lanes.push(Lane { stream, is_head: true, nodes: Vec::new() });
        self.graphs.diverted.insert(stream, Diversion::Captured(lane));
        Ok(lane)
    }

    pub(super) fn spoil(&mut self, graph: Handle) {
        if let Some(capture) = self.graphs.captures.get_mut(&graph) {
            capture.spoilt_by.get_or_insert(self.site);
        }
    }

    /// Whether the stream is captured into a whole graph, whose handle the end of the capture must hand over.
    pub fn captures_whole_graph(&self, stream: Handle) -> bool {
        let lane = self.stream_handles.find(stream).and_then(|&id| self.graphs.captured_into(id));
        lane.and_then(|lane| self.graphs.table.find(lane.graph)).is_some_and(|graph| graph.origin != Origin::Branch)
    }

    /// In the card's order.
    fn check_ending(&self, handle: Handle) -> Result<()> {
        let (graph, capture) = (self.graphs.table.get("modelRI", handle)?, &self.graphs.captures[&handle]);
        let refuse = |status, message: &str, culprit: Option<Site>| {
            let mut error = self.misuse_of(handle, status, format!("{message}; the capture is lost"));
            error.finding.iter_mut().for_each(|it| it.related.extend(culprit.map(|site| (Role::Launch, site))));
            Err(error)
        };
        if capture.thread != posix_thread() && capture.mode != CaptureMode::Relaxed {
            let message = format!("another thread began the capture, and in {} must also end it", capture.mode);
            return refuse(ACL_ERROR_RT_STREAM_CAPTURE_WRONG_THREAD, &message, None);
        }
        if let Some(site) = capture.spoilt_by {
            let message = format!("{} was refused during the capture", site.function);
            return refuse(ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED, &message, Some(site));
        }
        let is_open = |branch: &&Handle| self.graphs.table.find(**branch).is_some_and(|it| !it.is_complete);
        if let Some(&branch) = graph.branches.iter().find(is_open) {
            let message = "a branch of a conditional task has not been captured to its end";
            return refuse(ACL_ERROR_RT_SUB_ACLGRAPH_IS_CAPTURING, message, self.graphs.table.created(branch));
        }
        if let Some(group) = capture.open_group {
            let message = "a task group has not been ended";
            return refuse(ACL_ERROR_STREAM_TASK_GROUP_STATUS, message, self.graphs.groups.created(group));
        }
        for Lane { stream, nodes, .. } in &graph.lanes[1..] {
            let last = nodes.last();
            if !last
                .is_some_and(|last| matches!(last.step, Step::Signal(link) if capture.awaited_links.contains(&link)))
            {
                let message = format!(
                    "stream {stream} joined the capture and has not joined back: its last task must be the record of \
                     an event that another captured stream waits for"
                );
                return refuse(ACL_ERROR_RT_STREAM_UNJOINED, &message, last.map(|last| last.site));
            }
        }
        Ok(())
    }

    /// Gives the graph's streams back to the program.
    pub(super) fn release_streams_of(&mut self, graph: Handle) {
        self.graphs.captures.remove(&graph);
        self.graphs.diverted.retain(|_, diversion| match diversion {
            Diversion::Captured(lane) | Diversion::Bound(lane) => lane.graph != graph,
            Diversion::Updating { .. } => true,
        });
    }
}

impl Session {
    pub fn end_capture(&mut self, stream: Handle) -> Result<Handle> {
        let id = self.own_stream(stream)?;
        self.check_capturable(id, ACL_ERROR_RT_FEATURE_NOT_SUPPORT)?;
        let LaneId { graph: handle, lane } = self.graphs.captured_into(id).ok_or_else(not_captured)?;
        if lane > 0 {
            let message = "stream joined the capture through an event; only the stream that began it can end it";
            return Err(self.misuse_of(handle, ACL_ERROR_RT_STREAM_CAPTURE_UNMATCHED, message));
        }
        let verdict = self.check_ending(handle);
        self.release_streams_of(handle);
        let graph = self.graphs.table.get_mut("modelRI", handle)?;
        graph.is_complete = true;
        match (&verdict, graph.origin) {
            (Ok(()), _) => {}
            (Err(_), Origin::Branch) => {
                // The graph around it would run without it.
                graph.lanes.clear();
                let parent = self.graphs.table.iter().find(|(_, it, _)| it.branches.contains(&handle));
                if let Some(parent) = parent.map(|(parent, ..)| parent) {
                    self.spoil(parent);
                }
            }
            (Err(_), _) => drop(self.remove_graph(handle)?),
        }
        verdict.map(|()| handle)
    }
}

pub(super) fn not_captured() -> Error {
    misuse(ACL_ERROR_RT_STREAM_NOT_CAPTURED, "stream is not being captured; call aclmdlRICaptureBegin first")
}
