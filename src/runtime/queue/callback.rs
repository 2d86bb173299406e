//! Running the callbacks that streams have reached.

use std::collections::{BTreeMap, VecDeque};

use super::{Action, Activity, Callback, Task};
use crate::base::{Access, Clock, Record, TaskId, Ticket};
use crate::os::{posix_thread, thread_id, tsan};
use crate::runtime::{Session, State};

/// A callback that its stream has reached.
struct Due {
    callback: Callback,
    task: TaskId,
    after: Clock,
}

struct Running {
    thread: i32,
    posix_thread: u64,
    /// Its own task, if later work waits for it.
    blocking: Option<TaskId>,
    /// The work that the callback is ordered after.
    after: Clock,
}

#[derive(Default)]
pub(super) struct Callbacks {
    due: BTreeMap<u64, VecDeque<Box<Due>>>,
    running: Vec<Running>,
}

impl Callbacks {
    /// Those that are inside a callback.
    pub fn threads(&self) -> Vec<i32> {
        self.running.iter().map(|running| running.thread).collect()
    }

    fn of_this_thread(&self) -> Option<&Running> {
        let thread = (!self.running.is_empty()).then(posix_thread)?;
        self.running.iter().rev().find(|running| running.posix_thread == thread)
    }
}

impl State {
    /// What this thread knows to have finished, beyond what the host has observed.
    pub(in crate::runtime) fn caller_order(&self) -> Clock {
        self.scheduler.callbacks.of_this_thread().map(|running| running.after.clone()).unwrap_or_default()
    }

    /// Tells the observer of a copy or a fill that this thread is about to do.
    pub(in crate::runtime) fn announce_access(&mut self, accesses: &[Access]) {
        let (after, streams) = (self.caller_order(), &self.streams);
        let blocking = self.scheduler.callbacks.of_this_thread().and_then(|running| running.blocking);
        let last_unheld = |id| {
            let held_from = blocking.and_then(|callback| {
                let waits_for_it = |task: &Task| match &task.action {
                    _ if id == callback.stream => true,
                    Action::Wait(marker, _) => {
                        marker.clock.get().is_some_and(|it| it.covers(callback.stream, callback.ticket))
                    }
                    _ => false,
                };
                streams.get(&id)?.queue.iter().find(|task| waits_for_it(task))
            });
            held_from.map_or(Ticket::MAX, |task| task.id.ticket - 1)
        };
        self.observer.observe(&Record::HostAccess {
            site: self.site,
            accesses,
            after: &after,
            last_unheld: &last_unheld,
        });
    }
}

impl Session {
    /// Whether any was due.
    pub(in crate::runtime) fn run_due_callbacks(&mut self, thread: u64) -> bool {
        let Some(due) = self.scheduler.callbacks.due.remove(&thread) else {
            return false;
        };
        due.into_iter().for_each(|due| {
            tsan::acquire(&*due);
            self.run_callback(*due);
        });
        self.ensure_worker();
        true
    }

    /// Starts the callback that its stream has just reached.
    pub(super) fn dispatch_callback(&mut self, task: TaskId, callback: Callback) {
        let due = Due { callback, task, after: self.clock_through(task.stream, task.ticket) };
        let Some(thread) = due.callback.subscriber else {
            return self.run_callback(due);
        };
        if due.callback.blocks {
            self.stream_mut(task.stream).activity = Activity::Callback { thread, site: task.site };
        } else {
            self.finish(task);
        }
        let due = Box::new(due);
        tsan::release(&*due);
        self.scheduler.callbacks.due.entry(thread).or_default().push_back(due);
        self.announce_progress();
    }

    fn run_callback(&mut self, Due { callback, task, after }: Due) {
        let (thread, started) = (posix_thread(), self.now_if_timed());
        if callback.is_launchers_own {
            self.observe(&after);
        }
        let visit = self.memory.pinned.enter_callback(task, &after);
        if callback.blocks {
            self.stream_mut(task.stream).activity = Activity::Callback { thread, site: task.site };
        }
        let (id, context) = (thread_id(), callback.subscriber.is_none().then(|| self.streams[&task.stream].context));
        context.inspect(|&context| self.scheduler.turns.take(context, id, task.site));
        self.scheduler.callbacks.running.push(Running {
            thread: id,
            posix_thread: thread,
            blocking: callback.blocks.then_some(task),
            after,
        });
        // The card's one thread for host functions orders each after the one before.
        context.inspect(|_| tsan::acquire(&self.scheduler.turns));
        self.run_visit(&visit, &*callback.function);
        context.inspect(|_| tsan::release(&self.scheduler.turns));
        let running = &mut self.scheduler.callbacks.running;
        running.remove(running.iter().rposition(|running| running.thread == id).expect("pushed above"));
        context.inspect(|&context| self.scheduler.turns.release(context, id));
        self.trace_run(task, started, None);
        if callback.blocks {
            tsan::release(&*self.streams[&task.stream]);
            self.finish(task);
        }
    }
}
