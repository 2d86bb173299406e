//! Running a queued copy or fill, and the work on pinned memory that calls leave to be done without the lock.

use std::sync::Arc;

use crate::base::{Access, Result, TaskId};
use crate::runtime::Session;
use crate::runtime::memory::{Transfer, Visit};

impl Session {
    pub(super) fn run_transfer(&mut self, task: TaskId, accesses: &[Access], transfer: Transfer) -> Result<()> {
        if let Some((_, source)) = transfer.pinned_source() {
            self.memory.pinned.start_upload(task.stream, source);
        }
        let has_staged = self.run_claimed(accesses, || transfer.run_on(task.stream));
        if let Some(target) = transfer.pinned_target().filter(|_| has_staged == Ok(true)) {
            self.memory.pinned.add_download(task, target);
        }
        if self.streams[&task.stream].is_retired {
            self.memory.pinned.forget(task.stream);
        }
        self.finish_pinned_work();
        has_staged.map(drop)
    }

    /// Runs a callback without the lock, straight after the looks at pinned memory that must come before it.
    pub(super) fn run_visit(&mut self, visit: &Arc<Visit>, callback: impl FnOnce()) {
        self.finish_pinned_work_and(|| visit.run(callback));
        self.memory.pinned.leave_callback(visit);
    }

    /// Hashes and publishes what this thread has left for later. Every call ends with this.
    pub fn finish_pinned_work(&mut self) {
        if self.memory.pinned.debts.has_ours() {
            self.finish_pinned_work_and(|| ());
        }
    }

    fn finish_pinned_work_and(&mut self, then: impl FnOnce()) {
        let errand = self.memory.pinned.debts.ours();
        let (findings, ()) = self.unlocked(|| (errand.run(), then()));
        self.memory.pinned.debts.clear_ours();
        findings.iter().for_each(|(site, finding)| self.report(*site, finding));
    }
}
