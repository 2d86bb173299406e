//! Signals that leave the process, and the records of an event that processes share.

use std::process;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use super::prospect::Prospect;
use super::{Action, Marker};
use crate::base::status::*;
use crate::base::{Clock, Error, Finding, Kind, Record, Result, TaskId};
use crate::os::is_alive;
use crate::runtime::memory::Share;
use crate::runtime::{Session, State, Timeout};

/// How often a host that waits for another process looks.
const BETWEEN_LOOKS: Duration = Duration::from_micros(200);
/// The event's counter has the number of its latest record, and below that the process which queued it.
const PROCESS_BITS: u32 = 22;

#[derive(Clone)]
pub(in crate::runtime) struct PublishedRecord {
    share: Arc<Share>,
    pub id: u64,
    /// Whether the event's handle had been given out when it was queued.
    is_exported: bool,
}

impl PublishedRecord {
    /// Makes a new record the event's latest.
    pub fn announce(share: &Arc<Share>, is_exported: bool) -> PublishedRecord {
        let next = |latest: u64| ((latest >> PROCESS_BITS) + 1) << PROCESS_BITS | u64::from(process::id());
        let (Ok(latest) | Err(latest)) = share.counter().fetch_update(SeqCst, SeqCst, |latest| Some(next(latest)));
        PublishedRecord { share: share.clone(), id: next(latest), is_exported }
    }

    /// Its id is 0 if there has been none.
    pub fn latest(share: &Arc<Share>) -> PublishedRecord {
        PublishedRecord { share: share.clone(), id: share.counter().load(SeqCst), is_exported: true }
    }

    /// Records on different streams end in any order, so each has its own.
    fn entry(&self) -> &AtomicU64 {
        let log = self.share.log();
        &log[(self.id >> PROCESS_BITS) as usize % log.len()]
    }

    fn recorder(&self) -> u32 {
        self.id as u32 % (1 << PROCESS_BITS)
    }

    /// Another process reaches it or dies. This one may have queued it through a second handle.
    pub(super) fn prospect(&self) -> Prospect {
        if self.recorder() == process::id() { Prospect::None } else { Prospect::Good }
    }

    /// Fails if it never will be.
    pub fn is_reached(&self) -> Result<bool> {
        let (is_reached, recorder) = (|| self.entry().load(SeqCst) >= self.id, self.recorder());
        if !is_reached() && !is_alive(recorder) && !is_reached() {
            let message =
                format!("this wait could never end: process {recorder} died before its record of the event ran");
            return Err(Finding::new(Kind::Deadlock, message).refuse(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT));
        }
        Ok(is_reached())
    }
}

impl Marker {
    pub fn publish_as(&self, record: PublishedRecord) {
        self.published.get_or_init(|| record);
    }
}

impl State {
    /// Other processes can now learn that `task` and `after` have finished. If it `is_heard`, one of them may tell this
    /// host by its own means, as a callback may.
    pub(super) fn publish(&mut self, task: TaskId, after: &Clock, is_heard: bool) {
        let mut published = std::mem::take(&mut self.scheduler.gates.published);
        published.join(after);
        published.shed_if_grown(|id, ticket| self.has_observed(id, ticket));
        self.scheduler.gates.published = published;
        if is_heard {
            self.observer.observe(&Record::CallbackOrdered { task, after });
        }
    }

    /// For a record that has been reached, or dropped.
    #[inline]
    pub(super) fn publish_record(&mut self, marker: &Marker) {
        let Some(record) = marker.published.get() else { return };
        if let Some((task, clock)) = marker.record().zip(marker.clock.get()) {
            self.publish(task, clock, record.is_exported);
        }
        record.entry().fetch_max(record.id, SeqCst);
    }

    /// For the latest record of an event whose handle is being given out.
    pub(in crate::runtime) fn note_export_of(&mut self, marker: &Marker) {
        if let Some((task, after)) = marker.record().zip(marker.clock.get()) {
            self.observer.observe(&Record::CallbackOrdered { task, after });
        }
    }

    /// Whether it has been reached. The other process may have waited for any signal of this one before that.
    pub(in crate::runtime) fn observe_record(&mut self, record: &PublishedRecord) -> Result<bool> {
        let is_reached = record.is_reached().map_err(|error| error.with_status(ACL_ERROR_RT_EVENT_SYNC_TIMEOUT))?;
        if is_reached {
            self.observe(&self.scheduler.gates.published.clone());
        }
        Ok(is_reached)
    }
}

impl State {
    /// Where it is queued, if this process has queued it.
    fn task_of(&self, record: &PublishedRecord) -> Option<TaskId> {
        let is_same = |other: &PublishedRecord| other.id == record.id && other.share.key == record.share.key;
        let mut tasks = self.streams.values().flat_map(|stream| &stream.queue);
        let is_it = |action: &Action| matches!(action, Action::Record(it) if it.published.get().is_some_and(is_same));
        tasks.find(|task| is_it(&task.action)).map(|task| task.id)
    }
}

impl Session {
    pub(in crate::runtime) fn await_record(&mut self, record: &PublishedRecord, timeout: Timeout) -> Result<()> {
        if let Some(task) = self.task_of(record) {
            let waited = self.wait_for(task.stream, task.ticket, timeout);
            waited.map_err(|error| error.with_status(ACL_ERROR_RT_EVENT_SYNC_TIMEOUT))?;
        }
        while !self.observe_record(record)? {
            if timeout.has_expired() {
                let message = format!("another process did not reach its record of event within {timeout}");
                return Err(Error::new(ACL_ERROR_RT_EVENT_SYNC_TIMEOUT, message));
            }
            self.await_progress(Some(BETWEEN_LOOKS));
        }
        Ok(())
    }
}
