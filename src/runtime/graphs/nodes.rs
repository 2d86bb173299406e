//! What a graph keeps of a task, and how that becomes a task again.

use std::sync::Arc;

use smallvec::SmallVec;

use super::branches::Branch;
use super::{Diversion, LaneId, Origin};
use crate::base::status::*;
use crate::base::{Access, Accesses, Error, Finding, Kind, Result, Role, Site, StreamId};
use crate::os::posix_thread;
use crate::runtime::collectives::KeptRequests;
use crate::runtime::memory::{Detached, DetachedTransfer};
use crate::runtime::overlaps::may_coincide;
use crate::runtime::queue::{Action, Callback, Compute, Kept, Task};
use crate::runtime::{Handle, Session, State};

pub(super) struct Node {
    /// The call that made it.
    pub site: Site,
    pub step: Step,
}

// Nodes are boxed whole, and launches are the common case.
#[allow(clippy::large_enum_variant)]
pub(super) enum Step {
    /// With the task group that it is in.
    Task(Template, Option<Handle>),
    /// The two ends of a link between lanes, which each replay makes anew.
    Signal(usize),
    Await(usize),
    /// Uses of the program's own event, in the state that it has when a replay gets there.
    Record(Handle),
    Wait(Handle),
    Reset(Handle),
    /// A record or a wait with an `EXTERNAL` flag, which is tied to its event when a replay is launched.
    SharedRecord(Handle),
    SharedWait(Handle),
    Branch(Branch),
    Exchange(KeptRequests),
    /// Lets the launching stream go on.
    End,
}

#[allow(clippy::large_enum_variant)]
pub(super) enum Template {
    /// It has no regions. `accesses` and `memory` go with those that it had.
    Compute {
        compute: Compute,
        accesses: Vec<Access>,
        memory: Vec<Detached>,
    },
    Transfer(DetachedTransfer),
    Callback(Callback),
    Builtin(Kept),
}

impl Template {
    /// `None` for a kind of task that cannot be run again.
    pub fn of(task: Task) -> Option<Template> {
        match task.action {
            Action::Compute(mut compute) => {
                let regions = std::mem::take(&mut compute.regions);
                let accesses = task.accesses[..regions.len()].to_vec();
                let memory = regions.iter().zip(&accesses).map(|(region, access)| region.detach(access.name)).collect();
                let compute = Compute { shapes: None, is_replayed: true, ..compute };
                Some(Template::Compute { compute, accesses, memory })
            }
            Action::Transfer(transfer) => transfer.detach().map(Template::Transfer),
            Action::Callback(callback) => Some(Template::Callback(callback)),
            Action::Builtin(builtin) => Some(Template::Builtin(Kept::of_builtin(*builtin, &task.accesses))),
            _ => None,
        }
    }

    pub fn memory(&self) -> SmallVec<[&Detached; 8]> {
        match self {
            Template::Compute { memory, .. } => memory.iter().collect(),
            Template::Transfer(transfer) => transfer.memory().collect(),
            Template::Callback(_) => SmallVec::new(),
            Template::Builtin(kept) => kept.memory.iter().collect(),
        }
    }
}

impl Node {
    /// `finding` says what has become of memory that it uses.
    pub fn stale(&self, finding: Finding) -> Finding {
        let message = format!("this graph's {} outlives its memory: {}", self.site.function, finding.message);
        let related = [(Role::Capture, self.site)].into_iter().chain(finding.related).collect();
        Finding { kind: Kind::UseAfterFree, message, related, ..finding }
    }
}

impl State {
    /// The next task of that stream. Fails if its memory is gone.
    pub(super) fn instantiate(&mut self, template: &Template, stream: StreamId) -> Result<Box<Task>, Finding> {
        match template {
            Template::Builtin(kept) => self.revive(kept, stream),
            Template::Compute { compute, accesses, memory } => {
                let (mut compute, mut accesses) = (compute.clone(), Accesses::from(&accesses[..]));
                compute.regions = memory.iter().map(|it| self.memory.attach(it)).collect::<Result<_, _>>()?;
                let may_coincide = |a, b| may_coincide(&compute.work.operands, a, b);
                // The program may have mapped other physical memory there since.
                let overlap = self.add_twins(&mut accesses, compute.regions.iter(), may_coincide, false);
                if let Some(overlap) = overlap {
                    compute.is_staged = true;
                    self.report(self.site, &overlap);
                }
                Ok(Task::new(accesses, Action::Compute(compute)))
            }
            Template::Transfer(transfer) => {
                let transfer = self.memory.attach_transfer(transfer)?;
                Ok(Task::new(self.accesses_of_replayed(&transfer), Action::Transfer(transfer)))
            }
            Template::Callback(callback) => {
                let is_launchers_own = callback.subscriber == Some(posix_thread());
                Ok(Task::new(Accesses::new(), Action::Callback(Callback { is_launchers_own, ..callback.clone() })))
            }
        }
    }

    /// Adds the current call to a lane.
    pub(super) fn append(&mut self, lane: LaneId, mut step: Step) -> Result<Arc<Node>> {
        let graph = self.graphs.table.get("modelRI", lane.graph)?;
        if graph.origin == Origin::Built && graph.is_complete {
            let message = "stream is bound to a model that aclmdlRIBuildEnd has ended, so it takes no more tasks";
            return Err(self.misuse_of(lane.graph, ACL_ERROR_RT_STREAM_MODEL, message));
        }
        self.add_to_open_group(lane, &mut step)?;
        let node = Arc::new(Node { site: self.site, step });
        let graph = self.graphs.table.get_mut("modelRI", lane.graph)?;
        graph.may_pause |= matches!(node.step, Step::Wait(_) | Step::Branch(_) | Step::Exchange(_))
            || matches!(&node.step, Step::Task(Template::Builtin(kept), _) if kept.is_gate());
        graph.exchanges.extend(matches!(node.step, Step::Exchange(_)).then(|| node.clone()));
        graph.lanes[lane.lane].nodes.push(node.clone());
        Ok(node)
    }
}

impl Session {
    /// Takes every task of a stream that [`super::Graphs::diverts`]: none of them runs now.
    #[cold]
    pub(in crate::runtime) fn divert(&mut self, stream: StreamId, task: Task) -> Result<()> {
        self.keep(stream, Template::of(task))
    }

    /// The same for a wait that ends on a condition.
    pub(in crate::runtime) fn divert_gate(&mut self, stream: StreamId, gate: Option<Kept>) -> Result<()> {
        self.keep(stream, gate.map(Template::Builtin))
    }

    /// The same for operations between ranks.
    pub(in crate::runtime) fn divert_requests(&mut self, stream: StreamId, requests: KeptRequests) -> Result<()> {
        match self.graphs.diverted[&stream] {
            Diversion::Captured(lane) | Diversion::Bound(lane) => self.append(lane, Step::Exchange(requests)).map(drop),
            Diversion::Updating { group, done } => self.update_task(stream, group, done, None),
        }
    }

    fn keep(&mut self, stream: StreamId, template: Option<Template>) -> Result<()> {
        match (self.graphs.diverted[&stream], template) {
            (Diversion::Updating { group, done }, template) => self.update_task(stream, group, done, template),
            (Diversion::Captured(lane) | Diversion::Bound(lane), Some(template)) => {
                self.append(lane, Step::Task(template, None)).map(drop)
            }
            (Diversion::Captured(lane) | Diversion::Bound(lane), None) => {
                // The graph would run without it.
                self.spoil(lane.graph);
                let message = format!(
                    "stream {stream} keeps its tasks for a graph, and aclsim cannot replay the task of {}",
                    self.site.function
                );
                Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message))
            }
        }
    }
}
