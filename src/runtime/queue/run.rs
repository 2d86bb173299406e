//! Running the task at the front of a stream.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use super::{Action, Activity, Claim};
use crate::base::status::ACL_ERROR_RT_INTERNAL_ERROR;
use crate::base::{Access, Error, Record, Result, StreamId, TaskId};
use crate::os::tsan;
use crate::runtime::{Session, State};

impl State {
    /// A program may race on its memory, but the library must not: conflicting work never runs at the same moment.
    pub(super) fn is_claimed(&self, accesses: &[Access]) -> bool {
        self.scheduler.claims.iter().flatten().any(|(claimed, is_written)| {
            accesses.iter().any(|access| {
                let extent = access.bytes.extent();
                (*is_written || access.writes) && extent.start < claimed.end && claimed.start < extent.end
            })
        })
    }

    pub(in crate::runtime) fn now_if_timed(&self) -> Option<Instant> {
        self.config.timed.then(Instant::now)
    }

    pub(in crate::runtime) fn trace_run(
        &mut self,
        task: TaskId,
        started: Option<Instant>,
        released_by: Option<(TaskId, Instant)>,
    ) {
        if let Some(started) = started {
            self.observer.observe(&Record::Ran { task, span: started..Instant::now(), released_by });
        }
    }

    /// Keeps a task's failure for the next synchronisation, or for good if its context stops on failure.
    fn fault(&mut self, task: TaskId, mut error: Error) {
        error.finding.take().iter().for_each(|finding| self.report(task.site, finding));
        error.launch = Some(task.site);
        match self.contexts.get_mut("context", self.streams[&task.stream].context) {
            Ok(context) if context.stops_on_failure => drop(context.fault.get_or_insert(error)),
            _ => self.stream_mut(task.stream).fault = Some(error),
        }
    }
}

impl Session {
    /// The stream's front must be `Ready`, or on a worker a host function that has its turn.
    pub(super) fn run_front(&mut self, id: StreamId) {
        self.scheduler.queued -= 1;
        let stream = self.stream_mut(id);
        let mut front = stream.queue.pop_front().expect("a ready stream has a task");
        let (task, accesses) = (front.id, &front.accesses);
        stream.activity = Activity::Working;
        if matches!(front.action, Action::Record(_) | Action::Callback(_)) {
            tsan::acquire(&*front);
            tsan::acquire(stream);
        }
        let context = stream.context;
        let is_stopped = self.check_not_stopped(context).is_err();
        let (started, mut released_by) = (self.now_if_timed(), None);
        let result = match front.action {
            Action::Record(marker) => {
                marker.reached.get_or_init(Instant::now);
                tsan::release(&*marker);
                tsan::release(&*self.streams[&id]);
                self.wake_waiters_of(&marker);
                Ok(())
            }
            Action::Wait(marker, passage) => {
                released_by = marker.record().zip(marker.reached_at());
                if let Some(clock) = marker.clock.get() {
                    self.join_into(id, |stream| &mut stream.finished_after, clock);
                }
                passage.inspect(|passage| _ = passage.get_or_init(|| self.clock_through(id, task.ticket)));
                tsan::acquire(&*marker);
                tsan::release(&*self.streams[&id]);
                Ok(())
            }
            _ if is_stopped => Ok(()),
            Action::Callback(callback) => return self.dispatch_callback(task, callback),
            Action::Transfer(transfer) => self.run_transfer(task, accesses, transfer),
            Action::Compute(ref mut compute) => {
                let (tuning, mut findings) = (self.config.tuning, Vec::new());
                let result = self.run_claimed(accesses, || {
                    let result = compute.run(accesses, tuning, &mut findings);
                    // Unmapping memory that the program has freed is slow, so it happens outside the lock.
                    compute.regions.clear();
                    result
                });
                findings.iter().for_each(|finding| self.report(task.site, finding));
                result
            }
        };
        self.trace_run(task, started, released_by);
        if let Err(error) = result {
            self.fault(task, error);
        }
        self.finish(task);
    }

    /// Runs `work` without the lock, as soon as nothing that conflicts with `accesses` is running.
    pub(in crate::runtime) fn run_claimed<T>(
        &mut self,
        accesses: &[Access],
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        while self.is_claimed(accesses) {
            self.await_progress(None);
        }
        let claim = || accesses.iter().map(|access| (access.bytes.extent(), access.writes));
        self.scheduler.claims.push(claim().collect::<Claim>());
        let result = self.unlocked(|| catch_unwind(AssertUnwindSafe(work)));
        let claims = &mut self.scheduler.claims;
        claims.swap_remove(claims.iter().position(|other| other.iter().cloned().eq(claim())).expect("pushed above"));
        result.unwrap_or_else(|_| {
            Err(Error::new(ACL_ERROR_RT_INTERNAL_ERROR, "a task panicked; this is a bug in aclsim"))
        })
    }

    pub(in crate::runtime) fn finish(&mut self, task: TaskId) {
        let stream = self.stream_mut(task.stream);
        (stream.activity, stream.finished) = (Activity::Idle, task.ticket);
        if stream.is_retired {
            self.streams.remove(&task.stream);
        } else if !stream.is_on_agenda && !stream.queue.is_empty() {
            self.put_on_agenda(task.stream);
        }
        self.announce_progress();
    }
}
