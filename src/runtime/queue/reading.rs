//! The task that reads numbers from device memory for a branch of a graph.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use super::{Action, Task};
use crate::base::{Access, Accesses, Finding, Result, StreamId};
use crate::runtime::memory::{Detached, Region};
use crate::runtime::{Session, State};

/// The numbers, once the task has run; `None` in a context that has stopped.
pub type Reading = Arc<OnceLock<Option<Vec<i64>>>>;

impl State {
    /// Each operand has 4 or 8 bytes. It fails if the memory of one is gone.
    pub(in crate::runtime) fn submit_reading(
        &mut self,
        id: StreamId,
        operands: &[Detached],
    ) -> Result<Reading, Finding> {
        let regions = operands.iter().map(|operand| self.memory.attach(operand)).collect::<Result<Vec<_>, _>>()?;
        let (mut accesses, reading) =
            (operands.iter().map(Detached::read_access).collect::<Accesses>(), Reading::default());
        // Reads cannot overlap each other to any harm.
        self.add_twins(&mut accesses, &regions, |_, _| true, false);
        self.submit(id, Task::new(accesses, Action::Read(regions, reading.clone())));
        Ok(reading)
    }
}

fn number_in(region: &Region) -> i64 {
    let bytes: Vec<_> = region.bytes().iter().map(|byte| byte.load(Relaxed)).collect();
    match bytes[..].try_into() {
        Ok(narrow) => i32::from_ne_bytes(narrow).into(),
        Err(_) => i64::from_ne_bytes(bytes[..].try_into().expect("a number has 4 or 8 bytes")),
    }
}

impl Session {
    pub(super) fn run_reading(&mut self, accesses: &[Access], regions: &[Region], reading: &Reading, is_stopped: bool) {
        let numbers = self.run_claimed(accesses, || Ok(regions.iter().map(number_in).collect()));
        reading.get_or_init(|| numbers.ok().filter(|_| !is_stopped));
        self.resume_replays();
        self.finish_pinned_work();
    }
}
