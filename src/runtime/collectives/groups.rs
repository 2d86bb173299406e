//! The calls that a thread holds back between `HcclGroupStart` and `HcclGroupEnd`.

use super::joining::Joined;
use super::requests::Request;
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Result};
use crate::os::thread_id;
use crate::runtime::{Session, State};

#[derive(Default)]
pub struct Group {
    depth: u64,
    joined: Vec<Joined>,
    collectives: Vec<Request>,
    messages: Vec<Request>,
}

impl State {
    pub fn start_call_group(&mut self) {
        self.collectives.groups.entry(thread_id()).or_default().depth += 1;
    }

    pub fn is_in_group(&self) -> bool {
        self.collectives.groups.contains_key(&thread_id())
    }

    /// Gives the request back outside a group.
    pub(super) fn defer(&mut self, request: Request) -> Option<Request> {
        let Some(group) = self.collectives.groups.get_mut(&thread_id()) else { return Some(request) };
        let list = if request.operation.is_collective() { &mut group.collectives } else { &mut group.messages };
        list.push(request);
        None
    }
}

impl Session {
    pub(super) fn wait_unless_grouped(&mut self, joined: Joined) -> Result<()> {
        let Some(group) = self.collectives.groups.get_mut(&thread_id()) else { return self.wait_for_others(joined) };
        group.joined.push(joined);
        Ok(())
    }

    pub fn end_call_group(&mut self) -> Result<()> {
        let Some(mut group) = self.collectives.groups.remove(&thread_id()) else {
            return Err(Error::new(HCCL_E_NOT_SUPPORT, "this thread has no open group; call HcclGroupStart first"));
        };
        group.depth -= 1;
        if group.depth > 0 {
            self.collectives.groups.insert(thread_id(), group);
            return Ok(());
        }
        let Group { joined, collectives, messages, .. } = group;
        if [joined.len(), collectives.len(), messages.len()].iter().filter(|&&count| count > 0).count() > 1 {
            let message = "the group mixes the making of communicators, collectives and messages; the manual allows \
                           one of the three";
            let site = self.site;
            self.report(site, &Finding::new(Kind::Undocumented, message));
        }
        let results: Vec<_> = joined.into_iter().map(|joined| self.wait_for_others(joined)).collect();
        results.into_iter().collect::<Result<()>>()?;
        // A collective may use the result of the one before, and no message waits for another.
        let batches = collectives.into_iter().map(|request| vec![request]);
        batches.chain([messages]).try_for_each(|requests| self.submit_requests(requests))
    }
}
