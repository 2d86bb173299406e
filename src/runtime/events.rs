//! Events: recording, waiting, querying and timing.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::event::{Event, EventKind};
use super::queue::{Action, Condition, Passage, Stream};
use super::{Handle, Session, State, Timeout};
use crate::base::status::*;
use crate::base::{Error, Result, TaskId};
use crate::os::tsan;

impl State {
    pub fn create_event(&mut self, kind: EventKind, is_waitable: bool, is_timed: bool) -> Result<Handle> {
        let (context, device) = (self.current_context()?, self.current_device()?);
        let holds_hardware = is_waitable && matches!(kind, EventKind::WithFlag { .. });
        if holds_hardware {
            self.take_hardware_event(device)?;
        }
        let event = Event {
            context,
            device,
            kind,
            is_waitable,
            is_timed,
            holds_hardware,
            latest: None,
            is_reset: false,
            is_recorded_over: false,
            awaited: None,
            waits: BTreeMap::new(),
            exposed_waits: BTreeMap::new(),
            sharing: None,
            in_graphs: Default::default(),
        };
        self.events.insert(event, self.site)
    }

    pub fn destroy_event(&mut self, handle: Handle) -> Result<()> {
        let event = self.events.remove("event", handle, self.site)?;
        self.hardware_events.entry(event.device).and_modify(|taken| *taken -= usize::from(event.holds_hardware));
        Ok(())
    }

    pub fn reset_event(&mut self, handle: Handle, stream: Handle) -> Result<()> {
        let event = self.events.get("event", handle)?;
        event.check_waitable()?;
        event.check_not_ex()?;
        let stream = self.open_stream(stream)?;
        if self.divert_reset(handle, stream)? {
            return Ok(());
        }
        self.check_reset(handle, stream)?;
        let event = self.events.get_mut("event", handle)?;
        event.is_reset = true;
        event.exposed_waits.clear();
        Ok(())
    }

    /// In milliseconds; negative if `end` was reached first.
    pub fn elapsed_time(&mut self, start: Handle, end: Handle) -> Result<f32> {
        let times = self.times_of([("startEvent", start), ("endEvent", end)])?;
        let (forward, backward) = (times[1].duration_since(times[0]), times[0].duration_since(times[1]));
        Ok((forward.as_secs_f32() - backward.as_secs_f32()) * 1000.0)
    }

    /// When the latest record of each was reached. Learning so orders the host after them.
    pub fn times_of<const N: usize>(&mut self, handles: [(&str, Handle); N]) -> Result<Vec<Instant>> {
        let events = handles.iter().map(|&(name, handle)| Ok((name, self.events.get(name, handle)?)));
        handles.iter().try_for_each(|&(name, handle)| self.check_visible_to_host(name, handle))?;
        let mut markers = Vec::new();
        for (name, event) in events.collect::<Result<Vec<_>>>()? {
            event.check_not_shared(name)?;
            let never = || Error::new(ACL_ERROR_RT_INTERNAL_ERROR, format!("{name} was never recorded; it must be"));
            markers.push((name, event.is_timed, event.latest.clone().ok_or_else(never)?));
        }
        let mut times = Vec::new();
        for (name, is_timed, marker) in &markers {
            let reason = match marker.reached_at() {
                Some(time) if *is_timed => {
                    times.push(time);
                    continue;
                }
                _ if *is_timed => "has not been reached yet; synchronise on it first",
                _ => "was created without ACL_EVENT_TIME_LINE, which timing needs",
            };
            return Err(Error::new(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, format!("{name} {reason}")));
        }
        for (_, _, marker) in &markers {
            self.observe_marker(marker);
        }
        Ok(times)
    }
}

impl Session {
    /// `aclrtQueryEventStatus`: of the events never recorded, only the Ex kind counts as complete.
    pub fn is_event_recorded(&mut self, handle: Handle) -> Result<bool> {
        self.check_visible_to_host("event", handle)?;
        let is_ex = self.events.get("event", handle)?.kind == EventKind::ExWithFlag;
        Ok(self.poll_event(handle)?.unwrap_or(is_ex))
    }

    /// `aclrtQueryEvent`: an event that was never recorded counts as complete.
    pub fn is_event_complete(&mut self, handle: Handle) -> Result<bool> {
        self.check_visible_to_host("event", handle)?;
        self.events.get("event", handle)?.check_not_ex()?;
        Ok(self.poll_event(handle)?.unwrap_or(true))
    }

    /// `aclrtQueryEventWaitStatus`: whether every stream has got past its waits. Learning so orders the host after them.
    pub fn are_event_waits_over(&mut self, handle: Handle) -> Result<bool> {
        self.check_visible_to_host("event", handle)?;
        let event = self.events.get("event", handle)?;
        event.check_not_ex()?;
        self.check_not_stopped(event.context)?;
        let mut waits = event.waits.values().map(|&(wait, _)| wait);
        if let Some(wait) = waits.find(|wait| !self.has_finished(wait.stream, wait.ticket)) {
            self.help_after_query(wait.stream, wait.ticket);
            return Ok(false);
        }
        for (stream, (_, passage)) in std::mem::take(&mut self.events.get_mut("event", handle)?.waits) {
            self.streams.get(&stream).inspect(|stream| tsan::acquire::<Stream>(stream));
            passage.get().inspect(|clock| self.observe(clock));
        }
        Ok(true)
    }

    /// Whether the latest record, if there is one, has been reached. Learning so orders the host after it.
    fn poll_event(&mut self, handle: Handle) -> Result<Option<bool>> {
        let event = self.events.get("event", handle)?;
        let (context, latest) = (event.context, event.latest.clone());
        if let Some(record) = event.foreign_record() {
            return self.check_not_stopped(context).and_then(|()| self.observe_record(&record)).map(Some);
        }
        let is_reached = latest.as_ref().map(|marker| self.observe_marker(marker));
        if let Some(record) = latest.and_then(|marker| marker.record()).filter(|_| is_reached == Some(false)) {
            self.help_after_query(record.stream, record.ticket);
        }
        self.check_not_stopped(context).map(|()| is_reached)
    }

    pub fn record_event(&mut self, handle: Handle, stream: Handle) -> Result<()> {
        self.events.get("event", handle)?;
        let stream = self.open_stream(stream)?;
        self.check_record(handle, stream)?;
        if self.divert_record(handle, stream)? {
            return Ok(());
        }
        let Event { kind, holds_hardware, device, .. } = *self.events.get("event", handle)?;
        // Ascend950 counts this kind's records on their stream instead.
        let needs_hardware = kind == EventKind::Plain && !holds_hardware && !self.config.soc.has_register_cores();
        if needs_hardware {
            self.take_hardware_event(device)?;
        }
        let event = self.events.get_mut("event", handle)?;
        event.holds_hardware |= needs_hardware;
        event.is_recorded_over =
            matches!(kind, EventKind::WithFlag { .. }) && event.latest.is_some() && !event.is_reset;
        event.exposed_waits.clear();
        let marker = event.awaited.take().unwrap_or_default();
        (event.latest, event.is_reset) = (Some(marker.clone()), false);
        let is_awaited_elsewhere = event.announce(&marker);
        if is_awaited_elsewhere {
            self.expect_signal(stream);
        }
        self.enqueue(stream, Default::default(), Action::Record(marker))?;
        if is_awaited_elsewhere {
            self.follow_signals();
        }
        Ok(())
    }

    pub fn wait_event(&mut self, stream: Handle, handle: Handle) -> Result<()> {
        self.events.get("event", handle)?.check_waitable()?;
        let stream = self.open_stream(stream)?;
        if self.divert_wait(handle, stream)? {
            return Ok(());
        }
        let event = self.events.get_mut("event", handle)?;
        if let Some(record) = event.foreign_record() {
            return self.enqueue_gate(stream, Default::default(), Condition::Record(record), None);
        }
        let marker = match (&event.latest, event.kind) {
            (Some(latest), _) if !event.is_reset => latest.clone(),
            (None, EventKind::ExWithFlag) => return Ok(()),
            (None, EventKind::Plain | EventKind::WithFlag { waits_for_first_record: false }) => {
                let message = "event was never recorded; without ACL_EVENT_SYNC it must be recorded before a wait";
                return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
            }
            _ => event.awaited.get_or_insert_default().clone(),
        };
        self.check_wait(handle, stream)?;
        let State { events, streams, scheduler, site, .. } = &mut **self;
        let (event, wait) =
            (events.get_mut("event", handle)?, TaskId { stream, ticket: scheduler.last_ticket + 1, site: *site });
        // The Ex kind can be neither reset nor asked about its waits.
        let passage = (event.kind != EventKind::ExWithFlag).then(Passage::default);
        if let Some(passage) = &passage {
            event.exposed_waits.extend(marker.record().map(|_| (stream, wait)));
            if event.waits.insert(stream, (wait, passage.clone())).is_none() && event.waits.len() > 2 * streams.len() {
                event.waits.retain(|stream, _| streams.contains_key(stream));
                event.exposed_waits.retain(|stream, _| streams.contains_key(stream));
            }
        }
        self.enqueue(stream, Default::default(), Action::Wait(marker, passage))
    }

    /// The same, but the stream faults and goes on if it has stood there for `limit`.
    pub fn wait_event_within(&mut self, stream: Handle, handle: Handle, limit: Option<Duration>) -> Result<()> {
        self.events.get("event", handle)?;
        let (id, ticket) = (self.find_stream(stream)?, self.scheduler.last_ticket + 1);
        self.wait_event(stream, handle)?;
        if let Some(limit) = limit.filter(|_| self.scheduler.last_ticket >= ticket) {
            self.limit_wait(id, ticket, limit);
        }
        Ok(())
    }

    pub fn synchronize_event(&mut self, handle: Handle, timeout: Timeout) -> Result<()> {
        self.check_visible_to_host("event", handle)?;
        let event = self.events.get("event", handle)?;
        let (context, latest) = (event.context, event.latest.clone());
        if let Some(record) = event.foreign_record() {
            self.await_record(&record, timeout)?;
        } else if let Some(marker) = latest
            && let Some(record) = marker.record()
        {
            let waited = self.wait_for(record.stream, record.ticket, timeout);
            waited.map_err(|error| match error.status {
                ACL_ERROR_RT_STREAM_ABORT => error,
                _ => error.with_status(ACL_ERROR_RT_EVENT_SYNC_TIMEOUT),
            })?;
            self.observe_marker(&marker);
        }
        self.check_not_stopped(context)
    }
}
