//! The host functions of one context run one at a time, since the card has one thread for them.
//!
//! So one that waits for another hangs there. Here the other runs after a while, with a warning.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use super::threads::is_asleep;
use crate::base::{Finding, Kind, Role, Site, StreamId};
use crate::runtime::{Handle, State};

/// How long others wait for a host function that is in a wait without a time limit, and for any.
const PATIENCE_IF_ASLEEP: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(10);
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Turn {
    /// The thread and the launch of each that is running. There are several only once the rule is waived.
    running: Vec<(i32, Site)>,
    is_waived: bool,
    waiting: VecDeque<StreamId>,
    /// Since when the running one has kept others waiting, and for how long it had at the last look.
    delay: Option<(Instant, Duration)>,
}

impl Turn {
    fn is_taken(&self) -> bool {
        !self.running.is_empty() && !self.is_waived
    }

    fn is_overdue(&mut self) -> bool {
        let (since, at_last_look) = self.delay.get_or_insert_with(|| (Instant::now(), Duration::ZERO));
        let delay = since.elapsed();
        if delay < PATIENCE_IF_ASLEEP.max(*at_last_look + BETWEEN_LOOKS) {
            return false;
        }
        *at_last_look = delay;
        delay > PATIENCE || self.running.iter().any(|&(thread, _)| is_asleep(thread))
    }
}

/// By context.
#[derive(Default)]
pub(super) struct Turns(BTreeMap<Handle, Turn>);

impl Turns {
    pub fn is_taken(&self, context: Handle) -> bool {
        self.0.get(&context).is_some_and(Turn::is_taken)
    }

    pub fn take(&mut self, context: Handle, thread: i32, launch: Site) {
        self.0.entry(context).or_default().running.push((thread, launch));
    }

    pub fn release(&mut self, context: Handle, thread: i32) {
        let turn = self.0.entry(context).or_default();
        turn.running.retain(|&(other, _)| other != thread);
        turn.delay = None;
    }

    pub fn queue_up(&mut self, context: Handle, stream: StreamId) {
        self.0.entry(context).or_default().waiting.push_back(stream);
    }

    pub fn is_anyone_waiting(&self) -> bool {
        self.0.values().any(|turn| !turn.waiting.is_empty())
    }

    /// A stream that need wait no longer.
    pub fn call_next(&mut self) -> Option<StreamId> {
        self.0.retain(|_, turn| !turn.running.is_empty() || !turn.waiting.is_empty());
        self.0.values_mut().filter(|turn| !turn.is_taken()).find_map(|turn| turn.waiting.pop_front())
    }
}

impl State {
    pub(super) fn waive_overdue_turns(&mut self) {
        let mut warnings = Vec::new();
        for turn in self.scheduler.turns.0.values_mut().filter(|turn| turn.is_taken() && !turn.waiting.is_empty()) {
            if !turn.is_overdue() {
                continue;
            }
            turn.is_waived = true;
            let kept = turn.waiting.iter().find_map(|id| self.streams.get(id)?.queue.front());
            warnings.extend(kept.map(|task| (task.id.site, turn.running[0].1)));
        }
        for (site, holder) in warnings {
            let message = "this host function is due while another of its context does not return; the card runs them \
                           on one thread, and hangs if that one waits for this one";
            self.report(site, &Finding::new(Kind::Deadlock, message).with(Role::Launch, holder).into_warning());
        }
    }
}
