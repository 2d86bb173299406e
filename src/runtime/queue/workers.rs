//! The threads that move streams on while the host is not waiting. All streams share them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::JoinHandle;
use std::time::Duration;

use super::run::Runner;
use super::{Action, Front, Stream};
use crate::base::status::ACL_ERROR_RT_RESOURCE_ALLOC_FAIL;
use crate::base::{Error, Result, StreamId, Ticket};
use crate::os;
use crate::runtime::{NO_SITE, Session};

/// While launches keep coming a worker naps and looks again, so that a launch need not wake it.
const NAP: Duration = Duration::from_millis(1);
const NAPS_BEFORE_SLEEP: u32 = 20;
/// Tasks of one stream that a worker runs before it gives another stream a turn.
const TURN: usize = 64;
const EARLY_TASKS: Ticket = 32;
/// The host counts as busy until a worker has run this many tasks without a new one being queued.
const TASKS_UNTIL_QUIET: usize = 8;
/// A kernel that touches more than this is likely to outlast the host's burst of launches.
const BRIEF_TASK_BYTES: usize = 4 << 20;
/// Host functions run on these threads and expect an ordinary stack.
const STACK_BYTES: usize = 8 << 20;

#[derive(Default)]
pub(super) struct Workers {
    threads: Vec<JoinHandle<()>>,
    /// Those that will look at the queues soon without being woken.
    watching: usize,
    sleeping: usize,
    /// Sleepers that have been told to wake and count as watching already.
    wakeups: usize,
    in_host_function: usize,
    is_exiting: bool,
}

/// How a worker's time on one stream ends.
#[derive(PartialEq)]
enum Shift {
    Over,
    /// A waiter takes over, which spares waking it after every task.
    Relieved,
}

impl Session {
    /// Sees to it that queued work gets looked at. Whoever queues or unblocks work calls this.
    pub(in crate::runtime) fn ensure_worker(&mut self) {
        if self.scheduler.queued > 0 && self.scheduler.workers.watching == 0 && self.has_work_for_workers() {
            // Without a worker the work still runs, at the next synchronisation.
            let _ = self.add_watcher();
        }
    }

    /// Starting a worker takes as long as many small launches, so a process runs its first few itself.
    pub(super) fn run_early_launch(&mut self, id: StreamId) {
        let is_early = self.scheduler.last_ticket <= EARLY_TASKS && self.scheduler.workers.threads.is_empty();
        let is_launch = |stream: &Stream| matches!(stream.queue.front().map(|it| &it.action), Some(Action::Compute(_)));
        if is_early && self.front(id) == Front::Ready && is_launch(&self.streams[&id]) && self.has_small_front(id) {
            self.run_front(id, Runner::Waiter { observes_next: false });
        }
    }

    pub(in crate::runtime) fn wake_worker_if_needed(&mut self) {
        if self.runnable_stream().is_some() {
            let _ = self.hurry_worker();
        }
    }

    /// For a waiter that needs a worker now.
    pub(super) fn hurry_worker(&mut self) -> Result<()> {
        if self.scheduler.workers.watching == 0 {
            return self.add_watcher();
        }
        self.runtime.work.ring();
        Ok(())
    }

    fn add_watcher(&mut self) -> Result<()> {
        let (runtime, most) = (self.runtime, self.config.tuning.threads.max(2));
        let workers = &mut self.scheduler.workers;
        if workers.sleeping > 0 {
            workers.sleeping -= 1;
            workers.wakeups += 1;
            workers.watching += 1;
            runtime.work.ring();
        } else if workers.threads.len() < most + workers.in_host_function {
            // A host function may block for as long as it likes, so its thread does not count against the limit.
            let builder = std::thread::Builder::new().name("aclsim-stream".into());
            let work = move || drop(catch_unwind(AssertUnwindSafe(|| runtime.lock(NO_SITE).work())));
            let thread = os::spawn(builder.stack_size(STACK_BYTES), work);
            workers.threads.push(thread.map_err(|error| {
                Error::new(
                    ACL_ERROR_RT_RESOURCE_ALLOC_FAIL,
                    format!("no thread could be started for the stream: {error}"),
                )
            })?);
            workers.watching += 1;
        }
        Ok(())
    }

    fn work(&mut self) {
        let (mut naps_left, mut seen) = (0, 0);
        while !self.scheduler.workers.is_exiting {
            if let Some(id) = self.runnable_stream() {
                if self.serve(id) == Shift::Relieved {
                    self.sleep(Some(NAP));
                }
                continue;
            }
            if std::mem::replace(&mut seen, self.scheduler.last_ticket) != seen
                || self.scheduler.turns.is_anyone_waiting()
                || !self.scheduler.gates.is_empty()
            {
                naps_left = NAPS_BEFORE_SLEEP;
            }
            if naps_left > 0 && self.scheduler.workers.watching == 1 {
                naps_left -= 1;
                self.sleep(Some(NAP));
                self.waive_overdue_turns();
                self.open_gates();
                self.finish_pinned_work();
            } else {
                self.sleep_until_needed();
            }
        }
    }

    /// The stream is the first of the agenda, and goes to its end.
    fn serve(&mut self, id: StreamId) -> Shift {
        let (mut shift, mut seen, mut quiet_tasks) = (Shift::Over, self.scheduler.last_ticket, 0);
        self.scheduler.workers.watching -= 1;
        self.scheduler.agenda.rotate_left(1);
        for _ in 0..TURN {
            let front = self.front(id);
            if !front.is_for_workers() {
                break;
            }
            let is_host_function = usize::from(front != Front::Ready);
            self.scheduler.workers.in_host_function += is_host_function;
            let others_wait = self.scheduler.queued > self.streams[&id].queue.len();
            if others_wait && self.scheduler.workers.watching == 0 {
                let _ = self.add_watcher();
            }
            let is_quiet = std::mem::replace(&mut seen, self.scheduler.last_ticket) == seen;
            quiet_tasks = if is_quiet { quiet_tasks + 1 } else { 0 };
            let is_host_busy = quiet_tasks < TASKS_UNTIL_QUIET && self.scheduler.sleeping_waiters == 0;
            let spares_a_core = is_host_busy && self.bytes_of_front(id) <= BRIEF_TASK_BYTES;
            self.stream_mut(id).has_relief = false;
            self.run_front(id, Runner::Worker { spares_a_core });
            self.scheduler.workers.in_host_function -= is_host_function;
            let is_relieved = |stream: &Stream| stream.has_relief && stream.queue.len() == self.scheduler.queued;
            if self.streams.get(&id).map(|stream| &**stream).is_some_and(is_relieved) {
                shift = Shift::Relieved;
                break;
            }
        }
        self.scheduler.workers.watching += 1;
        shift
    }

    fn sleep(&mut self, limit: Option<Duration>) {
        let (bell, heard) = (&self.runtime.work, self.runtime.work.rings());
        self.unlocked(|| bell.sleep(heard, limit));
    }

    fn sleep_until_needed(&mut self) {
        self.scheduler.workers.watching -= 1;
        self.scheduler.workers.sleeping += 1;
        while self.scheduler.workers.wakeups == 0 && !self.scheduler.workers.is_exiting {
            self.sleep(None);
        }
        self.scheduler.workers.wakeups = self.scheduler.workers.wakeups.saturating_sub(1);
    }

    /// At exit: ends the workers if all are idle, so that leak checkers find no thread. It never waits for work.
    pub fn dismiss_idle_workers(&mut self) {
        let workers = &mut self.scheduler.workers;
        if workers.watching + workers.sleeping < workers.threads.len() {
            return;
        }
        workers.is_exiting = true;
        let threads = std::mem::take(&mut workers.threads);
        self.runtime.work.ring();
        self.unlocked(|| threads.into_iter().for_each(|thread| drop(thread.join())));
        // Destructors that run later may still queue work.
        self.scheduler.workers = Workers::default();
    }
}
