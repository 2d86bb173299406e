//! Graphs: tasks that are kept instead of run, and queued anew by each replay.
//!
//! A stream that is captured, bound or updating has its tasks diverted where they would be queued. A node keeps
//! addresses and no memory, so a replay looks them up again and the sanitizer sees ordinary tasks.

mod branches;
mod building;
mod capture;
mod conditions;
mod events;
mod groups;
mod labels;
mod lifetime;
mod nodes;
mod outline;
mod progress;
mod replay;
mod rules;
mod submit;

use std::collections::{BTreeMap, VecDeque};
use std::ffi::CString;
use std::sync::Arc;

pub use branches::Comparison;
pub use capture::CaptureMode;
pub use conditions::ConditionKind;
pub use labels::MOST_LABELS;

use super::handles::HandleKind;
use super::queue::Marker;
use super::{Handle, HostFunction, State, Table};
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Result, Role, StreamId};
use nodes::Node;

pub(super) struct Graphs {
    table: Table<Graph>,
    made: u32,
    groups: Table<groups::Group>,
    conditions: Table<conditions::Condition>,
    labels: labels::Labels,
    /// By graph.
    captures: BTreeMap<Handle, capture::Capture>,
    diverted: BTreeMap<StreamId, Diversion>,
    /// By the stream that replays are launched on.
    launchers: BTreeMap<StreamId, replay::Launcher>,
    /// The launching stream that each of the library's own streams works for.
    owners: BTreeMap<StreamId, StreamId>,
    /// Those of the launching streams that have a replay with tasks still to queue.
    unfinished: BTreeMap<StreamId, VecDeque<progress::Replay>>,
}

impl Default for Graphs {
    fn default() -> Graphs {
        Graphs {
            table: Table::new(HandleKind::Graph),
            made: 0,
            groups: Table::new(HandleKind::TaskGroup),
            conditions: Table::new(HandleKind::Condition),
            labels: Default::default(),
            captures: BTreeMap::new(),
            diverted: BTreeMap::new(),
            launchers: BTreeMap::new(),
            owners: BTreeMap::new(),
            unfinished: BTreeMap::new(),
        }
    }
}

impl Graphs {
    #[inline]
    pub fn diverts(&self, stream: StreamId) -> bool {
        self.diverted.contains_key(&stream)
    }

    pub fn is_bound(&self, stream: StreamId) -> bool {
        matches!(self.diverted.get(&stream), Some(Diversion::Bound(_)))
    }

    /// The stream that the program knows, and synchronises to hear of a fault on this one.
    pub fn owner_of(&self, stream: StreamId) -> StreamId {
        self.owners.get(&stream).copied().unwrap_or(stream)
    }

    fn captured_into(&self, stream: StreamId) -> Option<LaneId> {
        if let Some(&Diversion::Captured(lane)) = self.diverted.get(&stream) { Some(lane) } else { None }
    }

    fn lane_mut(&mut self, LaneId { graph, lane }: LaneId) -> Result<&mut Lane> {
        Ok(&mut self.table.get_mut("modelRI", graph)?.lanes[lane])
    }
}

/// Where a stream's tasks go instead of its queue.
#[derive(Clone, Copy)]
enum Diversion {
    Captured(LaneId),
    Bound(LaneId),
    /// They replace those of the group, of which `done` have been.
    Updating {
        group: Handle,
        done: usize,
    },
}

#[derive(Clone, Copy, PartialEq)]
struct LaneId {
    graph: Handle,
    lane: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Captured,
    /// Captured as a branch of a conditional task, and part of that task's graph.
    Branch,
    /// Put together from bound streams.
    Built,
}

struct Graph {
    id: u32,
    context: Handle,
    origin: Origin,
    is_complete: bool,
    /// Of a capture, the first is the stream that began it.
    lanes: Vec<Lane>,
    /// How many records tie its lanes together.
    links: usize,
    /// Whether something in it may hold a replay back: a branch, a gate, another rank, or an event's next record.
    may_pause: bool,
    /// The events that it records or waits for with an `EXTERNAL` flag, each with whether it records.
    shared_events: BTreeMap<Handle, (bool, Arc<Node>)>,
    /// Its operations between ranks, in the order of their calls.
    exchanges: Vec<Arc<Node>>,
    name: CString,
    branches: Vec<Handle>,
    groups: Vec<Handle>,
    conditions: Vec<Handle>,
    /// Each with its address, by which the program names it.
    on_destruction: Vec<(usize, HostFunction)>,
    /// The end of its latest replay on each stream.
    replays: BTreeMap<StreamId, Arc<Marker>>,
    /// The stream of its synchronous replays, once it has had one.
    own_stream: Option<StreamId>,
}

/// The tasks of one stream.
struct Lane {
    stream: StreamId,
    /// Whether it starts with the replay, and needs no other lane to activate it.
    is_head: bool,
    nodes: Vec<Arc<Node>>,
}

impl State {
    fn new_graph(&mut self, origin: Origin) -> Result<Handle> {
        let graph = Graph {
            id: self.graphs.made,
            context: self.current_context()?,
            origin,
            is_complete: false,
            lanes: Vec::new(),
            links: 0,
            may_pause: origin == Origin::Built,
            shared_events: BTreeMap::new(),
            exchanges: Vec::new(),
            name: CString::default(),
            branches: Vec::new(),
            groups: Vec::new(),
            conditions: Vec::new(),
            on_destruction: Vec::new(),
            replays: BTreeMap::new(),
            own_stream: None,
        };
        self.graphs.made = self.graphs.made.wrapping_add(1);
        self.graphs.table.insert(graph, self.site)
    }

    /// A graph of the current context.
    fn own_graph(&mut self, handle: Handle) -> Result<&mut Graph> {
        if self.graphs.table.get("modelRI", handle)?.context != self.current_context()? {
            let message = "modelRI belongs to another context than this thread's current one; they must be the same";
            let mut finding = Finding::new(Kind::WrongContext, message);
            finding.related.extend(self.graphs.table.created(handle).map(|site| (Role::Creation, site)));
            return Err(finding.refuse(ACL_ERROR_RT_MODEL_CONTEXT));
        }
        self.graphs.table.get_mut("modelRI", handle)
    }

    /// A refusal that names the call which began the graph.
    fn misuse_of(&self, graph: Handle, status: Status, message: impl Into<String>) -> Error {
        let begun = self.graphs.captures.get(&graph).map(|capture| capture.begun);
        let mut finding = Finding::new(Kind::BadCapture, message);
        finding.related.extend(begun.or(self.graphs.table.created(graph)).map(|site| (Role::Capture, site)));
        finding.refuse(status)
    }
}

/// The same where no graph has a part.
fn misuse(status: Status, message: impl Into<String>) -> Error {
    Finding::new(Kind::BadCapture, message).refuse(status)
}
