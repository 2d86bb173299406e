//! The tasks that the card does without a kernel, other than copies: signals, reductions and random numbers.

use super::latch::SharedLatch;
use super::{Action, Task};
use crate::base::{Accesses, Bytes, Result, StreamId, TaskId};
use crate::os::tsan;
use crate::runtime::Session;
use crate::runtime::memory::Region;

/// It gets the bytes of the regions.
pub(in crate::runtime) type Job = Box<dyn FnOnce(&[Bytes]) -> Result<()> + Send>;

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

impl Session {
    pub(in crate::runtime) fn enqueue_builtin(&mut self, stream: StreamId, accesses: Accesses, builtin: Builtin) {
        let (ticket, is_signal) = (self.scheduler.last_ticket + 1, !matches!(builtin.effect, Effect::Run(_)));
        if is_signal {
            tsan::release(&self.scheduler.gates);
        }
        self.enqueue_task(stream, Task::new(accesses, Action::Builtin(Box::new(builtin))));
        if is_signal {
            self.run_at_once(stream, ticket);
        }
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
