//! Loops. One with a known count is unrolled; one with an open count runs once, for any value of its variable.

use super::Machine;
use super::paths::{Exit, Fork, Jump};
use super::state::{Operand, Place, State};
use super::summary::{Carried, Range, Summary, changed_places};
use crate::cpp::ast::{Expr, Loop, Stmt, Variable};
use crate::model::ParamType;
use crate::symbolic::*;

/// Beyond this many iterations a counted loop is summarised, unless a registration needs its exact result.
const MAX_UNROLLED: i64 = 32;
const MAX_DISCOVERY_PASSES: usize = 4;

impl Machine<'_> {
    pub(super) fn run_loop(&mut self, looping: &Loop) {
        let site = self.frame().site.clone();
        if self.change_case_in_loop(None, &looping.body) {
            return;
        }
        if let Some((counter, range)) = self.counted(looping).filter(|(_, range)| !self.unrolls(&range.from, &range.to))
        {
            self.state.store(&counter, range.var.clone());
            let complete = self.summarise(Some(&range), &|machine| machine.run(&looping.body));
            let end = if range.descending { plus(&range.from, -1) } else { range.to.clone() };
            return self.state.store(&counter, if complete { end } else { unknown("a loop ends early") });
        }
        let fork = self.fork();
        while self.is_running() {
            self.frame_mut().site = site.clone();
            let iteration = |machine: &mut Self| {
                machine.iterate(&|machine| machine.run(&looping.body));
                looping.step.iter().for_each(|step| drop(machine.operand(step)));
            };
            match self.condition(&looping.condition, None).as_bool() {
                Some(false) => break,
                // With no counter to end it, a loop that has begun to leave on open conditions never finishes.
                Some(true) if self.exits.len() - fork.exits < 2 * MAX_UNROLLED as usize => iteration(self),
                _ => {
                    self.summarise(None, &iteration);
                    break;
                }
            }
        }
        self.gather(&fork, Jump::Break);
    }

    fn unrolls(&self, from: &Term, to: &Term) -> bool {
        let count = from.as_int().zip(to.as_int()).map(|(from, to)| to.saturating_sub(from));
        count.is_some_and(|count| count <= MAX_UNROLLED || self.phase == super::Phase::Registration)
    }

    /// The counter and range of `for (; i < n; i++)` and its relatives.
    fn counted(&mut self, looping: &Loop) -> Option<(Place, Range)> {
        let (target, delta) = match looping.step.as_ref()? {
            Expr::PostStep(delta, target) => (target, *delta),
            Expr::Assign(sign @ ("+" | "-"), target, by) => match **by {
                Expr::Int(by) => (target, if *sign == "+" { by } else { -by }),
                _ => return None,
            },
            _ => return None,
        };
        let Operand::Place(counter) = self.operand(target) else { return None };
        let start = self.load(&Operand::Place(counter.clone()));
        if start.is(&Op::Cursor) || delta.abs() != 1 {
            return None;
        }
        // The condition is read off for a stand-in, which also covers `i + 1 < n` and casts of `i`.
        let (probe, saved) = (Term::leaf(Op::Var(self.fresh_id(), false)), self.state.clone());
        self.state.store(&counter, probe.clone());
        let condition = self.muting(true, |machine| machine.eval(&looping.condition));
        self.state = saved;
        let (slack, descending) = match condition.parts() {
            (Op::Lt, [a, b]) => (sub(b, a), delta < 0),
            (Op::Not, [inner]) if inner.is(&Op::Lt) => (plus(&sub(&inner.args()[0], &inner.args()[1]), 1), delta < 0),
            _ => return None,
        };
        // The loop runs while `slack > 0`.
        let (from, to) =
            if descending { (sub(&plus(&probe, 1), &slack), plus(&start, 1)) } else { (start, add(&slack, &probe)) };
        if from.contains(&probe) || to.contains(&probe) {
            return None;
        }
        let var = Term::leaf(Op::Var(self.fresh_id(), is_non_negative(&from)));
        Some((counter, Range { var, from, to, descending }))
    }

    pub(super) fn run_for_each(&mut self, variables: &[Variable], range: &Expr, body: &Stmt) {
        if self.change_case_in_loop(Some(range), body) {
            return;
        }
        let items = self.operand(range);
        let count = self.state.known.refine(len(&self.load(&items)));
        let visit = |machine: &mut Self, at: &Term| {
            match variables {
                [variable] => machine.bind(variable, items.then(at.clone())),
                _ => machine.unpack(variables.iter().map(|variable| &variable.name), items.then(at.clone())),
            }
            machine.run(body);
        };
        let Some(count) = count.as_int() else {
            let range =
                Range { var: Term::leaf(Op::Var(self.fresh_id(), true)), from: int(0), to: count, descending: false };
            self.summarise(Some(&range), &|machine| visit(machine, &range.var));
            return;
        };
        let fork = self.fork();
        (0..count).for_each(|at| self.iterate(&|machine| visit(machine, &int(at))));
        self.gather(&fork, Jump::Break);
    }

    fn iterate(&mut self, body: &dyn Fn(&mut Self)) {
        if self.is_running() {
            let fork = self.fork();
            self.scoped(body);
            self.gather(&fork, Jump::Continue);
        }
    }

    /// Runs the body for an arbitrary iteration and works out the loop's whole effect. Says whether it never breaks.
    fn summarise(&mut self, range: Option<&Range>, body: &dyn Fn(&mut Self)) -> bool {
        let (before, fork, site) = (self.state.clone(), self.fork(), self.site());
        let (requirements, writes) = (self.outcome.requirements.len(), self.writes.len());
        let mut carried: Vec<Carried> = Vec::new();
        let mut start = before.clone();
        range.iter().for_each(|range| start.known.learn(&lt(&range.var, &range.to)));
        // Each pass finds more of what the body changes. Those places get stand-ins, until nothing new turns up.
        for pass in 0.. {
            self.outcome.requirements.truncate(requirements);
            self.exits.truncate(fork.exits);
            self.state = start.clone();
            self.iterate(body);
            let left = self.exits[fork.exits..].iter().filter(|exit| exit.jump == Jump::Break).map(|exit| &exit.state);
            let mut changed = Vec::new();
            for after in left.chain(self.state.live.then_some(&self.state)) {
                changed_places(&start, after, range.map(|range| &range.var), &mut changed);
            }
            changed.retain(|place| !carried.iter().any(|known| known.covers(place)));
            if changed.is_empty() || self.outcome.stopped.is_some() {
                break;
            } else if pass == MAX_DISCOVERY_PASSES {
                self.stop("a loop's effect cannot be summarised");
            }
            for place in changed {
                let stand_in = Term::leaf(Op::Carried(self.fresh_id()));
                start.store(&place, stand_in.clone());
                carried.push(Carried { before: before.load(&place), place, stand_in });
            }
        }
        let exits: Vec<Exit> = self.exits.drain(fork.exits..).collect();
        let after = std::mem::replace(&mut self.state, before);
        let counter_is_written = range.is_some_and(|range| carried.iter().any(|one| one.before == range.var));
        let summary = Summary::new(range.filter(|_| !counter_is_written), &carried, &after);
        self.generalise_requirements(requirements, &fork, &summary, exits.is_empty());
        for (_, written, _) in &mut self.writes[writes..] {
            if written.file.path == site.file.path && (site.first..=site.last).contains(&written.first) {
                *written = site.clone();
            }
        }
        let (breaks, returns): (Vec<Exit>, Vec<Exit>) = exits.into_iter().partition(|exit| exit.jump == Jump::Break);
        self.leave_by_returns(&fork, &summary, &start, &returns, !breaks.is_empty());
        let broken: Vec<(Term, &State)> =
            breaks.iter().map(|exit| (fork.condition(&exit.state, &[]), &exit.state)).collect();
        for one in &carried {
            let is_list =
                self.world.outputs.get(one.place.cell).is_some_and(|slot| slot.param_type == ParamType::Dynamic);
            let writes_member = |range: &&Range| {
                after
                    .load(&one.place)
                    .find(&|part| part.is(&Op::Splice) && part.args()[..2] == [one.stand_in.clone(), range.var.clone()])
                    .is_some()
            };
            if let Some(range) = range
                .filter(|_| is_list && one.place.steps.is_empty() && self.state.path.is_empty())
                .filter(writes_member)
            {
                self.outcome.list_lengths.push((one.place.cell, range.to.clone(), site.clone()));
            }
            self.state.store(&one.place, summary.final_value(one, &broken));
        }
        breaks.is_empty() && !counter_is_written
    }

    /// What must hold in one iteration must hold in all, unless the loop can end early.
    fn generalise_requirements(&mut self, first: usize, fork: &Fork, summary: &Summary, runs_to_the_end: bool) {
        for mut requirement in self.outcome.requirements.split_off(first) {
            let inner = requirement.guard.split_off(fork.path.len().min(requirement.guard.len()));
            let clause = or(inner.iter().map(not).chain([requirement.condition]).collect());
            let outer = std::mem::replace(&mut self.refusal, requirement.status);
            match summary.for_all(&clause).filter(|_| runs_to_the_end) {
                Some(condition) => self.require(&condition, &requirement.site),
                None => self.lose_check(&requirement.site, "a check in a loop has no closed form here"),
            }
            self.refusal = outer;
        }
    }

    /// A return from within the loop is taken if any iteration meets its condition.
    fn leave_by_returns(&mut self, fork: &Fork, summary: &Summary, start: &State, returns: &[Exit], breaks: bool) {
        let Some(first) = returns.first() else { return };
        let conditions = returns.iter().map(|exit| fork.condition(&exit.state, &[])).collect();
        let never = summary.for_all(&not(&or(conditions))).filter(|_| !breaks);
        let taken = never.map_or_else(|| unknown("a loop returns early"), |never| not(&never));
        let uniform = returns.iter().all(|exit| exit.value == first.value) && first.value.is_constant();
        let value = if uniform { first.value.clone() } else { unknown("a loop returns early") };
        let mut touched: Vec<Place> = summary.places().collect();
        returns.iter().for_each(|exit| changed_places(start, &exit.state, None, &mut touched));
        self.branch(&taken, &mut |machine, holds| {
            if holds {
                touched.iter().for_each(|place| machine.state.store(place, unknown("a loop returns early")));
                machine.leave(Jump::Return, value.clone());
            }
            null()
        });
    }
}
