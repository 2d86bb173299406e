//! Running the task at the front of a stream.

use std::time::Instant;

use super::{Action, Activity, Task};
use crate::base::status::ACL_ERROR_RT_MODEL_EXECUTE;
use crate::base::{Error, Record, Result, StreamId, TaskId};
use crate::os::tsan;
use crate::runtime::memory::Region;
use crate::runtime::{Session, State};

const MOST_SPENT: usize = 256;

/// Who runs a task.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Runner {
    /// With `observes_next`, it observes the task before it lets go of the lock.
    Waiter { observes_next: bool },
    /// With `spares_a_core`, the host is busy on one of the cores.
    Worker { spares_a_core: bool },
}

impl State {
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
    pub(super) fn fault(&mut self, task: TaskId, mut error: Error) {
        error.finding.take().iter().for_each(|finding| self.report(task.site, finding));
        error.launch = Some(task.site);
        match self.contexts.get_mut("context", self.streams[&task.stream].context) {
            Ok(context) if context.stops_on_failure => drop(context.fault.get_or_insert(error)),
            _ => self.stream_mut(self.graphs.owner_of(task.stream)).fault = Some(error),
        }
    }
}

impl Session {
    /// The stream's front must be `Ready`, or on a worker a host function that has its turn.
    pub(super) fn run_front(&mut self, id: StreamId, runner: Runner) {
        self.scheduler.queued -= 1;
        let stream = self.stream_mut(id);
        let front = stream.queue.pop_front().expect("a ready stream has a task");
        let (task, is_late) = (front.id, front.tracked_late.is_some());
        stream.activity = Activity::Working;
        if matches!(front.action, Action::Record(_) | Action::Callback(_)) {
            tsan::acquire(&*front);
            tsan::acquire(stream);
        }
        let context = stream.context;
        let is_stopped = self.check_not_stopped(context).is_err();
        if !self.scheduler.gates.words.is_empty() {
            self.scheduler.gates.words.note_writes(Some(task), &front.accesses);
        }
        let (started, mut released_by) = (self.now_if_timed(), None);
        let result = match front.action {
            Action::Record(marker) => {
                marker.reached.get_or_init(Instant::now);
                tsan::release(&*marker);
                tsan::release(&*self.streams[&id]);
                self.wake_waiters_of(&marker);
                self.publish_record(&marker);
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
            Action::Compute(_) => self.run_launch(front, is_stopped, runner),
            Action::Transfer(transfer) => {
                if is_late {
                    transfer.track_writes();
                }
                if is_stopped { Ok(()) } else { self.run_transfer(task, &front.accesses, transfer) }
            }
            Action::Builtin(builtin) => self.run_builtin(task, *builtin, is_late, is_stopped),
            Action::Read(regions, reading) => {
                self.run_reading(&front.accesses, &regions, &reading, is_stopped);
                Ok(())
            }
            Action::Exchange(step) => self.run_step(task, step, is_late, is_stopped),
            Action::Callback(_) if is_stopped => Ok(()),
            Action::Callback(callback) => return self.dispatch_callback(task, callback),
        };
        self.scheduler.tracked_late -= usize::from(is_late);
        self.trace_run(task, started, released_by);
        if let Err(error) = result {
            self.fault(task, error);
        }
        self.finish(task);
    }

    fn run_launch(&mut self, mut task: Box<Task>, is_stopped: bool, runner: Runner) -> Result<()> {
        let is_indexed = self.config.checks && task.is_indexed();
        let Task { id, accesses, action: Action::Compute(compute), tracked_late } = &mut *task else {
            unreachable!("the caller has looked")
        };
        let (mut tuning, mut unwritten) = (self.config.tuning, None);
        tuning.threads -= usize::from(runner == Runner::Worker { spares_a_core: true } && tuning.threads > 1);
        let result = self.run_claimed(accesses, || {
            let result = compute.bind(compute.regions.iter().map(Region::bytes), tuning, |launch| {
                if tracked_late.is_some() {
                    unwritten = compute.find_unwritten(accesses, Some(launch));
                    compute.mark_written(accesses, Some(launch));
                }
                if is_stopped { Ok(None) } else { compute.run(accesses, launch) }
            });
            if !is_indexed {
                // Unmapping memory that the program has freed is slow, so it happens outside the lock.
                compute.regions.clear();
            }
            result
        });
        tracked_late.zip(unwritten).inspect(|(site, finding)| self.report(*site, finding));
        let result = result.map(|finding| finding.iter().for_each(|finding| self.report(id.site, finding)));
        let status = compute.is_replayed.then_some(ACL_ERROR_RT_MODEL_EXECUTE);
        let result = result.map_err(|error| if let Some(status) = status { error.with_status(status) } else { error });
        // A doubt may have arisen while the kernel ran.
        if !is_indexed && matches!(runner, Runner::Worker { .. }) && self.scheduler.spent.len() < MOST_SPENT {
            self.scheduler.spent.push(task);
        } else if is_indexed
            && (runner != Runner::Waiter { observes_next: true } || self.streams[&id.stream].wanted > 0)
            && let Action::Compute(compute) = task.action
        {
            let listing = self.scheduler.indices.listing(compute, &task.accesses, |_| false);
            self.observer.observe(&Record::Touched { task: task.id, listing: &listing });
        }
        result
    }

    pub(in crate::runtime) fn finish(&mut self, task: TaskId) {
        let stream = self.stream_mut(task.stream);
        (stream.activity, stream.finished) = (Activity::Idle, task.ticket);
        if stream.is_retired {
            self.remove_retired(task.stream);
        } else if !stream.is_on_agenda && !stream.queue.is_empty() {
            self.put_on_agenda(task.stream);
        }
        self.open_gates();
        self.announce_progress();
    }
}
