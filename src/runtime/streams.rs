//! Streams as the program sees them: creation, synchronisation, faults and destruction.

use super::queue::Stream;
use super::{Handle, Session, State, Timeout};
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Record, Result, Role, StreamId};

/// Persistent, CPU-scheduled and device-only streams, whose tasks are started by a model or a kernel.
pub(super) const PASSIVE_FLAGS: u32 = PERSISTENT_FLAG | UNCAPTURABLE_FLAGS;
pub(super) const UNCAPTURABLE_FLAGS: u32 = 0x10 | DEVICE_ONLY_FLAG;
pub(super) const FAST_LAUNCH_FLAG: u32 = 0x01;
pub(super) const PERSISTENT_FLAG: u32 = 0x04;
const DEVICE_ONLY_FLAG: u32 = 0x20;

impl State {
    pub(super) fn new_stream(&mut self, context: Handle, priority: u32, flags: u32) -> Result<Handle> {
        let device = self.contexts.get("context", context)?.device;
        let id = self.scheduler.streams_made;
        let handle = self.stream_handles.insert(id, self.site)?;
        self.scheduler.streams_made += 1;
        self.contexts.get_mut("context", context)?.stream_count += 1;
        let mut stream = Box::new(Stream::new(context, device, priority, flags));
        stream.saturates = self.device(device).saturates;
        self.streams.insert(id, stream);
        Ok(handle)
    }

    pub fn create_stream(&mut self, priority: u32, flags: u32) -> Result<Handle> {
        let (context, device) = (self.current_context()?, self.current_device()?);
        self.check_room_for_stream(device)?;
        self.new_stream(context, priority, flags)
    }

    pub(super) fn check_room_for_stream(&self, device: usize) -> Result<()> {
        if self.room_for_streams(device) == 0 {
            let most = self.config.soc.family().most_streams;
            let message = format!("device {device} has {most} streams with its default ones, the most that it allows");
            return Err(Error::new(ACL_ERROR_RT_NO_STREAM_RESOURCE, message));
        }
        Ok(())
    }

    /// How many more streams the current device has room for.
    pub fn available_streams(&mut self) -> Result<usize> {
        self.current_device().map(|device| self.room_for_streams(device))
    }

    fn room_for_streams(&self, device: usize) -> usize {
        let on_device = self.contexts.iter().filter(|(_, context, _)| context.device == device);
        let used = on_device.map(|(_, context, _)| context.stream_count).sum();
        self.config.soc.family().most_streams.saturating_sub(used)
    }

    /// Any live stream; null is the current context's default one, and only that needs a context.
    pub fn find_stream(&mut self, handle: Handle) -> Result<StreamId> {
        let handle = if handle == 0 { self.default_stream()? } else { handle };
        self.stream_handles.get("stream", handle).copied()
    }

    /// The same for the calls that need a context, though not the stream's own.
    pub(super) fn stream_id(&mut self, handle: Handle) -> Result<StreamId> {
        let id = self.find_stream(handle)?;
        self.current_context().map(|_| id)
    }

    /// The priority and the flags that the stream was created with.
    pub fn stream_config(&mut self, handle: Handle) -> Result<(u32, u32)> {
        let id = self.stream_id(handle)?;
        Ok((self.streams[&id].priority, self.streams[&id].flags))
    }

    /// A stream of the current context.
    pub(super) fn own_stream(&mut self, handle: Handle) -> Result<StreamId> {
        let id = self.stream_id(handle)?;
        let (current, stream) = (self.current_context()?, &self.streams[&id]);
        if stream.context == current {
            return Ok(id);
        }
        let (theirs, ours) = (stream.device, self.current_device()?);
        let message = format!(
            "stream belongs to another context (on device {theirs}) than this thread's current one (on device {ours}); \
             they must be the same"
        );
        let mut finding = Finding::new(Kind::WrongContext, message);
        finding.related.extend(self.stream_handles.created(handle).map(|site| (Role::Creation, site)));
        Err(finding.refuse(ACL_ERROR_RT_STREAM_CONTEXT))
    }

    /// A stream that this thread may queue work on.
    pub(super) fn open_stream(&mut self, handle: Handle) -> Result<StreamId> {
        let id = self.own_stream(handle)?;
        let Stream { context, flags, .. } = *self.streams[&id];
        if flags & PASSIVE_FLAGS != 0 && !self.graphs.diverts(id) {
            let message = format!(
                "stream has the flags {flags:#x}, so its work would only run from a model or a kernel; it must have \
                 none of ACL_STREAM_PERSISTENT, ACL_STREAM_CPU_SCHEDULE and ACL_STREAM_DEVICE_USE_ONLY"
            );
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        self.check_not_stopped(context).map(|()| id)
    }

    pub fn set_failure_mode(&mut self, handle: Handle, stop: bool) -> Result<()> {
        let id = self.stream_id(handle)?;
        let Stream { context, flags, stops_on_failure, .. } = *self.streams[&id];
        if handle == 0 && !self.config.soc.family().has_failure_mode_of_default_stream {
            let product = self.config.soc.product.name;
            let message = format!("stream is null; on {product} the manual gives the default stream no failure mode");
            self.report(self.site, &Finding::new(Kind::Undocumented, message));
        }
        let reason = match (stops_on_failure, stop) {
            _ if flags & DEVICE_ONLY_FLAG != 0 => "stream has ACL_STREAM_DEVICE_USE_ONLY, and so no failure mode",
            (true, false) => "mode is ACL_CONTINUE_ON_FAILURE; a stream that stops on failure cannot be changed back",
            (false, true) => {
                self.own_stream(handle)?;
                self.stream_mut(id).stops_on_failure = true;
                self.contexts.get_mut("context", context)?.stops_on_failure = true;
                return Ok(());
            }
            _ => return Ok(()),
        };
        Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, reason))
    }

    pub(super) fn is_default_stream(&self, handle: Handle, id: StreamId) -> bool {
        self.contexts.find(self.streams[&id].context).is_some_and(|context| context.default_stream == handle)
    }
}

impl Session {
    /// Whether the stream has finished its work. Learning so orders the host after that work.
    pub fn query_stream(&mut self, handle: Handle) -> Result<bool> {
        let id = self.stream_id(handle)?;
        self.check_not_captured(id, "queried")?;
        let (context, last) = (self.streams[&id].context, self.streams[&id].last);
        let finished = self.has_finished(id, last);
        if finished {
            self.observe_streams(&[(id, last)]);
        } else {
            self.help_after_query(id, last);
        }
        self.check_not_stopped(context).map(|()| finished)
    }

    pub fn synchronize_stream(&mut self, handle: Handle, timeout: Timeout) -> Result<()> {
        let id = self.stream_id(handle)?;
        self.check_not_captured(id, "synchronised")?;
        let context = self.streams[&id].context;
        self.wait_and_observe(id, timeout)?;
        self.check_not_stopped(context)?;
        self.streams.get_mut(&id).and_then(|stream| stream.fault.take()).map_or(Ok(()), Err)
    }

    /// Waits for the work that the chosen streams hold now, and returns them.
    pub(super) fn wait_for_streams(
        &mut self,
        chosen: impl Fn(&Stream) -> bool,
        timeout: Timeout,
    ) -> Result<Vec<StreamId>> {
        let streams = self.streams.iter().filter(|(_, stream)| !stream.is_retired && chosen(stream));
        let goals: Vec<_> = streams.map(|(&id, stream)| (id, stream.last)).collect();
        goals.iter().try_for_each(|&(id, last)| self.wait_for(id, last, timeout))?;
        self.observe_streams(&goals);
        Ok(goals.into_iter().map(|(id, _)| id).collect())
    }

    /// Waits before streams are destroyed. With `force`, a deadlock is reported but does not fail the call.
    pub(super) fn finish_streams(&mut self, chosen: impl Fn(&Stream) -> bool, force: bool) -> Result<()> {
        match self.wait_for_streams(chosen, Timeout::NONE) {
            Err(error) if force && error.finding.is_some() => {
                let site = self.site;
                error.finding.iter().for_each(|deadlock| self.report(site, deadlock));
                Ok(())
            }
            result => result.map(drop),
        }
    }

    /// With `force`, the tasks that have not started are dropped instead of waited for.
    pub fn destroy_stream(&mut self, handle: Handle, force: bool) -> Result<()> {
        self.stream_handles.get("stream", handle)?;
        let id = self.own_stream(handle)?;
        if self.is_default_stream(handle, id) {
            let message =
                "stream is a context's default stream; only streams that the program created can be destroyed";
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        self.check_destructible(id)?;
        if !force {
            self.wait_and_observe(id, Timeout::NONE)?;
        }
        self.remove_stream(handle)
    }

    pub(super) fn remove_stream(&mut self, handle: Handle) -> Result<()> {
        let site = self.site;
        let id = self.stream_handles.remove("stream", handle, site)?;
        let context = self.streams[&id].context;
        self.contexts.get_mut("context", context)?.stream_count -= 1;
        self.end_subscription(id);
        self.dismiss_from_graphs(id);
        self.retire(id);
        self.observer.observe(&Record::StreamGone { stream: id });
        Ok(())
    }
}
