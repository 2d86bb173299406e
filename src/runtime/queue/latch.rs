//! A notify: one bit, which a record sets and a wait clears.
//!
//! On the card, a record that finds the bit set is lost. Where only timing decides that, the record is kept here, and
//! the wait that needs it gets a warning.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};

use super::prospect::Prospect;
use crate::base::{Clock, Finding, Kind, Role, TaskId, lock};
use crate::runtime::memory::Share;
use crate::runtime::{Handle, State};

/// No queue of a card holds that many, so more would be lost for certain.
const MOST_RECORDS: usize = 4096;

struct Raised {
    task: TaskId,
    clock: Clock,
    /// Whether nothing orders it after the wait for the record before.
    may_be_lost: bool,
}

#[derive(Default)]
struct Latch {
    handle: Handle,
    /// Those that have run and that no wait has taken. Once it is shared, the share counts them instead.
    records: VecDeque<Raised>,
    last_wait: Option<TaskId>,
    share: Option<Arc<Share>>,
}

/// Queued records and waits keep it after the notify is destroyed.
#[derive(Clone, Default)]
pub(in crate::runtime) struct SharedLatch(Arc<Mutex<Latch>>);

fn lost_record() -> Finding {
    let message = "this wait needs a record that nothing orders after the wait before; a notify holds one record, so \
                   on the card the two may count as one and leave this stream waiting";
    Finding::new(Kind::Deadlock, message).into_warning()
}

impl SharedLatch {
    pub fn handle(&self) -> Handle {
        lock(&self.0).handle
    }

    pub fn set_handle(&self, handle: Handle) {
        lock(&self.0).handle = handle;
    }

    pub fn share(&self) -> Option<Arc<Share>> {
        lock(&self.0).share.clone()
    }

    pub fn share_through(&self, share: Share, state: &mut State) {
        let latch = &mut *lock(&self.0);
        share.counter().fetch_add(latch.records.len().min(1) as u64, SeqCst);
        latch.records.drain(..).for_each(|record| state.publish(record.task, &record.clock, true));
        latch.share = Some(Arc::new(share));
    }

    pub fn reset(&self) {
        let latch = &mut *lock(&self.0);
        latch.records.clear();
        latch.share.iter().for_each(|share| share.counter().store(0, SeqCst));
    }

    /// The record `task` is running, and comes after `clock`.
    pub(super) fn raise(&self, state: &mut State, task: TaskId, clock: Clock) {
        let Latch { records, last_wait, share, .. } = &mut *lock(&self.0);
        if let Some(share) = share {
            state.publish(task, &clock, true);
            share.counter().fetch_add(1, SeqCst);
        } else if records.len() < MOST_RECORDS {
            let follows =
                |wait: TaskId| clock.covers(wait.stream, wait.ticket) || state.has_observed(wait.stream, wait.ticket);
            let may_be_lost = !records.is_empty() || !last_wait.is_none_or(follows);
            records.push_back(Raised { task, clock, may_be_lost });
        }
    }

    /// For a wait at the front of its stream: what it comes after, if there is a record.
    pub(super) fn take_record(&self, state: &mut State, wait: TaskId) -> Option<Clock> {
        let Latch { records, last_wait, share, .. } = &mut *lock(&self.0);
        if let Some(share) = share {
            let count = share.counter().fetch_update(SeqCst, SeqCst, |count| count.checked_sub(1)).ok()?;
            if count > 1 {
                let message = "notify was recorded twice before this wait; it holds one record, so the card loses one";
                state.report(wait.site, &Finding::new(Kind::Deadlock, message).into_warning());
            }
            return Some(state.scheduler.gates.published.clone());
        }
        let Raised { task, clock, may_be_lost } = records.pop_front()?;
        // Those that are sure to have run before this wait are one with the first.
        records.retain(|other| state.comes_after(wait.stream, other.task.stream, other.task.ticket) != Some(true));
        *last_wait = Some(wait);
        if may_be_lost {
            state.report(wait.site, &lost_record().with(Role::Launch, task.site));
        }
        Some(clock)
    }

    pub(super) fn prospect(&self) -> Prospect {
        self.share().map_or(Prospect::None, |share| Prospect::of(&share))
    }
}
