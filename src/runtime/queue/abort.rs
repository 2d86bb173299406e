//! Dropping a stream's work while the stream lives on.

use std::ops::Range;
use std::sync::Arc;

use super::{Action, Task};
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Result, Role, StreamId};
use crate::runtime::{Handle, Session, State};

impl State {
    /// For a wait that began when `aborts` had been counted.
    #[inline]
    pub(super) fn check_not_aborted(&self, id: StreamId, aborts: u64) -> Result<()> {
        if self.scheduler.aborts != aborts && self.streams.get(&id).is_some_and(|stream| stream.last_abort > aborts) {
            return Err(Error::new(ACL_ERROR_RT_STREAM_ABORT, format!("stream {id} was aborted during the wait")));
        }
        Ok(())
    }

    /// Whether a task that has yet to run uses any of the addresses.
    pub(in crate::runtime) fn is_queued_on(&self, addresses: &Range<usize>) -> bool {
        let accesses = self.streams.values().flat_map(|stream| &stream.queue).flat_map(|task| &task.accesses);
        accesses
            .map(|access| access.bytes.extent())
            .any(|used| used.start < addresses.end && addresses.start < used.end)
    }

    fn warn_of_orphaned_waits(&mut self, id: StreamId) {
        let is_orphaned = |task: &&Task| match &task.action {
            Action::Wait(marker, _) => {
                marker.reached_at().is_none() && marker.record().is_some_and(|it| it.stream == id)
            }
            _ => false,
        };
        let others = self.streams.iter().filter(|&(&other, _)| other != id).flat_map(|(_, stream)| &stream.queue);
        if let Some(wait) = others.map(Box::as_ref).find(is_orphaned).map(|task| task.id) {
            let message = format!(
                "stream {} waits for a record that this call drops; on the card it may stay stuck until it is aborted too",
                wait.stream
            );
            self.report(self.site, &Finding::new(Kind::Deadlock, message).with(Role::Wait, wait.site).into_warning());
        }
    }

    /// Each task keeps its ticket, so that whoever waits for one is released, and only records keep their work.
    fn blank_tasks(&mut self, id: StreamId) {
        self.note_wanted_tasks();
        let stream = self.stream_mut(id);
        let (dropped, is_wanted) = (std::mem::take(&mut stream.queue), stream.wanted > 0);
        stream.ordered_after = stream.finished_after.clone();
        if is_wanted {
            self.list_unrun(dropped.iter());
        }
        let mut exchanges = Vec::new();
        for task in dropped {
            self.track_dropped(&task);
            if let Action::Exchange(step) = &task.action {
                exchanges.push(step.exchange());
            }
            let marker = if let Action::Record(marker) = task.action { marker } else { Arc::default() };
            let mut blank = Task::new(Default::default(), Action::Record(marker));
            blank.id = task.id;
            self.stream_mut(id).queue.push_back(blank);
        }
        self.scheduler.gates.remove(id);
        self.scheduler.released.push_back(id);
        self.order_released_streams();
        exchanges.into_iter().for_each(|exchange| self.drop_exchange(exchange));
        self.put_on_agenda(id);
    }
}

impl Session {
    /// A task or a callback that is running cannot be stopped. The call waits for the first, and not for the second.
    pub fn abort_stream(&mut self, handle: Handle) -> Result<()> {
        let id = self.own_stream(handle)?;
        if self.graphs.is_bound(id) {
            let message = "stream is bound to a model; call aclmdlRIUnbindStream first";
            return Err(Error::new(ACL_ERROR_RT_INTERNAL_ERROR, message));
        }
        let inner = self.abandon_replays(id);
        inner.iter().for_each(|&inner| self.blank_tasks(inner));
        self.warn_of_orphaned_waits(id);
        self.blank_tasks(id);
        self.scheduler.aborts += 1;
        self.stream_mut(id).last_abort = self.scheduler.aborts;
        let ends: Vec<_> = inner.into_iter().chain([id]).map(|id| (id, self.streams[&id].last)).collect();
        self.announce_progress();
        self.stir();
        for (id, last) in ends {
            self.run_through(id, last);
            if self.has_finished(id, last) {
                self.observe_streams(&[(id, last)]);
            }
        }
        self.ensure_worker();
        Ok(())
    }
}
