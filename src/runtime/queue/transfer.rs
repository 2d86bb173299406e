//! Running a queued copy or fill.

use crate::base::{Access, Result, TaskId};
use crate::runtime::Session;
use crate::runtime::memory::{Pool, Transfer};

impl Session {
    pub(super) fn run_transfer(&mut self, task: TaskId, accesses: &[Access], transfer: Transfer) -> Result<()> {
        if transfer.to.pool() == Some(Pool::Pinned) {
            let bytes = self.run_claimed(accesses, || transfer.download())?;
            let last_lookout = self.streams[&task.stream].last_lookout;
            self.memory.pinned.stage(task, transfer.to, bytes, last_lookout);
            return Ok(());
        }
        let follows_callback = self.streams[&task.stream].callback_ended >= task.ticket;
        let unpublished = self.memory.pinned.start_upload(task, &transfer, follows_callback);
        self.run_claimed(accesses, || transfer.upload(&unpublished))
    }
}
