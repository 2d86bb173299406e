//! What a program sets for the process, a device, a context or a stream, and reads back.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::time::Duration;

use super::{Handle, State};
use crate::base::status::*;
use crate::base::{Error, Generation, Result};

#[derive(Default)]
pub struct Options {
    /// By `aclSysParamOpt`, `aclCompileOpt` and `HcclConfig`.
    pub system: BTreeMap<i32, i64>,
    pub compiler: BTreeMap<i32, CString>,
    pub collectives: BTreeMap<i32, i32>,
    /// Nothing here has a card's timing, so neither ever runs out.
    pub execution_limit: Option<Duration>,
    pub event_wait_limit: Option<Duration>,
    /// The latest choice on any device.
    saturates: bool,
}

/// What a stream holds for the vendor's profiler and its reports of overflows.
#[derive(Default)]
pub struct StreamNotes {
    pub tag: u32,
    pub caches_op_info: bool,
}

impl State {
    /// The older products can do nothing else.
    pub(super) fn always_saturates(&self) -> bool {
        !self.config.soc.family().has_full_floats
    }

    pub fn saturates(&self) -> bool {
        self.options.saturates || self.always_saturates()
    }

    /// It holds for the streams that the current device gets from now on.
    pub fn set_saturation(&mut self, saturates: bool) -> Result<()> {
        let only = match self.config.soc.generation() {
            Generation::RegisterBased if saturates => "ACL_RT_OVERFLOW_MODE_INFNAN",
            _ if !saturates && self.always_saturates() => "ACL_RT_OVERFLOW_MODE_SATURATION",
            _ => {
                self.options.saturates = saturates;
                if let Ok(device) = self.current_device() {
                    self.device(device).saturates = saturates;
                }
                return Ok(());
            }
        };
        let (mode, product) = (u8::from(!saturates), self.config.soc.product.name);
        Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, format!("mode is {mode}; on {product} it must be {only}")))
    }

    pub fn context_options(&mut self) -> Result<&mut BTreeMap<i32, i64>> {
        let context = self.current_context()?;
        Ok(&mut self.contexts.get_mut("context", context)?.options)
    }

    /// On the older products it is always on, and the call does not look at the stream.
    pub fn set_overflow_detection(&mut self, stream: Handle, is_on: bool) -> Result<()> {
        if !self.always_saturates() {
            let id = self.own_stream(stream)?;
            self.check_not_captured(id, "given another overflow switch")?;
            self.stream_mut(id).detects_overflow = is_on;
        }
        Ok(())
    }

    pub fn stream_notes(&mut self, stream: Handle) -> Result<&mut StreamNotes> {
        let id = self.find_stream(stream)?;
        Ok(&mut self.stream_mut(id).notes)
    }

    pub fn set_stream_tag(&mut self, stream: Handle, tag: u32) -> Result<()> {
        let id = self.own_stream(stream)?;
        self.check_not_captured(id, "given another tag").map(|()| self.stream_mut(id).notes.tag = tag)
    }

    pub fn set_stream_priority(&mut self, stream: Handle, priority: u32) -> Result<()> {
        if stream == 0 {
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, "stream is null; for a priority it must be a stream"));
        }
        self.stream_id(stream).map(|id| self.stream_mut(id).priority = priority)
    }

    pub fn stops_on_failure(&mut self, stream: Handle) -> Result<bool> {
        self.stream_id(stream).map(|id| self.streams[&id].stops_on_failure)
    }

    pub fn detects_overflow(&mut self, stream: Handle) -> Result<bool> {
        let id = self.own_stream(stream)?;
        Ok(self.streams[&id].detects_overflow || self.always_saturates())
    }
}
