//! Contexts, and which one each thread is in.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::{Handle, Session, State, Timeout};
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Result};

/// A thread's choice of context.
#[derive(Clone, Copy)]
struct Current {
    /// 0 before the first choice. It may have been destroyed since.
    context: Handle,
    /// After `aclrtSetDevice` the thread is in that device's default context, even in one that is made anew later.
    device: Option<usize>,
}

thread_local! {
    static CURRENT: Cell<Current> = const { Cell::new(Current { context: 0, device: None }) };
}

pub(super) fn enter_default_context(context: Handle, device: usize) {
    CURRENT.set(Current { context, device: Some(device) });
}

/// The reset that destroys `context` undoes this thread's `aclrtSetDevice`, whichever device that was for.
pub(super) fn leave_default_context(context: Handle) {
    if CURRENT.get().device.is_some() {
        CURRENT.set(Current { context, device: None });
    }
}

pub(super) fn has_had_context() -> bool {
    CURRENT.get().context != 0
}

#[derive(Default)]
pub(super) struct Context {
    pub device: usize,
    pub default_stream: Handle,
    pub stream_count: usize,
    pub stops_on_failure: bool,
    /// The fault that stopped every stream of the context.
    pub fault: Option<Error>,
    /// By `aclSysParamOpt`.
    pub options: BTreeMap<i32, i64>,
}

impl State {
    pub(super) fn new_context(&mut self, device: usize) -> Result<Handle> {
        self.check_room_for_stream(device)?;
        if !self.is_device_open(device) {
            self.device(device).saturates = false;
            super::builtin::clear_overflow(device);
        }
        let handle = self.contexts.insert(Context { device, ..Context::default() }, self.site)?;
        self.contexts.get_mut("context", handle)?.default_stream = self.new_stream(handle, 0, 0)?;
        Ok(handle)
    }

    /// As a fault does where streams stop on failure.
    pub fn stop_current_context(&mut self, error: Error) {
        if let Ok(context) = self.current_context().and_then(|handle| self.contexts.get_mut("context", handle)) {
            context.fault.get_or_insert(error);
        }
    }

    pub fn create_context(&mut self, device: i32) -> Result<Handle> {
        let handle = self.new_context(self.device_id("deviceId", device)?)?;
        self.set_current_context(handle).map(|()| handle)
    }

    pub fn set_current_context(&mut self, handle: Handle) -> Result<()> {
        let status = if handle == 0 { ACL_ERROR_INVALID_PARAM } else { ACL_ERROR_RT_PARAM_INVALID };
        self.contexts.get("context", handle).map_err(|error| error.with_status(status))?;
        CURRENT.set(Current { context: handle, device: None });
        Ok(())
    }

    pub fn current_context(&mut self) -> Result<Handle> {
        let Current { context: handle, device } = CURRENT.get();
        if self.contexts.find(handle).is_some() {
            return Ok(handle);
        }
        if let Some((renewed, _)) = device.and_then(|device| self.device(device).default_context) {
            return Ok(renewed);
        }
        if let Some(device) = self.lifecycle.default_device {
            return self.set_device(device).map(|()| CURRENT.get().context);
        }
        let mut finding = Finding::new(
            Kind::WrongContext,
            "this thread has no current context; aclrtSetDevice, aclrtCreateContext or aclrtSetCurrentContext gives it one",
        );
        if handle != 0 {
            finding.related =
                self.contexts.refuse("context", handle).finding.take().map_or(Vec::new(), |dead| dead.related);
        }
        Err(finding.refuse(ACL_ERROR_RT_CONTEXT_NULL))
    }

    pub fn current_device(&mut self) -> Result<usize> {
        let context = self.current_context()?;
        Ok(self.contexts.get("context", context)?.device)
    }

    pub fn default_stream(&mut self) -> Result<Handle> {
        let context = self.current_context()?;
        Ok(self.contexts.get("context", context)?.default_stream)
    }

    /// Fails with the fault that stopped the context, if one has.
    pub(super) fn check_not_stopped(&self, context: Handle) -> Result<()> {
        self.contexts
            .find(context)
            .and_then(|context| context.fault.as_ref())
            .map_or(Ok(()), |fault| Err(fault.clone()))
    }
}

impl Session {
    pub fn destroy_context(&mut self, handle: Handle) -> Result<()> {
        let device = self.contexts.get("context", handle)?.device;
        if self.device(device).default_context.is_some_and(|(default, _)| default == handle) {
            let message = format!("context is the default one of device {device}; only aclrtResetDevice destroys it");
            return Err(Error::new(ACL_ERROR_RT_CONTEXT_NULL, message));
        }
        self.finish_streams(|stream| stream.context == handle, false)?;
        self.remove_context(handle)
    }

    /// Takes the context's streams and events with it, and the device's memory if no other context is left there.
    pub(super) fn remove_context(&mut self, handle: Handle) -> Result<()> {
        let (site, context) = (self.site, self.contexts.get("context", handle)?);
        let (device, default_stream) = (context.device, context.default_stream);
        self.reclaim_queues(|context| context == handle, false);
        self.remove_stream(default_stream)?;
        self.contexts.remove("context", handle, site)?;
        if !self.is_device_open(device) {
            self.reclaim_memory(|owner| owner == device);
            self.reclaim_registrations(device);
            self.device(device).peers.clear();
        }
        Ok(())
    }

    pub fn synchronize_device(&mut self, timeout: Timeout) -> Result<()> {
        let context = self.current_context()?;
        self.check_no_capture_in(context)?;
        let streams = self.wait_for_streams(|stream| stream.context == context, timeout)?;
        self.check_not_stopped(context)?;
        let faults: Vec<_> = streams.iter().filter_map(|id| self.streams.get_mut(id)?.fault.take()).collect();
        faults.into_iter().next().map_or(Ok(()), Err)
    }
}
