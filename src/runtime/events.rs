//! Events: recording, waiting, querying and timing.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::queue::{Action, Marker, Passage};
use super::{Handle, Session, State, Timeout};
use crate::base::status::*;
use crate::base::{Error, Result, StreamId, Ticket};

/// The vendor's three creators give three behaviours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Plain,
    WithFlag,
    ExWithFlag,
}

pub(super) struct Event {
    pub context: Handle,
    kind: EventKind,
    is_waitable: bool,
    is_timed: bool,
    latest: Option<Arc<Marker>>,
    /// Whether a reset came after the latest record, so that waits are for the next one.
    is_reset: bool,
    /// The record to come, if a stream already waits for it.
    awaited: Option<Arc<Marker>>,
    /// Each stream's latest wait for the event.
    waits: BTreeMap<StreamId, (Ticket, Passage)>,
}

impl Event {
    fn check_waitable(&self) -> Result<()> {
        if !self.is_waitable {
            let message = "event was created without ACL_EVENT_SYNC, which waiting and resetting need";
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        Ok(())
    }

    fn check_not_ex(&self) -> Result<()> {
        if self.kind == EventKind::ExWithFlag {
            let message = "event comes from aclrtCreateEventExWithFlag; this call takes only the other two kinds";
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        Ok(())
    }
}

impl State {
    pub fn create_event(&mut self, kind: EventKind, is_waitable: bool, is_timed: bool) -> Result<Handle> {
        let context = self.current_context()?;
        let event = Event {
            context,
            kind,
            is_waitable,
            is_timed,
            latest: None,
            is_reset: false,
            awaited: None,
            waits: BTreeMap::new(),
        };
        self.events.insert(event, self.site)
    }

    pub fn destroy_event(&mut self, handle: Handle) -> Result<()> {
        self.events.remove("event", handle, self.site).map(drop)
    }

    pub fn reset_event(&mut self, handle: Handle, stream: Handle) -> Result<()> {
        self.events.get("event", handle)?.check_waitable()?;
        self.open_stream(stream)?;
        let event = self.events.get_mut("event", handle)?;
        event.check_not_ex()?;
        event.is_reset = true;
        Ok(())
    }

    /// `aclrtQueryEventStatus`: of the events never recorded, only the Ex kind counts as complete.
    pub fn is_event_recorded(&mut self, handle: Handle) -> Result<bool> {
        let is_ex = self.events.get("event", handle)?.kind == EventKind::ExWithFlag;
        Ok(self.poll_event(handle)?.unwrap_or(is_ex))
    }

    /// `aclrtQueryEvent`: an event that was never recorded counts as complete.
    pub fn is_event_complete(&mut self, handle: Handle) -> Result<bool> {
        self.events.get("event", handle)?.check_not_ex()?;
        Ok(self.poll_event(handle)?.unwrap_or(true))
    }

    /// `aclrtQueryEventWaitStatus`: whether every stream has got past its waits. Learning so orders the host after them.
    pub fn are_event_waits_over(&mut self, handle: Handle) -> Result<bool> {
        let event = self.events.get("event", handle)?;
        event.check_not_ex()?;
        self.check_not_stopped(event.context)?;
        let are_over = event.waits.iter().all(|(&stream, &(ticket, _))| self.has_finished(stream, ticket));
        if are_over {
            let waits = std::mem::take(&mut self.events.get_mut("event", handle)?.waits);
            waits.values().filter_map(|(_, passage)| passage.get()).for_each(|clock| self.observe(clock));
        }
        Ok(are_over)
    }

    /// Whether the latest record, if there is one, has been reached. Learning so orders the host after it.
    fn poll_event(&mut self, handle: Handle) -> Result<Option<bool>> {
        let event = self.events.get("event", handle)?;
        let (context, latest) = (event.context, event.latest.clone());
        let is_reached = latest.map(|marker| self.observe_marker(&marker));
        self.check_not_stopped(context).map(|()| is_reached)
    }

    /// In milliseconds; negative if `end` was reached first.
    pub fn elapsed_time(&mut self, start: Handle, end: Handle) -> Result<f32> {
        let events =
            [("startEvent", self.events.get("startEvent", start)?), ("endEvent", self.events.get("endEvent", end)?)];
        let mut markers = Vec::new();
        for (name, event) in events {
            let never = || Error::new(ACL_ERROR_RT_INTERNAL_ERROR, format!("{name} was never recorded; both must be"));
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
        let (forward, backward) = (times[1].duration_since(times[0]), times[0].duration_since(times[1]));
        Ok((forward.as_secs_f32() - backward.as_secs_f32()) * 1000.0)
    }
}

impl Session {
    pub fn record_event(&mut self, handle: Handle, stream: Handle) -> Result<()> {
        self.events.get("event", handle)?;
        let stream = self.open_stream(stream)?;
        let event = self.events.get_mut("event", handle)?;
        let marker = event.awaited.take().unwrap_or_default();
        (event.latest, event.is_reset) = (Some(marker.clone()), false);
        self.enqueue(stream, Default::default(), Action::Record(marker));
        Ok(())
    }

    pub fn wait_event(&mut self, stream: Handle, handle: Handle) -> Result<()> {
        self.events.get("event", handle)?.check_waitable()?;
        let stream = self.open_stream(stream)?;
        let event = self.events.get_mut("event", handle)?;
        let marker = match (&event.latest, event.kind) {
            (Some(latest), _) if !event.is_reset => latest.clone(),
            (None, EventKind::ExWithFlag) => return Ok(()),
            (None, EventKind::Plain) => {
                let message = "event was never recorded; one from aclrtCreateEvent must be recorded before a wait";
                return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
            }
            _ => event.awaited.get_or_insert_default().clone(),
        };
        let State { events, streams, scheduler, .. } = &mut **self;
        let waits = &mut events.get_mut("event", handle)?.waits;
        let passage = Passage::default();
        if waits.insert(stream, (scheduler.last_ticket + 1, passage.clone())).is_none() {
            waits.retain(|stream, _| streams.contains_key(stream));
        }
        self.enqueue(stream, Default::default(), Action::Wait(marker, passage));
        Ok(())
    }

    pub fn synchronize_event(&mut self, handle: Handle, timeout: Timeout) -> Result<()> {
        let event = self.events.get("event", handle)?;
        let (context, latest) = (event.context, event.latest.clone());
        if let Some(marker) = latest
            && let Some(record) = marker.record()
        {
            let waited = self.wait_for(record.stream, record.ticket, timeout);
            waited.map_err(|error| error.with_status(ACL_ERROR_RT_EVENT_SYNC_TIMEOUT))?;
            self.observe_marker(&marker);
        }
        self.check_not_stopped(context)
    }
}
