//! Models that the program puts together from bound streams, which can start each other.

use super::branches::{Branch, Comparison, Rule};
use super::nodes::Step;
use super::{Diversion, Graph, Lane, LaneId, Origin, misuse};
use crate::base::status::*;
use crate::base::{Error, Result};
use crate::runtime::streams::{FAST_LAUNCH_FLAG, PERSISTENT_FLAG};
use crate::runtime::{Handle, State};

impl Graph {
    pub(super) fn has_end(&self) -> bool {
        self.lanes.iter().flat_map(|lane| &lane.nodes).any(|node| matches!(node.step, Step::End))
    }
}

impl State {
    pub fn begin_build(&mut self) -> Result<Handle> {
        self.new_graph(Origin::Built)
    }

    pub(super) fn built_graph(&mut self, handle: Handle) -> Result<&mut Graph> {
        if self.graphs.table.get("modelRI", handle)?.origin != Origin::Built {
            let message = "modelRI is a captured graph; this call takes only one from aclmdlRIBuildBegin";
            return Err(self.misuse_of(handle, ACL_ERROR_RT_PARAM_INVALID, message));
        }
        self.own_graph(handle)
    }

    pub fn bind_stream(&mut self, graph: Handle, stream: Handle, is_head: bool) -> Result<()> {
        self.built_graph(graph)?;
        let id = self.own_stream(stream)?;
        let flags = self.streams[&id].flags;
        if flags & PERSISTENT_FLAG == 0 {
            let message = format!("stream has the flags {flags:#x}; it must have ACL_STREAM_PERSISTENT to be bound");
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        self.check_not_captured(id, "bound")?;
        if self.graphs.diverts(id) {
            return Err(misuse(ACL_ERROR_RT_STREAM_MODEL, "stream is already bound to a model, or updating one"));
        }
        if flags & FAST_LAUNCH_FLAG != 0 || self.streams[&id].stops_on_failure {
            let message = "stream has ACL_STREAM_FAST_LAUNCH or stops on failure; a bound one may do neither";
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        let lanes = &mut self.graphs.table.get_mut("modelRI", graph)?.lanes;
        self.graphs.diverted.insert(id, Diversion::Bound(LaneId { graph, lane: lanes.len() }));
        lanes.push(Lane { stream: id, is_head, nodes: Vec::new() });
        Ok(())
    }

    /// The lane of a bound stream, which must be of `graph` if that is given.
    pub(super) fn bound_lane(&mut self, name: &str, stream: Handle, graph: Option<Handle>) -> Result<LaneId> {
        let id = self.own_stream(stream)?;
        match self.graphs.diverted.get(&id) {
            Some(&Diversion::Bound(lane)) if graph.is_none_or(|graph| graph == lane.graph) => Ok(lane),
            _ => {
                let model = if graph.is_some() { "this model" } else { "a model" };
                let message = format!("{name} is not bound to {model}; call aclmdlRIBindStream first");
                Err(misuse(ACL_ERROR_RT_STREAM_MODEL, message))
            }
        }
    }

    /// The stream's tasks leave the model with it.
    pub fn unbind_stream(&mut self, graph: Handle, stream: Handle) -> Result<()> {
        self.built_graph(graph)?;
        let lane = self.bound_lane("stream", stream, Some(graph))?;
        let lane = self.graphs.lane_mut(lane)?;
        lane.nodes.clear();
        let id = lane.stream;
        self.graphs.diverted.remove(&id);
        Ok(())
    }

    pub fn add_end(&mut self, graph: Handle, stream: Handle) -> Result<()> {
        if self.built_graph(graph)?.has_end() {
            return Err(self.misuse_of(
                graph,
                ACL_ERROR_RT_INTERNAL_ERROR,
                "modelRI has its end; it can have only one",
            ));
        }
        let lane = self.bound_lane("stream", stream, Some(graph)).map_err(|error| match error.status {
            ACL_ERROR_RT_STREAM_MODEL => error.with_status(ACL_ERROR_RT_INTERNAL_ERROR),
            _ => error,
        })?;
        self.append(lane, Step::End).map(drop)
    }

    pub fn end_build(&mut self, handle: Handle) -> Result<()> {
        let graph = self.built_graph(handle)?;
        if graph.lanes.is_empty() {
            let message = "modelRI has no stream; call aclmdlRIBindStream first";
            return Err(self.misuse_of(handle, ACL_ERROR_RT_STREAM_MODEL, message));
        }
        graph.is_complete = true;
        Ok(())
    }

    pub fn add_activation(&mut self, target: Handle, stream: Handle) -> Result<()> {
        let lane = self.bound_lane("stream", stream, None)?;
        let rule = Rule::Activate(self.bound_lane("activeStream", target, Some(lane.graph))?.lane);
        self.append(lane, Step::Branch(Branch { operands: Vec::new(), rule })).map(drop)
    }

    /// The two sides are addresses of numbers of `width` bytes.
    pub fn add_hand_over(
        &mut self,
        (left, comparison, right): (usize, Comparison, usize),
        width: usize,
        target: Handle,
        stream: Handle,
    ) -> Result<()> {
        let lane = self.bound_lane("stream", stream, None)?;
        let rule = Rule::HandOver(comparison, self.bound_lane("trueStream", target, Some(lane.graph))?.lane);
        let operands = vec![self.number_at("leftValue", left, width)?, self.number_at("rightValue", right, width)?];
        self.append(lane, Step::Branch(Branch { operands, rule })).map(drop)
    }
}
