//! A graph's name, and its destruction.

use std::collections::BTreeSet;
use std::ffi::{CStr, CString};
use std::sync::Arc;

use super::{Diversion, Origin};
use crate::base::status::*;
use crate::base::{Error, Record, Result, Site, StreamId};
use crate::runtime::leaks::Leaks;
use crate::runtime::{Handle, HostFunction, Session, State, Timeout};

impl State {
    pub fn graph_id(&self, handle: Handle) -> Result<u32> {
        Ok(self.graphs.table.get("modelRI", handle)?.id)
    }

    pub fn graph_name(&mut self, handle: Handle) -> Result<CString> {
        Ok(self.own_graph(handle)?.name.clone())
    }

    pub fn name_graph(&mut self, handle: Handle, name: &CStr) -> Result<()> {
        self.own_graph(handle).map(|graph| graph.name = name.to_owned())
    }

    fn check_whole(&self, handle: Handle) -> Result<()> {
        if self.graphs.table.get("modelRI", handle)?.origin == Origin::Branch {
            let message = "modelRI is a branch of a conditional task, and is destroyed only with that task's graph";
            return Err(self.misuse_of(handle, ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        Ok(())
    }

    /// Registers `function`, which is at `address`, or else takes back the one that is there.
    pub fn set_on_destruction(&mut self, handle: Handle, address: usize, function: Option<HostFunction>) -> Result<()> {
        self.check_whole(handle)?;
        let registered = &mut self.graphs.table.get_mut("modelRI", handle)?.on_destruction;
        let refuse = |state| Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, format!("func ({address:#x}) {state}")));
        match (registered.iter().position(|&(other, _)| other == address), function) {
            (None, Some(function)) => registered.push((address, function)),
            (Some(position), None) => drop(registered.remove(position)),
            (Some(_), Some(_)) => return refuse("is already registered with modelRI; it can be only once"),
            (None, None) => return refuse("is not registered with modelRI"),
        }
        Ok(())
    }

    /// Queues no more of the stream's replays. Returns the library's streams that hold the rest of their tasks.
    pub(in crate::runtime) fn abandon_replays(&mut self, stream: StreamId) -> Vec<StreamId> {
        self.graphs.unfinished.remove(&stream);
        self.graphs.launchers.get(&stream).map_or(Vec::new(), |it| [&it.lanes[..], &it.relays[..]].concat())
    }

    pub(in crate::runtime) fn list_leaked_graphs(&self, leaks: &mut Leaks) {
        let branches = self.graphs.table.iter().flat_map(|(_, graph, _)| &graph.branches);
        leaks.add_table(&self.graphs.table, &branches.copied().collect::<BTreeSet<_>>());
        self.graphs.labels.list_leaks(leaks);
    }
}

impl Session {
    /// Waits for its replays first, as the card does.
    pub fn destroy_graph(&mut self, handle: Handle) -> Result<()> {
        self.check_whole(handle)?;
        if self.graphs.captures.contains_key(&handle) {
            let message = "modelRI is still being captured; call aclmdlRICaptureEnd first";
            return Err(self.misuse_of(handle, ACL_ERROR_RT_MODEL_CAPTURED, message));
        }
        while let Some((&stream, end)) = self.own_graph(handle)?.replays.first_key_value() {
            let end = end.clone();
            if let Some(record) = end.record() {
                let waited = self.wait_for(record.stream, record.ticket, Timeout::NONE);
                waited.map_err(|error| error.with_status(ACL_ERROR_RT_MODEL_RUNNING))?;
                self.observe_marker(&end);
            }
            // Another thread may have launched it again during the wait.
            let replays = &mut self.own_graph(handle)?.replays;
            replays.retain(|&other, latest| other != stream || !Arc::ptr_eq(latest, &end));
        }
        let functions = self.remove_graph(handle)?;
        if !functions.is_empty() {
            self.unlocked(|| functions.iter().for_each(|(_, function)| function()));
        }
        Ok(())
    }

    /// Returns the functions that the program has registered for this.
    pub(super) fn remove_graph(&mut self, handle: Handle) -> Result<Vec<(usize, HostFunction)>> {
        let site = self.site;
        let graph = self.graphs.table.remove("modelRI", handle, site)?;
        self.release_streams_of(handle);
        graph.branches.iter().for_each(|&branch| drop(self.remove_graph(branch)));
        graph.groups.iter().for_each(|&group| drop(self.graphs.groups.remove("handle", group, site)));
        for &condition in &graph.conditions {
            let address = self.graphs.conditions.remove("handle", condition, site)?.address;
            // The program may have freed it, which it was not to.
            let _ = self.free_device(address);
        }
        if let Some(stream) = graph.own_stream {
            self.dismiss_from_graphs(stream);
            self.remove_inner_stream(stream);
        }
        Ok(graph.on_destruction)
    }

    /// Destroys those that the program left in the chosen contexts, and returns them with the calls that made them.
    pub(in crate::runtime) fn reclaim_graphs(&mut self, chosen: impl Fn(Handle) -> bool) -> Vec<(Handle, Site)> {
        let left = self.graphs.table.iter().filter(|(_, it, _)| chosen(it.context) && it.origin != Origin::Branch);
        let left: Vec<_> = left.map(|(handle, _, created)| (handle, created)).collect();
        left.iter().for_each(|&(handle, _)| drop(self.remove_graph(handle)));
        left
    }

    /// For a stream that is about to go: its replays end where they are.
    pub(in crate::runtime) fn dismiss_from_graphs(&mut self, stream: StreamId) {
        if let Some(Diversion::Captured(lane)) = self.graphs.diverted.remove(&stream) {
            self.spoil(lane.graph);
        }
        self.graphs.unfinished.remove(&stream);
        let launcher = self.graphs.launchers.remove(&stream).unwrap_or_default();
        launcher.lanes.into_iter().chain(launcher.relays).for_each(|inner| self.remove_inner_stream(inner));
    }

    fn remove_inner_stream(&mut self, stream: StreamId) {
        self.graphs.owners.remove(&stream);
        self.retire(stream);
        self.observer.observe(&Record::StreamGone { stream });
    }
}
