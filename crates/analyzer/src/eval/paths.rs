//! How a run forks at a branch and joins again, and how a path that fails becomes a requirement.

use std::rc::Rc;

use super::Machine;
use super::knowledge::Known;
use super::outcome::{Gap, Requirement};
use super::refusal::is_internal;
use super::state::State;
use crate::cpp::source::Site;
use crate::symbolic::{Op, Term, and, ite, not, null, operands, unknown};

#[derive(Clone, Copy, PartialEq)]
pub enum Jump {
    Return,
    Break,
    Continue,
}

/// A path that has left its block and waits to be joined with the others.
pub struct Exit {
    pub jump: Jump,
    pub state: State,
    pub value: Term,
}

/// The point that several paths start from.
pub struct Fork {
    pub path: Vec<Term>,
    pub known: Known,
    /// How many exits were waiting.
    pub exits: usize,
}

impl Fork {
    /// What singles a path out since the fork, given that nothing in `excluded` holds.
    pub fn condition(&self, state: &State, excluded: &[Term]) -> Term {
        let implied = |part: &Term| {
            excluded.iter().any(|other| operands(&Op::And, &not(other)).contains(part) && !part.is_opaque())
        };
        let since = state.path.get(self.path.len()..).unwrap_or_default();
        and(since.iter().flat_map(|part| operands(&Op::And, part)).filter(|part| !implied(part)).cloned().collect())
    }
}

/// A device passes a check such as "there is at least one core", whatever the call.
fn concerns_only_the_platform(condition: &Term) -> bool {
    condition.find(&|part| part.args().is_empty() && !part.is_constant() && !part.is_platform()).is_none()
}

impl Machine<'_> {
    pub(super) fn fork(&self) -> Fork {
        Fork { path: self.state.path.clone(), known: self.state.known.clone(), exits: self.exits.len() }
    }

    fn enter(&mut self, condition: &Term) {
        if condition.as_bool().is_none() {
            self.state.path.push(condition.clone());
            self.state.known.learn(condition);
        }
    }

    pub(super) fn leave(&mut self, jump: Jump, value: Term) {
        if self.is_running() {
            self.exits.push(Exit { jump, state: self.state.clone(), value });
        }
        self.state.live = false;
    }

    /// Records that the operator fails unless `condition` holds here.
    pub(super) fn require(&mut self, condition: &Term, site: &Site) {
        self.state.known.learn(condition);
        if self.muted > 0 || self.outcome.stopped.is_some() {
            return;
        }
        for part in operands(&Op::And, condition).iter().filter(|part| part.as_bool().is_none()) {
            if let Some(reason) = part.why_opaque() {
                if !concerns_only_the_platform(part) {
                    self.lose_check(site, reason);
                }
            } else {
                let (guard, status) = (self.state.path.clone(), self.refusal);
                self.outcome.requirements.push(Requirement {
                    guard,
                    condition: part.clone(),
                    site: site.clone(),
                    status,
                });
            }
        }
    }

    pub(super) fn lose_check(&mut self, site: &Site, reason: &str) {
        if self.muted == 0 && !is_internal(self.refusal) {
            self.outcome.lost_checks.push(Gap::new(site, reason));
        }
    }

    /// Runs `arm(true)` where the condition holds and `arm(false)` where it does not, and merges the two.
    pub(super) fn branch(&mut self, condition: &Term, arm: &mut dyn FnMut(&mut Self, bool) -> Term) -> Term {
        if let Some(holds) = condition.as_bool() {
            return arm(self, holds);
        }
        let (fork, start, site) = (self.fork(), self.state.clone(), self.site());
        self.enter(condition);
        let then_value = arm(self, true);
        let then_state = std::mem::replace(&mut self.state, start);
        if !then_state.live && self.exits.len() == fork.exits {
            self.require(&not(condition), &site);
            return arm(self, false);
        }
        let exits = self.exits.len();
        self.enter(&not(condition));
        let else_value = arm(self, false);
        if !self.state.live && self.exits.len() == exits {
            let failed = std::mem::replace(&mut self.state, State { path: fork.path.clone(), ..then_state.clone() });
            self.require(condition, &site);
            self.state = failed;
        }
        let arms = vec![(then_state, then_value), (self.state.clone(), else_value)];
        self.join(&fork, arms, Some(condition))
    }

    /// Joins the running path with those that left by `jump` since the fork.
    pub(super) fn gather(&mut self, fork: &Fork, jump: Jump) -> Term {
        let (taken, waiting): (Vec<Exit>, Vec<Exit>) =
            self.exits.drain(fork.exits..).partition(|exit| exit.jump == jump);
        self.exits.extend(waiting);
        if taken.is_empty() {
            return null();
        }
        let mut arms: Vec<_> = taken.into_iter().map(|exit| (exit.state, exit.value)).collect();
        arms.push((self.state.clone(), null()));
        self.join(fork, arms, None)
    }

    fn join(&mut self, fork: &Fork, mut arms: Vec<(State, Term)>, first_condition: Option<&Term>) -> Term {
        arms.retain(|(state, _)| state.live);
        let Some((mut joined, mut value)) = arms.pop() else {
            self.state.live = false;
            return unknown("no path gets here");
        };
        let mut conditions = Vec::new();
        for (state, _) in &arms {
            conditions.push(first_condition.cloned().unwrap_or_else(|| fork.condition(state, &conditions)));
        }
        for ((state, own), condition) in arms.iter().zip(&conditions).rev() {
            if !Rc::ptr_eq(&state.cells, &joined.cells) {
                let merge = |(a, b): (&Term, &Term)| if a == b { a.clone() } else { ite(condition, a, b) };
                joined.cells = Rc::new(state.cells.iter().zip(joined.cells.iter()).map(merge).collect());
            }
            value = ite(condition, own, &value);
            joined.errored &= state.errored;
            joined.known = fork.known.clone();
        }
        joined.path = fork.path.clone();
        self.state = joined;
        let mut departed = Vec::new();
        for exit in &self.exits[fork.exits..] {
            departed.push(fork.condition(&exit.state, &departed));
        }
        departed.iter().for_each(|condition| self.enter(&not(condition)));
        value
    }
}
