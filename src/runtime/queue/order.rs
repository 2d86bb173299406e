//! Queueing tasks, and working out what each comes after. The order follows from the calls alone, never from timing.

use super::{Action, Activity, Marker, Stream, Task};
use crate::base::{Accesses, Clock, Record, Result, StreamId, TaskId, Ticket, lock};
use crate::os::tsan;
use crate::runtime::{Session, State};

impl Session {
    pub(in crate::runtime) fn enqueue(&mut self, stream: StreamId, accesses: Accesses, action: Action) -> Result<()> {
        self.enqueue_task(stream, Task::new(accesses, action))
    }

    /// Every call's task passes here, so a graph takes or refuses whatever is given to one of its streams.
    pub(in crate::runtime) fn enqueue_task(&mut self, stream: StreamId, task: Box<Task>) -> Result<()> {
        if self.graphs.diverts(stream) {
            return self.divert(stream, *task);
        }
        let length = self.push(stream, task);
        if !self.scheduler.released.is_empty() {
            self.order_released_streams();
            self.announce_progress();
        }
        self.run_early_launch(stream);
        self.ensure_worker();
        self.run_wanted_tasks();
        self.limit_backlog(stream, length);
        Ok(())
    }

    /// Drops the tasks of a destroyed stream that have not started, releasing whoever waits for its records.
    pub(in crate::runtime) fn retire(&mut self, id: StreamId) {
        self.stream_mut(id).is_retired = true;
        self.scheduler.released.push_back(id);
        self.order_released_streams();
        self.note_wanted_tasks();
        let dropped = std::mem::take(&mut self.stream_mut(id).queue);
        self.scheduler.queued -= dropped.len();
        for task in &dropped {
            self.track_dropped(task);
            if let Action::Record(marker) = &task.action {
                marker.reached.get_or_init(std::time::Instant::now);
                self.wake_waiters_of(marker);
                self.publish_record(marker);
            }
            if let Action::Exchange(step) = &task.action {
                self.drop_exchange(step.exchange());
            }
        }
        self.memory.pinned.forget(id);
        self.scheduler.gates.remove(id);
        let stream = self.stream_mut(id);
        if stream.wanted > 0 {
            stream.abandoned = dropped;
        }
        if stream.activity == Activity::Idle {
            self.remove_retired(id);
        }
        self.announce_progress();
        self.ensure_worker();
    }
}

impl State {
    /// Returns the length of the queue.
    #[inline(always)]
    fn push(&mut self, stream: StreamId, mut task: Box<Task>) -> usize {
        self.scheduler.last_ticket += 1;
        self.scheduler.queued += 1;
        let id = TaskId { stream, ticket: self.scheduler.last_ticket, site: self.site };
        if let Action::Record(marker) = &task.action {
            marker.record.get_or_init(|| id);
        }
        if matches!(task.action, Action::Record(_) | Action::Callback(_)) {
            tsan::release(&*task);
        }
        task.id = id;
        let inside_callback = self.caller_order();
        let queue = self.stream_mut(stream);
        queue.last = id.ticket;
        queue.queue.push_back(task);
        queue.unordered += 1;
        let (is_next, length) = (queue.unordered == 1, queue.queue.len());
        if is_next {
            queue.ordered_after.join(&inside_callback);
        }
        if length == 1 && !queue.is_on_agenda {
            self.put_on_agenda(stream);
        }
        if !(is_next && self.order_next(stream, true)) {
            let accesses = &self.streams[&stream].queue[length - 1].accesses;
            self.observer.observe(&Record::Queued { task: id, accesses, after: None });
        }
        length
    }

    /// Queues a task of a replay without letting go of the lock. The caller sees to workers and wanted tasks.
    pub(in crate::runtime) fn submit(&mut self, stream: StreamId, task: Box<Task>) {
        self.push(stream, task);
        self.order_released_streams();
    }

    /// Whether all of the stream's tasks have their place.
    pub(in crate::runtime) fn is_ordered(&self, stream: StreamId) -> bool {
        self.streams[&stream].unordered == 0
    }

    /// Once its running task has ended, so that the observer hears of its tasks in order.
    pub(super) fn remove_retired(&mut self, id: StreamId) {
        if let Some(stream) = self.streams.remove(&id).filter(|stream| !stream.abandoned.is_empty()) {
            self.list_unrun(stream.abandoned.iter());
        }
    }

    /// Gives the stream's first unordered task its place, unless that is a wait for a record which has none yet.
    fn order_next(&mut self, id: StreamId, is_new: bool) -> bool {
        let Some(stream) = self.streams.get(&id).filter(|stream| stream.unordered > 0) else {
            return false;
        };
        let position = stream.queue.len() - stream.unordered;
        if let Action::Wait(marker, _) = &stream.queue[position].action {
            let marker = marker.clone();
            match marker.clock.get() {
                Some(clock) => self.join_into(id, |stream| &mut stream.ordered_after, clock),
                None if stream.is_retired => {}
                None => {
                    lock(&marker.until_ordered).push(id);
                    return false;
                }
            }
        }
        let stream = self.streams.get_mut(&id).expect("found above");
        stream.unordered -= 1;
        let (Task { id: task, accesses, action, .. }, after) = (&mut *stream.queue[position], &stream.ordered_after);
        match action {
            Action::Record(marker) => {
                let mut clock = after.clone();
                clock.advance(id, task.ticket);
                marker.clock.get_or_init(|| clock);
                self.scheduler.released.extend(lock(&marker.until_ordered).drain(..));
            }
            // Its tasks will never run.
            _ if stream.is_retired => return true,
            Action::Callback(callback) => {
                self.memory.pinned.order_callback(*task, after, callback.blocks);
                if !callback.is_launchers_own {
                    self.observer.observe(&Record::CallbackOrdered { task: *task, after });
                }
            }
            Action::Transfer(transfer) if self.config.checks => {
                if let Some(source) = transfer.pinned_source() {
                    self.memory.pinned.order_upload(*task, after, source);
                }
            }
            Action::Exchange(step) => step.order(after, &mut self.collectives, &mut self.scheduler.released),
            _ => {}
        }
        let task = *task;
        if is_new {
            self.observer.observe(&Record::Queued { task, accesses, after: Some(after) });
        } else {
            self.observer.observe(&Record::Ordered { task, accesses, after });
        }
        if self.config.checks && !accesses.is_empty() {
            self.track_writes(id, position);
        }
        true
    }

    /// One record can release a chain of streams, and the replays that they held back.
    pub(super) fn order_released_streams(&mut self) {
        while let Some(id) = self.scheduler.released.pop_front() {
            while self.order_next(id, false) {}
        }
        self.resume_replays();
    }

    /// Sheds what the host has observed, which keeps clocks small however many streams come and go.
    pub(super) fn join_into(&mut self, id: StreamId, choose: fn(&mut Stream) -> &mut Clock, other: &Clock) {
        let mut clock = std::mem::take(choose(self.stream_mut(id)));
        clock.join(other);
        clock.shed_if_grown(|id, ticket| self.has_observed(id, ticket));
        *choose(self.stream_mut(id)) = clock;
    }

    pub(in crate::runtime) fn has_observed(&self, id: StreamId, ticket: Ticket) -> bool {
        self.streams.get(&id).is_none_or(|stream| stream.observed >= ticket)
    }

    /// Whether the stream's next task comes after another's task. `None` while a record still to come holds it back.
    pub(in crate::runtime) fn comes_after(&self, id: StreamId, other: StreamId, ticket: Ticket) -> Option<bool> {
        let stream = &self.streams[&id];
        let is_after = id == other || self.has_observed(other, ticket) || stream.ordered_after.covers(other, ticket);
        (is_after || stream.unordered == 0).then_some(is_after)
    }

    /// The host has seen each stream finish up to its ticket.
    pub(in crate::runtime) fn observe_streams(&mut self, goals: &[(StreamId, Ticket)]) {
        let mut clock = Clock::default();
        // No launch may follow that would drop them.
        self.scheduler.spent.clear();
        for &(id, ticket) in goals {
            let Some(stream) = self.streams.get(&id) else { continue };
            tsan::acquire(&**stream);
            if stream.observed < ticket {
                clock.join(&stream.finished_after);
                clock.advance(id, ticket);
            }
        }
        self.observe(&clock);
    }

    /// The stream's tasks up to `ticket`, the last that it has reached, and all that they came after.
    pub(in crate::runtime) fn clock_through(&self, id: StreamId, ticket: Ticket) -> Clock {
        let mut clock = self.streams[&id].finished_after.clone();
        clock.advance(id, ticket);
        clock
    }

    /// Whether the marker has been reached; if so, the host has now seen that.
    pub(in crate::runtime) fn observe_marker(&mut self, marker: &Marker) -> bool {
        let Some(clock) = marker.reached.get().and(marker.clock.get()) else {
            return false;
        };
        tsan::acquire(marker);
        self.observe(clock);
        true
    }

    pub(in crate::runtime) fn observe(&mut self, clock: &Clock) {
        for (id, ticket) in clock.entries() {
            if let Some(stream) = self.streams.get_mut(&id).filter(|stream| stream.observed < ticket) {
                stream.observed = ticket;
                self.observer.observe(&Record::Observed { stream: id, ticket });
            }
        }
        self.memory.pinned.settle(clock, self.site);
    }
}
