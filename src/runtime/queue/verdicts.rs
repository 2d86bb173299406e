//! Tasks whose run decides a finding. They are run at once, so that the finding comes from the call that causes it.

use std::time::{Duration, Instant};

use super::{Action, Front, Task};
use crate::base::{IntervalMap, Record, StreamId, Ticket};
use crate::os::posix_thread;
use crate::runtime::{Session, State};

/// How long the end of the process waits for callbacks, and for another thread's kernel, that stand before such tasks.
const PATIENCE_WITH_CALLBACKS: Duration = Duration::from_secs(1);
const PATIENCE_WITH_KERNELS: Duration = Duration::from_secs(10);

impl Session {
    /// Whoever tells the observer of an access calls this afterwards.
    pub(in crate::runtime) fn run_wanted_tasks(&mut self) {
        self.note_wanted_tasks().into_iter().for_each(|(id, ticket)| self.run_through(id, ticket));
    }

    /// At exit, for those that callbacks and events have held back.
    pub fn conclude_wanted_tasks(&mut self) {
        let wanted: Vec<(StreamId, Ticket)> = self.streams.iter().map(|(&id, stream)| (id, stream.wanted)).collect();
        let start = Instant::now();
        for &goal in &wanted {
            while let Some((_, front)) = self.work_towards(goal, false, |_, _| true) {
                let patience = match front {
                    Front::Busy => PATIENCE_WITH_KERNELS,
                    Front::Callback { thread, .. } if thread != posix_thread() => PATIENCE_WITH_CALLBACKS,
                    Front::HostFunction { .. } if self.hurry_worker().is_ok() => PATIENCE_WITH_CALLBACKS,
                    _ => break,
                };
                let Some(remaining) = patience.checked_sub(start.elapsed()) else { break };
                self.await_progress(Some(remaining));
            }
        }
        for (id, _) in wanted.into_iter().filter(|&(_, ticket)| ticket > 0) {
            let Some(stream) = self.streams.get_mut(&id) else { continue };
            let tasks = std::mem::take(&mut stream.queue);
            self.list_unrun(tasks.iter());
            self.stream_mut(id).queue = tasks;
        }
    }
}

impl State {
    pub(super) fn note_wanted_tasks(&mut self) -> Vec<(StreamId, Ticket)> {
        let mut wanted = self.observer.take_wanted();
        wanted.append(&mut self.scheduler.wanted);
        for &(id, ticket) in &wanted {
            self.streams.get_mut(&id).into_iter().for_each(|stream| stream.wanted = stream.wanted.max(ticket));
        }
        wanted
    }

    /// For tasks out of their queue that will not run: their indices are known unless something has yet to write them.
    pub(super) fn list_unrun<'a>(&mut self, tasks: impl Iterator<Item = &'a Box<Task>> + Clone) {
        if !tasks.clone().any(|task| task.is_indexed()) {
            return;
        }
        let mut to_be_written = IntervalMap::default();
        let mut add = |task: &Task| {
            let writes = task.accesses.iter().filter(|access| access.writes);
            writes.for_each(|access| to_be_written.values_mut(access.bytes.extent().into()).push(()));
        };
        self.streams.values().flat_map(|stream| &stream.queue).for_each(|task| add(task));
        tasks.clone().for_each(|task| add(task));
        for task in tasks.filter(|task| task.is_indexed()) {
            let Action::Compute(compute) = &task.action else { continue };
            let claims = &self.scheduler.claims;
            let listing = self.scheduler.indices.listing(compute.clone(), &task.accesses, |extent| {
                claims.bar_extent(extent.clone(), false) || to_be_written.overlapping(extent).next().is_some()
            });
            self.observer.observe(&Record::Touched { task: task.id, listing: &listing });
        }
    }
}
