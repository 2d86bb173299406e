//! Waits that are carried out as if they had come before their event's destruction.

use std::collections::VecDeque;

use super::event::{Event, EventKind};
use super::{Handle, Session, State};
use crate::base::{Result, Site};

const MOST_KEPT: usize = 4096;

/// The latest destroyed events that such a wait may name, each with the call that created it.
pub(super) type KeptEvents = VecDeque<(Handle, Event, Site)>;

impl State {
    /// For just before its destruction. Any other kind than Ex holds something of its device, which is then given back.
    pub fn keep_for_late_waits(&mut self, handle: Handle) {
        let event = self.events.find(handle).filter(|it| it.kind == EventKind::ExWithFlag && it.sharing.is_none());
        if let Some((event, created)) = event.zip(self.events.created(handle)) {
            if self.kept_events.len() == MOST_KEPT {
                self.kept_events.pop_front();
            }
            self.kept_events.push_back((handle, event.clone(), created));
        }
    }
}

impl Session {
    /// `None` unless the event was kept, and `stream` is another device's.
    pub fn wait_late(&mut self, stream: Handle, handle: Handle) -> Option<Result<()>> {
        let (_, event, created) = self.kept_events.iter().rfind(|(kept, ..)| *kept == handle)?.clone();
        self.find_stream(stream).ok().filter(|id| self.streams[id].device != event.device)?;
        Some(self.events.insert(event, created).and_then(|revived| {
            let waited = self.wait_event(stream, revived);
            waited.and(self.destroy_event(revived))
        }))
    }
}
