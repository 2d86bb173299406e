//! One event, and the uses of it that the card does not honour.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::memory::Share;
use super::queue::{Marker, Passage};
use super::{Handle, State};
use crate::base::status::*;
use crate::base::{Error, Finding, Generation, Kind, Result, Role, StreamId, TaskId};

/// The vendor's three creators give three behaviours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Plain,
    /// It is one hardware event for life. With `ACL_EVENT_SYNC`, a wait may come before the first record.
    WithFlag {
        waits_for_first_record: bool,
    },
    ExWithFlag,
}

#[derive(Clone)]
pub(super) struct Event {
    pub context: Handle,
    pub device: usize,
    pub kind: EventKind,
    pub is_waitable: bool,
    pub is_timed: bool,
    /// Whether it counts against its device's limit.
    pub holds_hardware: bool,
    pub latest: Option<Arc<Marker>>,
    /// Whether a reset came after the latest record, so that waits are for the next one.
    pub is_reset: bool,
    /// Whether the latest record came on top of another, with no reset between.
    pub is_recorded_over: bool,
    /// The record to come, if a stream already waits for it.
    pub awaited: Option<Arc<Marker>>,
    /// Each stream's latest wait for the event.
    pub waits: BTreeMap<StreamId, (TaskId, Passage)>,
    /// The waits for the latest record that no reset has followed, one for each stream.
    pub exposed_waits: BTreeMap<StreamId, TaskId>,
    /// Present with `ACL_EVENT_IPC`.
    pub sharing: Option<Sharing>,
    pub in_graphs: EventUse,
}

#[derive(Clone)]
pub(super) struct Sharing {
    pub share: Arc<Share>,
    /// The latest record that was queued through this handle.
    pub own_record: u64,
    pub is_exported: bool,
}

/// What graphs need to know of an event.
#[derive(Clone, Copy, Default)]
pub(super) struct EventUse {
    /// What it was created with.
    pub flag: u32,
    /// Whether its first record, and its first wait, had an `EXTERNAL` flag. All later ones must agree.
    pub is_shared: [Option<bool>; 2],
}

impl Event {
    pub fn check_waitable(&self) -> Result<()> {
        if !self.is_waitable {
            let message = "event was created without ACL_EVENT_SYNC, which waiting and resetting need";
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        Ok(())
    }

    pub fn check_not_ex(&self) -> Result<()> {
        if self.kind == EventKind::ExWithFlag {
            let message = "event comes from aclrtCreateEventExWithFlag; this call takes only the other two kinds";
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        Ok(())
    }
}

impl State {
    pub(super) fn take_hardware_event(&mut self, device: usize) -> Result<()> {
        let (taken, most) = (self.hardware_events.entry(device).or_default(), self.config.soc.family().most_events);
        if *taken >= most {
            let message = format!(
                "device {device} has {most} events that can be waited for, the most that it allows; only those from \
                 aclrtCreateEventExWithFlag do not count"
            );
            return Err(Error::new(ACL_ERROR_RT_NO_EVENT_RESOURCE, message));
        }
        *taken += 1;
        Ok(())
    }

    fn about_event(&self, handle: Handle, kind: Kind, message: String) -> Finding {
        let mut finding = Finding::new(kind, message);
        finding.related.extend(self.events.created(handle).map(|site| (Role::Creation, site)));
        finding
    }

    /// What to say first if the two are on different devices.
    fn device_mismatch(&self, event: &Event, stream: StreamId) -> Option<String> {
        let (ours, theirs) = (event.device, self.streams[&stream].device);
        (ours != theirs).then(|| format!("event is of device {ours} and stream of device {theirs}"))
    }

    /// The manual says that this fails. The vendor's code goes on, and sets the event of that number on the wrong
    /// device.
    pub(super) fn check_record(&mut self, handle: Handle, stream: StreamId) -> Result<()> {
        let Some(mismatch) = self.device_mismatch(self.events.get("event", handle)?, stream) else {
            return Ok(());
        };
        let message = format!("{mismatch}; an event can be recorded only on its own device");
        self.tolerate(self.about_event(handle, Kind::WrongContext, message), ACL_ERROR_RT_STREAM_CONTEXT)
    }

    pub(super) fn check_wait(&mut self, handle: Handle, stream: StreamId) -> Result<()> {
        let event = self.events.get("event", handle)?;
        let record = event.latest.as_ref().and_then(|marker| marker.record());
        let stale = record.filter(|record| event.is_recorded_over && !event.is_reset && record.stream != stream);
        if let Some(mismatch) = self.device_mismatch(event, stream).filter(|_| event.sharing.is_none()) {
            let product = self.config.soc.product.name;
            let (kind, outcome) = match self.config.soc.generation() {
                Generation::AtlasA2 => {
                    (Kind::Undocumented, format!("the manual says that this fails, though {product} waits"))
                }
                _ => (Kind::WrongContext, format!("{product} returns 0 but does not wait for another device's event")),
            };
            self.report(self.site, &self.about_event(handle, kind, format!("{mismatch}; {outcome}")));
        }
        if let Some(record) = stale {
            let message = "event was recorded again without aclrtResetEvent, so on the card the earlier record may let \
                           this wait pass; only one from aclrtCreateEventExWithFlag needs no reset";
            let finding = self.about_event(handle, Kind::Undocumented, message.to_owned());
            self.report(self.site, &finding.with(Role::Launch, record.site));
        }
        Ok(())
    }

    /// On the card a reset is a task, which clears the event when its stream gets there.
    pub(super) fn check_reset(&mut self, handle: Handle, stream: StreamId) -> Result<()> {
        let event = self.events.get("event", handle)?;
        let is_overtaken = |wait: &&TaskId| self.comes_after(stream, wait.stream, wait.ticket) == Some(false);
        let finding = if event.kind == EventKind::Plain {
            let message = "event comes from aclrtCreateEvent, and the manual calls a reset of that kind undefined";
            self.about_event(handle, Kind::Undocumented, message.to_owned())
        } else if let Some(mismatch) = self.device_mismatch(event, stream) {
            let message = format!("{mismatch}; the card resets an event only on its own device");
            self.about_event(handle, Kind::WrongContext, message).into_warning()
        } else if let Some(wait) = event.exposed_waits.values().find(is_overtaken) {
            let message = format!(
                "nothing orders this reset on stream {stream} after the wait on stream {}, which never ends on the card \
                 if the reset comes first",
                wait.stream
            );
            Finding::new(Kind::Deadlock, message).with(Role::Wait, wait.site).into_warning()
        } else {
            return Ok(());
        };
        self.report(self.site, &finding);
        Ok(())
    }
}
