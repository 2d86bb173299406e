//! What a graph keeps of a built-in task or a gate, and how that is queued again.

use std::time::Duration;

use super::builtin::{Builtin, Effect};
use super::condition::Condition;
use super::latch::SharedLatch;
use super::words::{Watch, WordTest};
use super::{Action, Task};
use crate::base::{Access, Accesses, Finding, StreamId};
use crate::runtime::memory::{Detached, Region};
use crate::runtime::{Handle, State};

pub(in crate::runtime) struct Kept {
    pub memory: Vec<Detached>,
    /// One for each of those, as in `claimed`.
    accesses: Vec<Access>,
    deed: Deed,
}

enum Deed {
    Do { effect: Effect, claimed: Vec<Access> },
    AwaitNotify(SharedLatch, Option<Duration>),
    AwaitValue(WordTest, u64),
}

impl Kept {
    fn new(regions: &[Region], accesses: &[Access], deed: Deed) -> Kept {
        let memory = regions.iter().zip(accesses).map(|(region, access)| region.detach(access.name)).collect();
        Kept { memory, accesses: accesses[..regions.len()].to_vec(), deed }
    }

    pub fn of_builtin(Builtin { regions, claimed, effect }: Builtin, accesses: &[Access]) -> Kept {
        Kept::new(&regions, accesses, Deed::Do { effect, claimed: claimed[..regions.len()].to_vec() })
    }

    /// `None` for a wait for an event.
    pub(super) fn of_gate(condition: Condition, limit: Option<Duration>) -> Option<Kept> {
        match condition {
            Condition::Notify(latch) => Some(Kept::new(&[], &[], Deed::AwaitNotify(latch, limit))),
            Condition::Value(watch) => {
                let Watch { region, accesses, test, value } = *watch;
                Some(Kept::new(&[region], &accesses, Deed::AwaitValue(test, value)))
            }
            Condition::Event | Condition::Record(_) => None,
        }
    }

    pub fn is_gate(&self) -> bool {
        !matches!(self.deed, Deed::Do { .. })
    }

    pub fn notify(&self) -> Option<Handle> {
        match &self.deed {
            Deed::Do { effect: Effect::Raise(latch), .. } | Deed::AwaitNotify(latch, _) => Some(latch.handle()),
            _ => None,
        }
    }
}

impl State {
    /// The task must be the next to be queued, and on that stream. It fails if its memory is gone.
    pub(in crate::runtime) fn revive(&mut self, kept: &Kept, stream: StreamId) -> Result<Box<Task>, Finding> {
        let mut regions = kept.memory.iter().map(|it| self.memory.attach(it)).collect::<Result<Vec<_>, _>>()?;
        let mut with_twins = |originals: &[Access]| {
            let mut accesses = Accesses::from(originals);
            let overlap = self.add_twins(&mut accesses, &regions, |_, _| true, false);
            (accesses, overlap)
        };
        let (accesses, overlap) = with_twins(&kept.accesses);
        let action = match &kept.deed {
            Deed::Do { effect, claimed } => {
                let builtin = Builtin { claimed: with_twins(claimed).0, regions, effect: effect.clone() };
                self.expect_builtin(stream, &builtin);
                Action::Builtin(Box::new(builtin))
            }
            Deed::AwaitNotify(latch, limit) => self.expect_gate(stream, Condition::Notify(latch.clone()), *limit),
            &Deed::AwaitValue(test, value) => {
                let watch = Watch { region: regions.remove(0), accesses: accesses.clone(), test, value };
                self.expect_gate(stream, Condition::Value(watch.into()), None)
            }
        };
        overlap.iter().for_each(|overlap| self.report(self.site, overlap));
        Ok(Task::new(accesses, action))
    }
}
