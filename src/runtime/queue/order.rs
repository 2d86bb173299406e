//! Queueing tasks, and working out what each comes after. The order follows from the calls alone, never from timing.

use super::{Action, Activity, Marker, Task};
use crate::base::{Accesses, Clock, Record, StreamId, TaskId, Ticket};
use crate::runtime::{Session, State};

impl Session {
    pub(in crate::runtime) fn enqueue(&mut self, stream: StreamId, accesses: Accesses, action: Action) {
        self.enqueue_task(stream, Task::new(accesses, action));
    }

    pub(in crate::runtime) fn enqueue_task(&mut self, stream: StreamId, mut task: Box<Task>) {
        let state = &mut **self;
        state.scheduler.last_ticket += 1;
        state.scheduler.queued += 1;
        let id = TaskId { stream, ticket: state.scheduler.last_ticket, site: state.site };
        let may_release = matches!(task.action, Action::Record(_)) && !state.scheduler.unordered_streams.is_empty();
        if let Action::Record(marker) = &task.action {
            marker.record.get_or_init(|| id);
        }
        task.id = id;
        let inside_callback = state.caller_order();
        let queue = state.stream_mut(stream);
        queue.last = id.ticket;
        queue.queue.push_back(task);
        queue.unordered += 1;
        let (is_next, length) = (queue.unordered == 1, queue.queue.len());
        if is_next {
            queue.ordered_after.join(&inside_callback);
        }
        if !(is_next && state.order_next(stream, true)) {
            let accesses = &state.streams[&stream].queue[length - 1].accesses;
            state.observer.observe(&Record::Queued { task: id, accesses, after: None });
            state.scheduler.unordered_streams.extend(is_next.then_some(stream));
        }
        if may_release {
            state.order_waiting_streams();
            self.announce_progress();
        }
        self.ensure_worker();
        self.limit_backlog(stream, length);
    }

    /// Drops the tasks of a destroyed stream that have not started, releasing whoever waits for its records.
    pub(in crate::runtime) fn retire(&mut self, id: StreamId) {
        self.stream_mut(id).is_retired = true;
        self.order_waiting_streams();
        let dropped = std::mem::take(&mut self.stream_mut(id).queue);
        self.scheduler.queued -= dropped.len();
        for task in dropped {
            if let Action::Record(marker) = &task.action {
                marker.reached.get_or_init(|| (std::time::Instant::now(), 0));
            }
        }
        self.memory.pinned.forget(id);
        if self.streams[&id].activity == Activity::Idle {
            self.streams.remove(&id);
        }
        self.announce_progress();
        self.ensure_worker();
    }
}

impl State {
    /// Gives the stream's first unordered task its place, unless that is a wait for a record which has none yet.
    fn order_next(&mut self, id: StreamId, is_new: bool) -> bool {
        let stream = &self.streams[&id];
        let Some(position) = (stream.unordered > 0).then(|| stream.queue.len() - stream.unordered) else {
            return false;
        };
        if let Action::Wait(marker, _) = &stream.queue[position].action {
            match marker.clock.get() {
                Some(clock) => self.stream_mut(id).ordered_after = self.joined(&self.streams[&id].ordered_after, clock),
                None if stream.is_retired => {}
                None => return false,
            }
        }
        let stream = self.streams.get_mut(&id).expect("found above");
        stream.unordered -= 1;
        let (Task { id: task, accesses, action }, after) = (&mut *stream.queue[position], &stream.ordered_after);
        let mut uninitialized = None;
        match action {
            Action::Record(marker) => {
                let mut clock = after.clone();
                clock.advance(id, task.ticket);
                marker.clock.get_or_init(|| clock);
            }
            // Its tasks will never run.
            _ if stream.is_retired => return true,
            Action::Compute(compute) if self.config.checks => uninitialized = compute.track_writes(accesses),
            Action::Transfer(transfer) if self.config.checks => {
                transfer.track_writes();
                self.memory.pinned.watch(*task, transfer);
            }
            _ => {}
        }
        let task = *task;
        if is_new {
            self.observer.observe(&Record::Queued { task, accesses, after: Some(after) });
        } else {
            self.observer.observe(&Record::Ordered { task, accesses, after });
        }
        uninitialized.iter().for_each(|finding| self.report(task.site, finding));
        true
    }

    /// One record can release a chain of streams.
    fn order_waiting_streams(&mut self) {
        let mut waiting = std::mem::take(&mut self.scheduler.unordered_streams);
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            waiting.retain(|&id| {
                while self.order_next(id, false) {
                    has_moved = true;
                }
                self.streams[&id].unordered > 0
            });
        }
        self.scheduler.unordered_streams = waiting;
    }

    /// Leaves out what the host has observed, which keeps clocks small however many streams come and go.
    pub(super) fn joined(&self, a: &Clock, b: &Clock) -> Clock {
        let mut clock = a.clone();
        clock.join(b);
        clock.retain(|id, ticket| self.streams.get(&id).is_some_and(|stream| stream.observed < ticket));
        clock
    }

    /// The host has seen the stream finish up to `ticket`.
    pub(in crate::runtime) fn observe_stream(&mut self, id: StreamId, ticket: Ticket) {
        if self.streams.contains_key(&id) {
            self.observe(&self.clock_through(id, ticket));
        }
    }

    /// The stream's tasks up to `ticket`, the last that it has reached, and all that they came after.
    pub(in crate::runtime) fn clock_through(&self, id: StreamId, ticket: Ticket) -> Clock {
        let mut clock = self.streams[&id].finished_after.clone();
        clock.advance(id, ticket);
        clock
    }

    /// Whether the marker has been reached; if so, the host has now seen that.
    pub(in crate::runtime) fn observe_marker(&mut self, marker: &Marker) -> bool {
        marker.reached.get().and(marker.clock.get()).inspect(|clock| self.observe(clock)).is_some()
    }

    pub(in crate::runtime) fn observe(&mut self, clock: &Clock) {
        for (id, ticket) in clock.entries() {
            if let Some(stream) = self.streams.get_mut(&id).filter(|stream| stream.observed < ticket) {
                stream.observed = ticket;
                self.observer.observe(&Record::Observed { stream: id, ticket });
            }
        }
        self.settle_pinned(clock);
    }
}
