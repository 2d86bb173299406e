//! Waiting for a task by running what stands before it, and failing where it could never finish.

use std::fmt;
use std::time::{Duration, Instant};

use super::run::Front;
use super::threads::{self, Snapshot};
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Result, Role, StreamId, Ticket};
use crate::os::{posix_thread, thread_id};
use crate::runtime::{Session, State};

/// The card's queues are this deep too. Beyond it a launch helps to drain, which keeps memory bounded.
const LONGEST_BACKLOG: usize = 2048;
/// How often a wait that depends on the program looks at whether any thread could still end it.
const STALL_CHECK: Duration = Duration::from_millis(20);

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

impl State {
    /// Follows waits from stream to stream, to the one that has to move first. A wait with a record is a cycle.
    fn critical_stream(&self, mut id: StreamId) -> (StreamId, Front) {
        let mut front = self.front(id);
        for _ in 0..self.streams.len() {
            let Front::Waiting { record: Some(record), .. } = front else {
                break;
            };
            id = record.stream;
            front = self.front(id);
        }
        (id, front)
    }
}

impl Session {
    pub(in crate::runtime) fn wait_for(&mut self, id: StreamId, ticket: Ticket, timeout: Timeout) -> Result<()> {
        let mut last_look = None;
        while !self.has_finished(id, ticket) {
            let (critical, front) = self.critical_stream(id);
            let is_limited = timeout.0.is_some();
            match front {
                // A task cannot be interrupted, so a wait with a limit leaves it to a worker.
                Front::Ready if !is_limited => {
                    self.run_front(critical);
                    self.ensure_worker();
                    continue;
                }
                Front::Ready | Front::HostFunction => self.hurry_worker()?,
                Front::Waiting { record: Some(_), .. } => return Err(deadlock(critical, front)),
                Front::Callback { thread, .. } if thread == posix_thread() && !is_limited => {
                    return Err(deadlock(critical, front));
                }
                Front::Waiting { .. } | Front::Callback { .. } if !is_limited => {
                    if self.is_stalled(&mut last_look) {
                        self.announce_progress();
                        return Err(deadlock(critical, front));
                    }
                    continue;
                }
                _ => {}
            }
            if timeout.has_expired() {
                let message = format!("stream {id} did not finish its work within {timeout}");
                return Err(Error::new(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT, message));
            }
            self.await_progress(timeout.remaining());
        }
        Ok(())
    }

    /// Waits a moment. True once two looks in a row have found every other thread asleep for good.
    fn is_stalled(&mut self, last_look: &mut Option<(u64, Snapshot)>) -> bool {
        let (progress, us) = (self.scheduler.progress, thread_id());
        self.scheduler.stalled_threads.push(us);
        self.await_progress(Some(STALL_CHECK));
        let mut look = None;
        if self.scheduler.progress == progress && self.scheduler.claims.is_empty() && !self.has_runnable_stream() {
            let (stalled, in_callback) =
                (self.scheduler.stalled_threads.clone(), self.scheduler.callbacks.is_any_running());
            let snapshot = self.unlocked(|| threads::snapshot_if_all_asleep(&stalled, !in_callback));
            look = snapshot.filter(|_| self.scheduler.progress == progress).map(|snapshot| (progress, snapshot));
        }
        self.scheduler.stalled_threads.retain(|&thread| thread != us);
        let is_unchanged = look.is_some() && look == *last_look;
        *last_look = look;
        is_unchanged
    }

    /// Never waits for something that only the program can release.
    pub(super) fn limit_backlog(&mut self, id: StreamId, length: usize) {
        if length <= LONGEST_BACKLOG {
            return;
        }
        while self.streams.get(&id).is_some_and(|stream| stream.queue.len() > LONGEST_BACKLOG / 2) {
            match self.critical_stream(id) {
                (critical, Front::Ready) => self.run_front(critical),
                (_, Front::Busy) => self.await_progress(None),
                _ => break,
            }
        }
        self.ensure_worker();
    }

    pub(in crate::runtime) fn await_progress(&mut self, limit: Option<Duration>) {
        self.scheduler.sleeping_waiters += 1;
        self.sleep(&self.runtime.progress, limit);
        self.scheduler.sleeping_waiters -= 1;
    }

    pub(in crate::runtime) fn announce_progress(&mut self) {
        self.scheduler.progress += 1;
        // Notifying is a system call even when nobody listens.
        if self.scheduler.sleeping_waiters > 0 {
            self.runtime.progress.notify_all();
        }
    }
}

fn deadlock(id: StreamId, front: Front) -> Error {
    let (reason, related) = match front {
        Front::Waiting { site, record: Some(record) } => (
            format!("waits for an event whose record on stream {} stands behind a wait for it", record.stream),
            vec![(Role::Wait, site), (Role::Launch, record.site)],
        ),
        Front::Waiting { site, .. } => (
            "waits for an event that is not recorded, and no other thread can run".to_owned(),
            vec![(Role::Wait, site)],
        ),
        Front::Callback { site, .. } => {
            ("is held by a callback whose thread is itself waiting".to_owned(), vec![(Role::Launch, site)])
        }
        _ => unreachable!("only waits and callbacks depend on the program"),
    };
    let message = format!("this call could never return: stream {id} {reason}");
    Finding { related, ..Finding::new(Kind::Deadlock, message) }.refuse(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT)
}
