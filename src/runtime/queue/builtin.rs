//! The tasks that the card does without a kernel, other than copies: signals, reductions and random numbers.

use std::sync::Arc;

use super::latch::SharedLatch;
use super::{Action, Task};
use crate::base::{Accesses, Bytes, Result, StreamId, TaskId};
use crate::os::tsan;
use crate::runtime::memory::Region;
use crate::runtime::{Session, State};

/// It gets the bytes of the regions.
pub(in crate::runtime) type Job = Arc<dyn Fn(&[Bytes]) -> Result<()> + Send + Sync>;

#[derive(Clone)]
pub(in crate::runtime) enum Effect {
    Raise(SharedLatch),
    /// Into the one region.
    Store(u64),
    Run(Job),
}

pub(in crate::runtime) struct Builtin {
    pub regions: Vec<Region>,
    /// All that it may touch, with one for each region first. The task's own accesses are those that can race.
    pub claimed: Accesses,
    pub effect: Effect,
}

impl Builtin {
    pub(super) fn mark_written(&self) {
        let written = self.regions.iter().zip(&self.claimed).filter(|(_, access)| access.writes);
        written.for_each(|(region, access)| region.mark_written(&access.bytes));
    }
}

impl State {
    /// For the task that is about to be queued. Says whether it is a signal.
    pub(super) fn expect_builtin(&mut self, stream: StreamId, builtin: &Builtin) -> bool {
        let is_signal = !matches!(builtin.effect, Effect::Run(_));
        if is_signal {
            tsan::release(&self.scheduler.gates);
            self.expect_signal(stream);
        }
        is_signal
    }
}

impl Session {
    pub(in crate::runtime) fn enqueue_builtin(
        &mut self,
        stream: StreamId,
        accesses: Accesses,
        builtin: Builtin,
    ) -> Result<()> {
        let is_signal = !self.graphs.diverts(stream) && self.expect_builtin(stream, &builtin);
        self.enqueue_task(stream, Task::new(accesses, Action::Builtin(Box::new(builtin))))?;
        if is_signal {
            self.follow_signals();
        }
        Ok(())
    }

    /// A stream that has stopped still gives its signals, as it reaches its records.
    pub(super) fn run_builtin(
        &mut self,
        task: TaskId,
        builtin: Builtin,
        is_late: bool,
        is_stopped: bool,
    ) -> Result<()> {
        if is_late {
            builtin.mark_written();
        }
        let Builtin { regions, claimed, effect } = builtin;
        if !matches!(effect, Effect::Run(_)) {
            tsan::acquire(&*self.streams[&task.stream]);
            tsan::release(&self.scheduler.gates);
        }
        let clock = self.clock_through(task.stream, task.ticket);
        match effect {
            Effect::Raise(latch) => latch.raise(self, task, clock),
            Effect::Store(value) => self.write_word(task, clock, &regions[0], &claimed, value),
            Effect::Run(_) if is_stopped => {}
            Effect::Run(job) => {
                return self.run_claimed(&claimed, || job(&regions.iter().map(Region::bytes).collect::<Vec<_>>()));
            }
        }
        Ok(())
    }
}
