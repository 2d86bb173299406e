//! The tasks of an operation between ranks, and the wait between them, which to the queue is one for an event.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use smallvec::smallvec;

use super::stall::Stall;
use super::{Action, Front, Marker, Task};
use crate::base::{Access, Clock, Finding, Result, StreamId, TaskId, lock};
use crate::os::tsan;
use crate::runtime::collectives::{Buffers, Collectives, ExchangeId};
use crate::runtime::{Session, State};

/// For ThreadSanitizer: what a host has done before an operation comes before what any does after waiting for one.
static MEETING: u8 = 0;

pub enum Step {
    /// It has all the operation's accesses, since the card may write before the other ranks have come.
    Post(ExchangeId, Arc<Buffers>),
    Collect(ExchangeId, Arc<Buffers>),
}

impl Step {
    pub(super) fn exchange(&self) -> ExchangeId {
        let (Step::Post(id, _) | Step::Collect(id, _)) = self;
        *id
    }

    /// The task has got its place, which may give the gates of this rank and others theirs.
    pub(super) fn order(&self, after: &Clock, collectives: &mut Collectives, released: &mut VecDeque<StreamId>) {
        if let Step::Post(id, _) = self {
            collectives.publish_order(*id, after);
            collectives.take_ordered().into_iter().for_each(|(gate, clock)| gate.order(clock, released));
        }
    }

    pub(super) fn find_unwritten(&self) -> Option<Finding> {
        if let Step::Post(_, buffers) = self { buffers.find_unwritten() } else { None }
    }

    pub(super) fn mark_written(&self) {
        if let Step::Post(_, buffers) = self {
            buffers.mark_written();
        }
    }
}

impl Task {
    /// One of the three tasks of an operation, about to be queued.
    pub(in crate::runtime) fn of_exchange(action: Action) -> Box<Task> {
        tsan::release(&MEETING);
        let accesses = match &action {
            Action::Exchange(Step::Post(_, buffers)) => buffers.accesses.clone(),
            _ => Default::default(),
        };
        Task::new(accesses, action)
    }

    /// What it touches when it runs.
    pub(super) fn workload(&self) -> &[Access] {
        match &self.action {
            Action::Exchange(Step::Collect(_, buffers)) => &buffers.accesses,
            _ => &self.accesses,
        }
    }
}

impl Marker {
    fn order(&self, clock: Clock, released: &mut VecDeque<StreamId>) {
        self.clock.get_or_init(|| clock);
        released.extend(lock(&self.until_ordered).drain(..));
    }
}

impl State {
    pub(in crate::runtime) fn next_task(&self, stream: StreamId) -> TaskId {
        TaskId { stream, ticket: self.scheduler.last_ticket + 1, site: self.site }
    }

    pub(in crate::runtime) fn order_gate(&mut self, gate: &Marker, clock: Clock) {
        gate.order(clock, &mut self.scheduler.released);
        self.order_released_streams();
    }

    pub(in crate::runtime) fn release_gate(&mut self, gate: &Marker) {
        // An operation that has failed may never have learnt what it comes after.
        self.order_gate(gate, Clock::default());
        gate.reached.get_or_init(Instant::now);
        self.wake_waiters_of(gate);
    }

    /// The waiting operation that keeps the stream from moving, directly or through events.
    pub(in crate::runtime) fn exchange_that_holds(&self, id: StreamId) -> Option<ExchangeId> {
        let (critical, Front::Waiting { .. }) = self.critical_stream(&mut smallvec![(id, 0)]) else { return None };
        let Action::Wait(gate, _) = &self.streams[&critical].queue.front()?.action else { return None };
        self.collectives.behind(gate)
    }

    /// The waiting operation that has to end before the program can make another call.
    pub(in crate::runtime) fn exchange_that_holds_the_host(&self) -> Option<ExchangeId> {
        let (progress, id) = self.collectives.held_host?;
        (progress == self.scheduler.progress && self.collectives.is_posted(id)).then_some(id)
    }
}

impl Session {
    pub(super) fn run_step(&mut self, task: TaskId, step: Step, is_late: bool, is_stopped: bool) -> Result<()> {
        if is_late {
            step.find_unwritten().inspect(|finding| self.report(task.site, finding));
            step.mark_written();
        }
        match step {
            Step::Post(id, buffers) => {
                match (!is_stopped).then(|| self.run_claimed(&buffers.accesses, || buffers.read())).transpose() {
                    Ok(Some(payloads)) => self.post(id, payloads),
                    Ok(None) => self.collectives.abandon(id, "its context has stopped on a failure"),
                    Err(error) => self.collectives.abandon(id, &error.message),
                }
                self.stir();
                Ok(())
            }
            Step::Collect(id, buffers) => {
                let outcome = self.collectives.take_outcome(id, task);
                tsan::acquire(&MEETING);
                tsan::release(&*self.streams[&task.stream]);
                if is_stopped {
                    return Ok(());
                }
                let payloads = outcome?;
                self.run_claimed(&buffers.accesses, || {
                    buffers.write(payloads);
                    Ok(())
                })
            }
        }
    }

    /// Waits a moment for the ranks that the stream waits for, and sees to a failure if they can never come.
    pub(super) fn await_ranks(&mut self, stall: &mut Stall, id: StreamId) {
        self.wake_worker_if_needed();
        let Some(exchange) = self.is_stuck(stall).then(|| self.exchange_that_holds(id)).flatten() else { return };
        if !self.collectives.awaits_other_processes() {
            return self.fail_stuck_exchanges();
        }
        // Another waiter, or a callback, might be released first and then make the missing call.
        let mut tasks = self.streams.values().flat_map(|stream| &stream.queue);
        if self.scheduler.stalled_threads.is_empty() && !tasks.any(|task| matches!(task.action, Action::Callback(_))) {
            self.collectives.held_host = Some((self.scheduler.progress, exchange));
        }
    }
}
