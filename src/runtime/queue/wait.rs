//! Waiting for a task by running what stands before it, and failing where it could never finish.

use std::fmt;
use std::time::{Duration, Instant};

use smallvec::{SmallVec, smallvec};

use super::Front;
use super::run::Runner;
use super::stall::{STALL_CHECK, Stall, deadlock};
use crate::base::status::*;
use crate::base::{Error, Result, StreamId, Ticket};
use crate::os::{linger_until, posix_thread};
use crate::runtime::{Session, State};

/// The card's queues are this deep too. Beyond it a launch helps to drain, which keeps memory bounded.
const LONGEST_BACKLOG: usize = 2048;
/// A task cannot be interrupted, so a call that must return soon runs only those that touch at most this much.
const SMALL_TASK_BYTES: usize = 64 << 10;
const TASKS_PER_QUERY: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct Timeout(Option<(Instant, Duration)>);

impl Timeout {
    pub const NONE: Timeout = Timeout(None);

    /// -1 means no limit; `status` is what the call returns for 0 and for other negative numbers.
    pub fn from_milliseconds(timeout: i32, status: Status) -> Result<Timeout> {
        match timeout {
            -1 => Ok(Timeout::NONE),
            1.. => Ok(Timeout(Some((Instant::now(), Duration::from_millis(timeout.unsigned_abs().into()))))),
            _ => Err(Error::new(status, format!("timeout is {timeout}; it must be positive, or -1 for no limit"))),
        }
    }

    pub(in crate::runtime) fn remaining(self) -> Option<Duration> {
        self.0.map(|(start, limit)| limit.saturating_sub(start.elapsed()))
    }

    pub(in crate::runtime) fn has_expired(self) -> bool {
        self.remaining() == Some(Duration::ZERO)
    }
}

impl fmt::Display for Timeout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some((_, limit)) => write!(out, "the timeout of {} ms", limit.as_millis()),
            None => write!(out, "any time"),
        }
    }
}

/// A task that is wanted, then the record that its stream waits for, and so on.
type Chain = SmallVec<[(StreamId, Ticket); 4]>;

impl State {
    /// Follows waits from stream to stream, to the one that has to move first. A wait with a record is a cycle.
    pub(super) fn critical_stream(&self, chain: &mut Chain) -> (StreamId, Front) {
        loop {
            let (id, _) = chain[chain.len() - 1];
            match self.front(id) {
                Front::Waiting { record: Some(_), .. } if chain.len() > self.streams.len() => {
                    let is_met_again = |&id: &StreamId| chain.iter().filter(|&&(other, _)| other == id).count() > 1;
                    let first = chain.iter().map(|&(id, _)| id).find(is_met_again).unwrap_or(id);
                    return (first, self.front(first));
                }
                Front::Waiting { record: Some(record), .. } => chain.push((record.stream, record.ticket)),
                front @ Front::Waiting { .. } => match self.replay_obstacle(id, self.streams[&id].queue[0].id.ticket) {
                    Some(obstacle) => chain.push(obstacle),
                    None => return (id, front),
                },
                front => return (id, front),
            }
        }
    }

    pub(super) fn has_small_front(&self, id: StreamId) -> bool {
        self.bytes_of_front(id) <= SMALL_TASK_BYTES
    }

    /// What the stream's next task touches, as a measure of its time.
    pub(super) fn bytes_of_front(&self, id: StreamId) -> usize {
        let accesses = self.streams[&id].queue.front().into_iter().flat_map(|task| task.workload());
        // The size of a table says nothing about the time that a lookup takes.
        accesses
            .filter(|access| access.part.is_none())
            .fold(0, |bytes, access| access.bytes.byte_count().saturating_add(bytes))
    }
}

impl Session {
    /// Runs what stands before the end of a task, as far as `may_run` agrees. Returns what is in the way, if anything.
    ///
    /// With `observes`, the caller observes the task as soon as it has finished.
    pub(super) fn work_towards(
        &mut self,
        goal: (StreamId, Ticket),
        observes: bool,
        mut may_run: impl FnMut(&State, StreamId) -> bool,
    ) -> Option<(StreamId, Front)> {
        let mut chain: Chain = smallvec![goal];
        while !self.has_finished(goal.0, goal.1) {
            while chain.len() > 1 && chain.last().is_some_and(|&(id, ticket)| self.has_finished(id, ticket)) {
                chain.pop();
            }
            let is_fresh = chain.len() == 1;
            match self.critical_stream(&mut chain) {
                (id, Front::Ready) if may_run(self, id) => {
                    let is_goal = self.streams[&id].queue[0].id.ticket == goal.1;
                    self.run_front(id, Runner::Waiter { observes_next: observes && is_goal });
                    self.ensure_worker();
                }
                obstacle if is_fresh => return Some(obstacle),
                // A stream in the middle may have been destroyed while a task ran.
                _ => chain.truncate(1),
            }
        }
        None
    }

    pub(in crate::runtime) fn wait_for(&mut self, id: StreamId, ticket: Ticket, timeout: Timeout) -> Result<()> {
        self.wait(id, ticket, timeout, false)
    }

    /// Waits for all that the stream holds now, and orders the host after it.
    pub(in crate::runtime) fn wait_and_observe(&mut self, id: StreamId, timeout: Timeout) -> Result<()> {
        let last = self.streams[&id].last;
        self.wait(id, last, timeout, true)?;
        self.observe_streams(&[(id, last)]);
        Ok(())
    }

    fn wait(&mut self, id: StreamId, ticket: Ticket, timeout: Timeout, observes: bool) -> Result<()> {
        let (mut stall, is_limited) = (Stall::default(), timeout.0.is_some());
        let aborts = self.scheduler.aborts;
        let may_run = |state: &State, id| !is_limited || (state.has_small_front(id) && !timeout.has_expired());
        while let Some((critical, front)) = self.work_towards((id, ticket), observes, may_run) {
            match front {
                Front::Ready | Front::HostFunction { .. } => self.hurry_worker()?,
                Front::Busy if !is_limited => self.stream_mut(critical).has_relief = true,
                Front::Waiting { record: Some(_), .. } => return Err(deadlock(critical, front)),
                Front::Callback { thread, .. } if thread == posix_thread() && !is_limited => {
                    return Err(deadlock(critical, front));
                }
                Front::Waiting { .. } if !is_limited && self.exchange_that_holds(critical).is_some() => {
                    self.await_ranks(&mut stall, critical);
                    continue;
                }
                Front::Waiting { .. } | Front::Callback { .. } if !is_limited => {
                    self.await_program(&mut stall, critical, front)?;
                    continue;
                }
                _ => {}
            }
            if timeout.has_expired() {
                let message = format!("stream {id} did not finish its work within {timeout}");
                return Err(Error::new(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT, message));
            }
            // Nothing announces the start of a host function, which may never return.
            let next_look = matches!(front, Front::HostFunction { .. }).then_some(STALL_CHECK);
            self.await_progress(timeout.remaining().or(next_look));
        }
        self.check_not_aborted(id, aborts)
    }

    /// After a query has said no: brings the answer to the next one closer, without waiting.
    pub(in crate::runtime) fn help_after_query(&mut self, id: StreamId, ticket: Ticket) {
        let mut budget = 0..TASKS_PER_QUERY;
        let obstacle =
            self.work_towards((id, ticket), false, |state, id| state.has_small_front(id) && budget.next().is_some());
        if let Some((_, front)) = obstacle {
            if front.is_for_workers() {
                let _ = self.hurry_worker();
            }
            // A host that spins would keep the lock, and a single core, from those who do the work.
            self.unlocked(std::thread::yield_now);
        }
    }

    /// Never waits for something that only the program can release.
    pub(in crate::runtime) fn run_through(&mut self, id: StreamId, ticket: Ticket) {
        while let Some((_, Front::Busy)) = self.work_towards((id, ticket), false, |_, _| true) {
            self.await_progress(None);
        }
    }

    /// After many tasks have been queued at once.
    pub(in crate::runtime) fn drain_backlog(&mut self, id: StreamId) {
        self.limit_backlog(id, self.streams.get(&id).map_or(0, |stream| stream.queue.len()));
    }

    pub(super) fn limit_backlog(&mut self, id: StreamId, length: usize) {
        if length > LONGEST_BACKLOG
            && let Some(task) = self.streams.get(&id).and_then(|stream| stream.queue.get(length - LONGEST_BACKLOG / 2))
        {
            self.run_through(id, task.id.ticket);
        }
    }

    pub(in crate::runtime) fn await_progress(&mut self, limit: Option<Duration>) {
        self.scheduler.sleeping_waiters += 1;
        let (bell, heard) = (&self.runtime.progress, self.runtime.progress.rings());
        self.unlocked(|| {
            // A model's kernels end sooner than a sleeper could be woken.
            if limit.is_some() || !linger_until(|| bell.rings() != heard) {
                bell.sleep(heard, limit);
            }
        });
        self.scheduler.sleeping_waiters -= 1;
    }

    pub(in crate::runtime) fn announce_progress(&mut self) {
        self.scheduler.progress += 1;
        if self.scheduler.sleeping_waiters > 0 {
            self.runtime.progress.ring();
        }
    }
}
