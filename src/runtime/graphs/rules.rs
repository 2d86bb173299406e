//! The calls that a product or a capture rules out.

use super::{CaptureMode, Diversion, capture};
use crate::base::status::*;
use crate::base::{Error, Result, StreamId};
use crate::os::posix_thread;
use crate::runtime::{Handle, State};

impl State {
    pub fn check_has_capture(&self) -> Result<()> {
        self.check_product(self.config.soc.family().has_capture, "graph capture")
    }

    pub(super) fn check_has_graph_extensions(&self, feature: &str) -> Result<()> {
        self.check_product(self.config.soc.family().has_graph_extensions, feature)
    }

    /// Frameworks ask in this way, so it is no finding.
    fn check_product(&self, has_it: bool, feature: &str) -> Result<()> {
        if !has_it {
            let message = format!("{} has no {feature}", self.config.soc.product.name);
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        Ok(())
    }

    /// `deed` completes "it cannot be".
    #[inline]
    pub(in crate::runtime) fn check_not_captured(&self, stream: StreamId, deed: &str) -> Result<()> {
        self.graphs.captured_into(stream).map_or(Ok(()), |lane| {
            let message = format!("stream {stream} is being captured, so it cannot be {deed} until the capture ends");
            Err(self.misuse_of(lane.graph, ACL_ERROR_RT_STREAM_CAPTURED, message))
        })
    }

    pub(in crate::runtime) fn check_no_capture_in(&self, context: Handle) -> Result<()> {
        let mut streams = self.graphs.diverted.keys().filter(|id| self.streams[id].context == context);
        streams.try_for_each(|&id| self.check_not_captured(id, "synchronised, nor can its device,"))
    }

    pub(in crate::runtime) fn check_destructible(&self, stream: StreamId) -> Result<()> {
        if let Some(Diversion::Bound(lane)) = self.graphs.diverted.get(&stream) {
            let message = "stream is bound to a model; call aclmdlRIUnbindStream first";
            return Err(self.misuse_of(lane.graph, ACL_ERROR_RT_STREAM_MODEL, message));
        }
        self.check_not_captured(stream, "destroyed")
    }

    /// For an asynchronous copy whose end `name` is pageable, and which is therefore done at once.
    pub(in crate::runtime) fn check_pageable_copy(&mut self, stream: StreamId, name: &str) -> Result<()> {
        if let Some(lane) = self.graphs.captured_into(stream) {
            let message = format!("{name} is pageable host memory; a captured copy needs memory from aclrtMallocHost");
            return Err(self.misuse_of(lane.graph, ACL_ERROR_RT_PARAM_INVALID, message));
        }
        self.check_capture_modes().map_err(|error| error.with_status(ACL_ERROR_RT_CAPTURE_MODE_BLOCK_ASYNC))
    }

    /// For a copy or a fill that is done at once. It needs a context.
    pub(in crate::runtime) fn check_capture_modes(&mut self) -> Result<()> {
        let (context, captures) = (self.current_context()?, &self.graphs.captures);
        if !captures.values().any(|capture| capture.context == context) {
            return Ok(());
        }
        let (own_mode, thread) = (capture::thread_mode(), posix_thread());
        let forbids = |capture: &capture::Capture| match (own_mode, capture.mode) {
            (CaptureMode::Relaxed, _) | (_, CaptureMode::Relaxed) => false,
            (CaptureMode::Global, CaptureMode::Global) => capture.context == context,
            _ => capture.thread == thread,
        };
        captures.iter().find(|(_, capture)| forbids(capture)).map_or(Ok(()), |(&graph, capture)| {
            let message = format!(
                "this call copies or fills at once while {} thread captures in {}; that needs a relaxed capture, or \
                 aclmdlRICaptureThreadExchangeMode on this thread",
                if capture.thread == thread { "this" } else { "another" },
                capture.mode,
            );
            Err(self.misuse_of(graph, ACL_ERROR_RT_CAPTURE_MODE_NOT_SUPPORT, message))
        })
    }
}
