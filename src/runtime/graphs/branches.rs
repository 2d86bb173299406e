//! Nodes at which numbers in device memory decide how a replay goes on.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use super::LaneId;
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Result};
use crate::runtime::memory::{Detached, Pool};
use crate::runtime::{Handle, State};

/// The lane and the node behind it, once it is set.
pub(super) type Label = Arc<OnceLock<(LaneId, usize)>>;

pub(super) struct Branch {
    /// Each holds one number, of 4 or 8 bytes.
    pub operands: Vec<Detached>,
    pub rule: Rule,
}

pub(super) enum Rule {
    /// The first graph unless the number is 0, and else the second if there is one.
    If(Vec<Handle>),
    While(Handle),
    /// The graph of that number, if there is one.
    Switch(Vec<Handle>),
    /// Starts that lane beside this one. It reads nothing, but a loop of lanes must not go round faster than it runs.
    Activate(usize),
    /// If the two numbers compare so, that lane takes over from this one.
    HandOver(Comparison, usize),
    /// To the label of that number, or the last.
    Jump(Vec<Label>),
}

/// Whether it holds for a left side that is less, equal and greater.
#[derive(Clone, Copy)]
pub struct Comparison(pub [bool; 3]);

pub(super) enum Course {
    Onward,
    /// Runs the graph, and then comes to the branch again if it `repeats`.
    Into {
        graph: Handle,
        repeats: bool,
    },
    /// Starts the lane at that node. The lane of the branch goes on only if it is `beside`.
    To {
        lane: usize,
        node: usize,
        beside: bool,
    },
}

impl Rule {
    /// `None` for a label that is not set in the graph.
    pub fn course(&self, graph: Handle, numbers: &[i64]) -> Option<Course> {
        let first = numbers.first().copied().unwrap_or(0);
        let once =
            |graph: Option<&Handle>| graph.map_or(Course::Onward, |&graph| Course::Into { graph, repeats: false });
        Some(match self {
            Rule::If(graphs) => once(graphs.get(usize::from(first == 0))),
            Rule::While(_) if first == 0 => Course::Onward,
            &Rule::While(graph) => Course::Into { graph, repeats: true },
            Rule::Switch(graphs) => once(graphs.get(first as usize)),
            &Rule::Activate(lane) => Course::To { lane, node: 0, beside: true },
            &Rule::HandOver(Comparison([less, equal, greater]), lane) => {
                let holds = match first.cmp(&numbers[1]) {
                    Ordering::Less => less,
                    Ordering::Equal => equal,
                    Ordering::Greater => greater,
                };
                if holds { Course::To { lane, node: 0, beside: false } } else { Course::Onward }
            }
            Rule::Jump(labels) => {
                let &(lane, node) = labels[(first as u32 as usize).min(labels.len() - 1)].get()?;
                (lane.graph == graph).then_some(Course::To { lane: lane.lane, node, beside: false })?
            }
        })
    }
}

impl State {
    /// A number of `width` bytes in device memory.
    pub(super) fn number_at(&self, name: &'static str, address: usize, width: usize) -> Result<Detached> {
        let refuse = |finding: Finding| -> Error { finding.refuse(ACL_ERROR_RT_PARAM_INVALID) };
        let region = self.memory.resolve(name, address, 0..width).map_err(refuse)?;
        let region = region.filter(|region| region.pool != Pool::Pinned).ok_or_else(|| {
            let message = format!("{name} is at {address:#x}, in host memory; it must be device memory");
            refuse(Finding::new(Kind::HostMemoryAsDevice, message))
        })?;
        Ok(region.detach(name))
    }
}
