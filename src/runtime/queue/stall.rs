//! Waits that only the program can end, and whether it still can.

use std::time::{Duration, Instant};

use super::Front;
use super::gates::awaited_by;
use super::prospect::Prospect;
use super::threads::{self, Sleepers};
use crate::base::status::ACL_ERROR_RT_STREAM_SYNC_TIMEOUT;
use crate::base::{Error, Finding, Kind, Result, Role, StreamId};
use crate::os::thread_id;
use crate::runtime::Session;

/// How often such a wait looks at the other threads.
pub(super) const STALL_CHECK: Duration = Duration::from_millis(20);
/// After this long, a wait that only something outside the process can end says so, and goes on.
const SILENCE: Duration = Duration::from_secs(5);

/// What one wait has seen so far.
#[derive(Default)]
pub(super) struct Stall {
    /// The runtime's progress and the threads at the last look, if all were asleep.
    last_look: Option<(u64, Sleepers)>,
    unchanged_since: Option<Instant>,
    has_warned: bool,
}

impl Session {
    /// Waits a moment, and fails once two looks in a row have found every other thread asleep for good.
    pub(super) fn await_program(&mut self, stall: &mut Stall, id: StreamId, front: Front) -> Result<()> {
        let (look, prospect) = (self.look_at_threads(), self.try_gates());
        let look = look.filter(|_| prospect != Prospect::Good && !self.collectives.awaits_other_processes());
        let is_unchanged = look.is_some() && look == stall.last_look;
        let may_be_woken = prospect == Prospect::Faint || look.as_ref().is_some_and(|(_, all)| all.may_be_woken);
        stall.last_look = look;
        if !is_unchanged {
            stall.unchanged_since = None;
        } else if !may_be_woken {
            self.announce_progress();
            let mut error = deadlock(id, front);
            if let Some(limit) = self.options.event_wait_limit.filter(|limit| !limit.is_zero()) {
                error.message += &format!("; a card would give up a wait for an event after {} s", limit.as_secs());
            }
            return Err(error);
        } else if stall.unchanged_since.get_or_insert_with(Instant::now).elapsed() > SILENCE && !stall.has_warned {
            stall.has_warned = true;
            let verdict = "this call returns only if another process or a signal wakes a thread";
            let site = self.site;
            self.report(site, &stuck(verdict, id, front).into_warning());
        }
        Ok(())
    }

    /// Waits a moment, and says whether two looks in a row have found every other thread asleep for good.
    pub(super) fn is_stuck(&mut self, stall: &mut Stall) -> bool {
        let (look, prospect) = (self.look_at_threads(), self.try_gates());
        let is_hopeless = !matches!(prospect, Prospect::Good | Prospect::Faint);
        let look = look.filter(|(_, sleepers)| is_hopeless && !sleepers.may_be_woken);
        let is_unchanged = look.is_some() && look == stall.last_look;
        stall.last_look = look;
        is_unchanged
    }

    fn try_gates(&mut self) -> Prospect {
        if self.open_gates() { Prospect::Good } else { self.prospect_of_gates() }
    }

    fn look_at_threads(&mut self) -> Option<(u64, Sleepers)> {
        let (progress, us) = (self.scheduler.progress, thread_id());
        self.scheduler.stalled_threads.push(us);
        self.await_progress(Some(STALL_CHECK));
        let mut sleepers = None;
        if self.scheduler.progress == progress && self.scheduler.claims.is_empty() && !self.has_work_for_workers() {
            let (stalled, in_callbacks) = (self.scheduler.stalled_threads.clone(), self.scheduler.callbacks.threads());
            sleepers = self.unlocked(|| threads::sleepers(&stalled, &in_callbacks));
        }
        self.scheduler.stalled_threads.retain(|&thread| thread != us);
        sleepers.filter(|_| self.scheduler.progress == progress).map(|sleepers| (progress, sleepers))
    }
}

pub(super) fn deadlock(id: StreamId, front: Front) -> Error {
    stuck("this call could never return", id, front).refuse(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT)
}

fn stuck(verdict: &str, id: StreamId, front: Front) -> Finding {
    let finding = |reason: &str| Finding::new(Kind::Deadlock, format!("{verdict}: stream {id} {reason}"));
    match front {
        Front::Waiting { site, record: Some(record) } => {
            finding(&format!("waits for an event whose record on stream {} stands behind a wait for it", record.stream))
                .with(Role::Wait, site)
                .with(Role::Launch, record.site)
        }
        Front::Waiting { site, .. } => {
            finding(&format!("waits for {}, and no other thread can run", awaited_by(site))).with(Role::Wait, site)
        }
        Front::Callback { site, .. } => {
            finding("is held by a callback whose thread is itself waiting").with(Role::Launch, site)
        }
        _ => unreachable!("only waits and callbacks depend on the program"),
    }
}
