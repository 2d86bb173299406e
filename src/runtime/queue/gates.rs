//! Waits that end on a condition, not on a record that the calls name: for a notify, a value, or another process.
//!
//! Such a gate is a wait whose record is unknown, so the tasks behind it have no place in the order yet. When it opens,
//! it gets the clock of whatever opened it. To keep that a matter of the calls and not of timing, each call that queues
//! a gate or a signal runs its stream up to there, which orders nothing.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::condition::Condition;
use super::kept::Kept;
use super::prospect::Prospect;
use super::words::Words;
use super::{Action, Activity, Marker};
use crate::base::status::*;
use crate::base::{Accesses, Clock, Error, Result, Site, StreamId, TaskId, Ticket};
use crate::os::tsan;
use crate::runtime::{Session, State};

struct Gate {
    task: TaskId,
    condition: Condition,
    limit: Option<Duration>,
    /// Since when its stream has stood at it.
    since: Option<Instant>,
}

#[derive(Default)]
pub(super) struct Gates {
    /// Each stream's, in order.
    queued: BTreeMap<StreamId, VecDeque<Gate>>,
    /// Each stream's last gate or signal that could not be run at once.
    held: BTreeMap<StreamId, Ticket>,
    pub words: Words,
    /// All that this process has signalled to others, and so all that their signals can come after.
    pub published: Clock,
}

impl Gates {
    pub fn is_empty(&self) -> bool {
        self.queued.is_empty()
    }

    pub fn remove(&mut self, stream: StreamId) {
        self.queued.remove(&stream);
    }
}

/// For the finding of a wait that cannot end.
pub(super) fn awaited_by(wait: Site) -> &'static str {
    match wait.function {
        "aclrtWaitAndResetNotify" => "a notify that is not recorded",
        "aclrtValueWait" => "a value that has not been written",
        _ => "an event that is not recorded",
    }
}

impl State {
    /// For a wait whose cause cannot be told: whatever that was, it has finished.
    pub(super) fn all_finished(&self) -> Clock {
        let mut clock = Clock::default();
        let unobserved = self.streams.iter().filter(|(_, stream)| stream.observed < stream.finished);
        unobserved.for_each(|(&id, stream)| clock.advance(id, stream.finished));
        clock
    }

    pub(super) fn prospect_of_gates(&self) -> Prospect {
        let of = |gate: &Gate| match &gate.condition {
            _ if gate.since.is_some() && gate.limit.is_some() => Prospect::Good,
            Condition::Event => Prospect::None,
            Condition::Notify(latch) => latch.prospect(),
            Condition::Value(watch) => watch.prospect(self),
            Condition::Record(record) => record.prospect(),
        };
        self.scheduler.gates.queued.values().filter_map(VecDeque::front).map(of).max().unwrap_or(Prospect::None)
    }

    /// The task that is about to be queued is one that [`Session::follow_signals`] runs.
    pub(in crate::runtime) fn expect_signal(&mut self, stream: StreamId) {
        self.scheduler.gates.held.insert(stream, self.scheduler.last_ticket + 1);
    }

    /// Returns the wait, which must be the next task to be queued.
    pub(super) fn expect_gate(&mut self, stream: StreamId, condition: Condition, limit: Option<Duration>) -> Action {
        let task = TaskId { stream, ticket: self.scheduler.last_ticket + 1, site: self.site };
        self.scheduler.gates.queued.entry(stream).or_default().push_back(Gate { task, condition, limit, since: None });
        self.expect_signal(stream);
        Action::Wait(Arc::default(), None)
    }

    /// The gate that the stream stands at, if it does.
    fn take_gate(&mut self, id: StreamId) -> Option<Gate> {
        let stream = self.streams.get(&id);
        let front = stream.and_then(|stream| stream.queue.front()).map_or(Ticket::MAX, |task| task.id.ticket);
        let gates = self.scheduler.gates.queued.get_mut(&id)?;
        while gates.pop_front_if(|gate| gate.task.ticket < front).is_some() {}
        let is_idle = stream.is_some_and(|stream| stream.activity == Activity::Idle);
        let gate = gates.pop_front_if(|gate| is_idle && gate.task.ticket == front);
        if gates.is_empty() {
            self.scheduler.gates.remove(id);
        }
        gate
    }

    /// What the gate comes after, if it opens now.
    fn try_gate(&mut self, gate: &mut Gate) -> Result<Option<Clock>> {
        let clock = match &gate.condition {
            // A record that is queued will come, and this CPU's speed says nothing about the card's.
            Condition::Event if self.is_for_queued_record(gate.task.stream) => return Ok(None),
            Condition::Event => None,
            Condition::Notify(latch) => latch.take_record(self, gate.task),
            Condition::Value(watch) => watch.look(self),
            Condition::Record(record) => record.is_reached()?.then(|| self.scheduler.gates.published.clone()),
        };
        let waited = gate.since.get_or_insert_with(Instant::now).elapsed();
        match gate.limit.filter(|&limit| clock.is_none() && waited >= limit) {
            Some(limit) => {
                let message = format!("the stream waited {} s for {}", limit.as_secs(), awaited_by(gate.task.site));
                Err(Error::new(ACL_ERROR_RT_TASK_TIMEOUT, message))
            }
            None => Ok(clock),
        }
    }

    fn is_for_queued_record(&self, id: StreamId) -> bool {
        matches!(&self.streams[&id].queue[0].action, Action::Wait(marker, _) if marker.record().is_some())
    }

    fn open_gate(&mut self, id: StreamId, clock: Clock) {
        let marker = Arc::new(Marker { clock: clock.into(), reached: Instant::now().into(), ..Marker::default() });
        tsan::acquire(&self.scheduler.gates);
        tsan::release(&*marker);
        let task = &mut self.stream_mut(id).queue[0];
        // A wait for a value names its word only so that a free of it is noticed.
        task.accesses.clear();
        if let Action::Wait(awaited, _) = &mut task.action {
            *awaited = marker;
        }
        self.scheduler.released.push_back(id);
        self.order_released_streams();
        self.put_on_agenda(id);
    }
}

impl Session {
    pub(in crate::runtime) fn enqueue_gate(
        &mut self,
        stream: StreamId,
        accesses: Accesses,
        condition: Condition,
        limit: Option<Duration>,
    ) -> Result<()> {
        if self.graphs.diverts(stream) {
            return self.divert_gate(stream, Kept::of_gate(condition, limit));
        }
        let wait = self.expect_gate(stream, condition, limit);
        self.enqueue(stream, accesses, wait).map(|()| self.follow_signals())
    }

    /// For a wait for an event that this call has queued.
    pub(in crate::runtime) fn limit_wait(&mut self, stream: StreamId, ticket: Ticket, limit: Duration) {
        let (task, limit) = (TaskId { stream, ticket, site: self.site }, Some(limit));
        let gates = self.scheduler.gates.queued.entry(stream).or_default();
        match gates.binary_search_by_key(&ticket, |gate| gate.task.ticket) {
            Ok(position) => gates[position].limit = limit,
            Err(position) => gates.insert(position, Gate { task, condition: Condition::Event, limit, since: None }),
        }
        let _ = self.hurry_worker();
    }

    /// Runs each stream through the gates and signals that it has been given, as far as it can get.
    pub(in crate::runtime) fn follow_signals(&mut self) {
        self.run_held_signals();
        if !self.scheduler.gates.is_empty() {
            // Nothing announces a store by the host or by another process, so a worker keeps looking.
            let _ = self.hurry_worker();
        }
    }

    pub(super) fn run_held_signals(&mut self) {
        loop {
            let progress = self.scheduler.progress;
            self.open_gates();
            for (id, ticket) in self.scheduler.gates.held.clone() {
                self.run_through(id, ticket);
                if self.has_finished(id, ticket) && self.scheduler.gates.held.get(&id) == Some(&ticket) {
                    self.scheduler.gates.held.remove(&id);
                }
            }
            if self.scheduler.progress == progress || self.scheduler.gates.held.is_empty() {
                return self.run_wanted_tasks();
            }
        }
    }

    /// Says whether any has opened. It keeps the lock.
    #[inline]
    pub(super) fn open_gates(&mut self) -> bool {
        !self.scheduler.gates.is_empty() && self.try_all_gates()
    }

    fn try_all_gates(&mut self) -> bool {
        let mut has_opened = false;
        for id in self.scheduler.gates.queued.keys().copied().collect::<Vec<_>>() {
            let Some(mut gate) = self.take_gate(id) else { continue };
            let clock = self.try_gate(&mut gate).unwrap_or_else(|error| {
                self.fault(gate.task, error);
                Some(Clock::default())
            });
            has_opened |= clock.is_some();
            match clock {
                Some(clock) => self.open_gate(id, clock),
                None => self.scheduler.gates.queued.entry(id).or_default().push_front(gate),
            }
        }
        if has_opened {
            self.announce_progress();
            self.ensure_worker();
        }
        has_opened
    }
}
