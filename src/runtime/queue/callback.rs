//! Running the callbacks that streams have reached.

use std::collections::{BTreeMap, VecDeque};

use super::{Activity, Callback};
use crate::base::{Clock, TaskId};
use crate::os::posix_thread;
use crate::runtime::{Session, State};

/// A callback that its stream has reached.
struct Due {
    callback: Callback,
    task: TaskId,
    after: Clock,
}

#[derive(Default)]
pub(super) struct Callbacks {
    due: BTreeMap<u64, VecDeque<Due>>,
    /// The threads inside a callback, with the work that the callback is ordered after.
    running: Vec<(u64, Clock)>,
}

impl Callbacks {
    pub fn is_any_running(&self) -> bool {
        !self.running.is_empty()
    }
}

impl State {
    /// What this thread knows to have finished, beyond what the host has observed.
    pub(in crate::runtime) fn caller_order(&self) -> Clock {
        let ours = self.scheduler.callbacks.running.iter().rev().find(|(thread, _)| *thread == posix_thread());
        ours.map(|(_, after)| after.clone()).unwrap_or_default()
    }
}

impl Session {
    /// Whether any was due.
    pub(in crate::runtime) fn run_due_callbacks(&mut self, thread: u64) -> bool {
        let Some(due) = self.scheduler.callbacks.due.remove(&thread) else {
            return false;
        };
        due.into_iter().for_each(|due| self.run_callback(due));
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
        self.scheduler.callbacks.due.entry(thread).or_default().push_back(due);
        self.announce_progress();
    }

    fn run_callback(&mut self, Due { callback, task, after }: Due) {
        let (thread, started) = (posix_thread(), self.now_if_timed());
        // The function may read what the stream has downloaded and refill what it has uploaded.
        self.settle_pinned(&after);
        if callback.blocks {
            self.stream_mut(task.stream).activity = Activity::Callback { thread, site: task.site };
        }
        self.scheduler.callbacks.running.push((thread, after));
        self.unlocked(callback.function);
        let running = &mut self.scheduler.callbacks.running;
        running.remove(running.iter().rposition(|(other, _)| *other == thread).expect("pushed above"));
        self.trace_run(task, started, None);
        if callback.blocks {
            self.stream_mut(task.stream).callback_ended = self.scheduler.last_ticket;
            self.finish(task);
        }
    }
}
