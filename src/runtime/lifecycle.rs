//! Initialisation and finalisation.

use std::collections::BTreeMap;

use super::contexts::has_had_context;
use super::handles::HandleKind;
use super::leaks::Leaks;
use super::{Handle, Session, State};
use crate::base::status::*;
use crate::base::{Error, Result};

#[derive(Default)]
pub(super) struct Lifecycle {
    references: u64,
    is_finalized: bool,
    /// Later initialisations must repeat the first one's configuration.
    first_config: Option<Vec<u8>>,
    /// The device that a thread without a context gets.
    pub default_device: Option<i32>,
    /// The streams and events that have been taken from the program, which may still release each once, with whether
    /// the card would have left it alive.
    reclaimed: BTreeMap<Handle, bool>,
}

impl State {
    fn is_initialized(&self) -> bool {
        self.lifecycle.references > 0
    }

    pub fn has_contexts(&self) -> bool {
        self.contexts.iter().next().is_some()
    }

    /// Whether a context has ever been made.
    pub fn has_opened_device(&self) -> bool {
        !self.contexts.is_unused()
    }

    /// A repeated call fails, yet counts as a reference, as on the card.
    pub fn check_first_init(&mut self) -> Result<()> {
        if self.is_initialized() {
            self.lifecycle.references += 1;
            return Err(Error::new(ACL_ERROR_REPEAT_INITIALIZE, "aclInit has already been called; call it once"));
        }
        Ok(())
    }

    pub fn init(&mut self, config: Vec<u8>, default_device: Option<i32>) -> Result<()> {
        if self.lifecycle.first_config.as_ref().is_some_and(|first| *first != config) {
            let message = "configPath has other contents than in the first aclInit of this process; they must be equal";
            return Err(Error::new(ACL_ERROR_INVALID_PARAM, message));
        }
        default_device.map(|device| self.device_id("default_device", device)).transpose()?;
        let reclaimed = std::mem::take(&mut self.lifecycle.reclaimed);
        self.lifecycle =
            Lifecycle { references: 1, is_finalized: false, first_config: Some(config), default_device, reclaimed };
        Ok(())
    }

    /// For a call that gives something back, and has failed. Destructors make such calls after a reset or
    /// `aclFinalize`, which does no harm: losing the context is a warning, and for `handle` the warning of its leak is
    /// enough.
    pub fn excuse_release(&self, handle: Handle, mut error: Error) -> Result<()> {
        match self.lifecycle.reclaimed.get(&handle) {
            Some(true) => return Ok(()),
            Some(false) => error.finding = None,
            None if error.status == ACL_ERROR_RT_CONTEXT_NULL && has_had_context() => {
                error.finding = error.finding.take().map(|finding| Box::new(finding.into_warning()));
            }
            None => {}
        }
        Err(error)
    }

    /// The same for the call that destroys `handle`, which has no second chance.
    pub fn excuse_destruction(&mut self, handle: Handle, error: Error) -> Result<()> {
        let result = self.excuse_release(handle, error);
        self.lifecycle.reclaimed.remove(&handle);
        result
    }
}

impl Session {
    /// Reclaims streams, events and device memory. Like the vendor's, it resets no device.
    pub fn finalize(&mut self) -> Result<()> {
        if self.lifecycle.is_finalized {
            return Err(Error::new(ACL_ERROR_REPEAT_FINALIZE, "aclFinalize has already been called; call it once"));
        }
        let lifecycle = &mut self.lifecycle;
        (lifecycle.references, lifecycle.is_finalized, lifecycle.default_device) = (0, true, None);
        self.finish_streams(|_| true, true)?;
        self.reclaim_queues(|_| true, true);
        self.reclaim_memory(|_| true);
        Ok(())
    }

    /// Drops one reference, finalises at the last, and returns how many are left.
    pub fn finalize_reference(&mut self) -> Result<u64> {
        match self.lifecycle.references {
            0 => return Err(Error::new(ACL_ERROR_REPEAT_FINALIZE, "no aclInit is left to finalise")),
            1 => self.finalize()?,
            _ => self.lifecycle.references -= 1,
        }
        Ok(self.lifecycle.references)
    }

    /// Destroys the graphs, streams, events and notifies that the program left in the chosen contexts.
    pub(super) fn reclaim_queues(&mut self, chosen: impl Fn(Handle) -> bool, card_keeps_them: bool) {
        let (site, mut leaks) = (self.site, Leaks::default());
        for (handle, created) in self.reclaim_graphs(&chosen) {
            self.lifecycle.reclaimed.insert(handle, card_keeps_them);
            leaks.add(created, HandleKind::Graph, 0);
        }
        let is_left = |handle, id| chosen(self.streams[&id].context) && !self.is_default_stream(handle, id);
        let streams = self.stream_handles.iter().filter(|&(handle, &id, _)| is_left(handle, id));
        for (handle, created) in streams.map(|(handle, _, created)| (handle, created)).collect::<Vec<_>>() {
            if self.remove_stream(handle).is_ok() {
                self.lifecycle.reclaimed.insert(handle, card_keeps_them);
                leaks.add(created, self.stream_handles.kind(), 0);
            }
        }
        let events = self.events.iter().filter(|(_, event, _)| chosen(event.context));
        for (handle, created) in events.map(|(handle, _, created)| (handle, created)).collect::<Vec<_>>() {
            if self.destroy_event(handle).is_ok() {
                self.lifecycle.reclaimed.insert(handle, card_keeps_them);
                leaks.add(created, self.events.kind(), 0);
            }
        }
        let notifies = self.notifies.table.iter().filter(|(_, notify, _)| chosen(notify.context));
        for (handle, created) in notifies.map(|(handle, _, created)| (handle, created)).collect::<Vec<_>>() {
            if self.destroy_notify(handle).is_ok() {
                self.lifecycle.reclaimed.insert(handle, card_keeps_them);
                leaks.add(created, self.notifies.table.kind(), 0);
            }
        }
        self.report_leaks(leaks, Some(site));
    }
}
