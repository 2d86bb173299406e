//! Conditional tasks: a captured graph runs other graphs, as a number in device memory says.

use super::branches::{Branch, Rule};
use super::capture::not_captured;
use super::nodes::Step;
use super::{Origin, misuse};
use crate::base::status::*;
use crate::base::{Error, Result, StreamId};
use crate::runtime::memory::Transfer;
use crate::runtime::queue::{Action, Task};
use crate::runtime::{Handle, State};

const NAME: &str = "the condition";
const WIDTH: usize = size_of::<u64>();
/// Each is a graph. The card runs out of those long before.
const MOST_BRANCHES: u32 = 1 << 16;

pub(super) struct Condition {
    graph: Handle,
    pub address: usize,
    /// What each replay sets it to first.
    default: Option<u32>,
    has_task: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ConditionKind {
    If,
    While,
    Switch,
}

impl ConditionKind {
    pub fn check_size(self, size: u32) -> Result<()> {
        let most = match self {
            ConditionKind::If => 2,
            ConditionKind::While => 1,
            ConditionKind::Switch => MOST_BRANCHES,
        };
        if !(1..=most).contains(&size) {
            let message = format!("params.size is {size}; for this type it must be from 1 to {most}");
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        Ok(())
    }
}

impl State {
    pub fn create_condition(&mut self, graph: Handle, default: Option<u32>) -> Result<Handle> {
        if self.own_graph(graph)?.origin == Origin::Built {
            let message = "modelRI comes from aclmdlRIBuildBegin; only a captured graph has conditions";
            return Err(self.misuse_of(graph, ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        if self.graphs.captures.get(&graph).is_none_or(|capture| capture.spoilt_by.is_some()) {
            let message = "modelRI is not being captured; a condition is made during the capture";
            return Err(self.misuse_of(graph, ACL_ERROR_RT_PARAM_INVALID, message));
        }
        self.check_has_graph_extensions("conditional tasks")?;
        let address = self.allocate_device(WIDTH, 0)?;
        self.setting_of(address, 0).inspect(|zeros| zeros.track_writes());
        let handle =
            self.graphs.conditions.insert(Condition { graph, address, default, has_task: false }, self.site)?;
        self.graphs.table.get_mut("modelRI", graph)?.conditions.push(handle);
        Ok(handle)
    }

    pub fn condition_address(&mut self, handle: Handle) -> Result<usize> {
        let address = self.graphs.conditions.get("handle", handle)?.address;
        self.current_context().map(|_| address)
    }

    /// Returns the `size` graphs that are to be captured as its branches.
    pub fn add_conditional(
        &mut self,
        handle: Handle,
        kind: ConditionKind,
        size: u32,
        on: Handle,
    ) -> Result<Vec<Handle>> {
        let &Condition { graph, address, has_task, .. } = self.graphs.conditions.get("params.handle", handle)?;
        if has_task {
            return Err(misuse(ACL_ERROR_RT_PARAM_INVALID, "params.handle already has a task; each needs its own"));
        }
        let id = self.own_stream(on)?;
        let lane = self.graphs.captured_into(id).ok_or_else(not_captured)?;
        if lane.graph != graph {
            let message = "params.handle was made for another graph than the one that stream is captured into";
            return Err(self.misuse_of(graph, ACL_ERROR_RT_PARAM_INVALID, message));
        }
        let operands = vec![self.number_at(NAME, address, WIDTH)?];
        let branches: Vec<_> = (0..size).map_while(|_| self.new_graph(Origin::Branch).ok()).collect();
        let rule = match kind {
            _ if branches.len() < size as usize => {
                Err(Error::new(ACL_ERROR_RT_NO_MODEL_RESOURCE, format!("there is no room for {size} more graphs")))
            }
            ConditionKind::If => Ok(Rule::If(branches.clone())),
            ConditionKind::While => Ok(Rule::While(branches[0])),
            ConditionKind::Switch => Ok(Rule::Switch(branches.clone())),
        };
        if let Err(error) = rule.and_then(|rule| self.append(lane, Step::Branch(Branch { operands, rule }))) {
            branches.iter().for_each(|&branch| drop(self.graphs.table.remove("modelRI", branch, self.site)));
            return Err(error);
        }
        self.graphs.conditions.get_mut("params.handle", handle)?.has_task = true;
        self.graphs.table.get_mut("modelRI", graph)?.branches.extend(&branches);
        Ok(branches)
    }

    /// `None` if the program has freed the condition, which the branch that reads it reports.
    fn setting_of(&self, address: usize, value: u32) -> Option<Transfer> {
        let region = self.memory.resolve(NAME, address, 0..WIDTH).ok()??;
        Transfer::of_bytes(NAME, region, &u64::from(value).to_ne_bytes())
    }

    /// Queues the setting of each condition of the graph and its branches that has a default.
    pub(super) fn submit_defaults(&mut self, graph: Handle, stream: StreamId) {
        let Some(graph) = self.graphs.table.find(graph) else { return };
        let conditions = graph.conditions.iter().filter_map(|&handle| self.graphs.conditions.find(handle));
        let used = conditions.filter(|condition| condition.has_task);
        let settings: Vec<_> = used.filter_map(|it| self.setting_of(it.address, it.default?)).collect();
        let branches = graph.branches.clone();
        for setting in settings {
            self.submit(stream, Task::new(setting.accesses(), Action::Transfer(setting)));
        }
        branches.into_iter().for_each(|branch| self.submit_defaults(branch, stream));
    }
}
