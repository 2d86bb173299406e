//! Which streams can move. A stream that cannot is left with what it waits for, so that nobody scans for work.

use super::{Action, Activity, Front, Marker};
use crate::base::{StreamId, lock};
use crate::runtime::State;

impl State {
    pub(super) fn front(&self, id: StreamId) -> Front {
        let Some(stream) = self.streams.get(&id) else {
            return Front::Empty;
        };
        match (stream.activity, stream.queue.front()) {
            (Activity::Working, _) => Front::Busy,
            (Activity::Callback { thread, site }, _) => Front::Callback { thread, site },
            (Activity::Idle, None) => Front::Empty,
            (Activity::Idle, Some(task)) => match &task.action {
                Action::Wait(marker, _) if marker.reached.get().is_none() => {
                    Front::Waiting { site: task.id.site, record: marker.record() }
                }
                Action::Callback(callback) if callback.subscriber.is_none() => {
                    Front::HostFunction { has_turn: !self.scheduler.turns.is_taken(stream.context) }
                }
                _ if self.scheduler.claims.bar(&task.accesses) => Front::Busy,
                _ => Front::Ready,
            },
        }
    }

    /// For a stream that has a new first task, or whose wait has ended.
    pub(super) fn put_on_agenda(&mut self, id: StreamId) {
        if let Some(stream) = self.streams.get_mut(&id).filter(|stream| !stream.is_on_agenda) {
            stream.is_on_agenda = true;
            self.scheduler.agenda.push_back(id);
        }
    }

    pub(super) fn wake_waiters_of(&mut self, marker: &Marker) {
        let waiters = std::mem::take(&mut *lock(&marker.until_reached));
        waiters.into_iter().for_each(|id| self.put_on_agenda(id));
    }

    /// The stream that a worker should move next, which is then the first of the agenda.
    pub(super) fn runnable_stream(&mut self) -> Option<StreamId> {
        if let Some(id) = self.scheduler.turns.call_next() {
            self.put_on_agenda(id);
        }
        for _ in 0..self.scheduler.agenda.len() {
            let id = self.scheduler.agenda[0];
            let front = self.front(id);
            if front.is_for_workers() {
                return Some(id);
            }
            self.scheduler.agenda.pop_front();
            let Some(stream) = self.streams.get_mut(&id) else { continue };
            stream.is_on_agenda = false;
            match (front, stream.queue.front().map(|task| &task.action)) {
                // Nothing says when the memory that it needs is free.
                (Front::Busy, _) if stream.activity == Activity::Idle => self.put_on_agenda(id),
                (Front::HostFunction { .. }, _) => self.scheduler.turns.queue_up(stream.context, id),
                (Front::Waiting { .. }, Some(Action::Wait(marker, _))) => lock(&marker.until_reached).push(id),
                _ => {}
            }
        }
        None
    }

    pub(super) fn has_work_for_workers(&mut self) -> bool {
        self.runnable_stream().is_some() || self.scheduler.turns.is_anyone_waiting()
    }
}
