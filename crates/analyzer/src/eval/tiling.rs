//! The toolkit's registry of tiling classes.
//!
//! It tries the classes in order of priority, until one is capable and does not decline. Here each is run from the same
//! state as if it were capable, and its checks are then put under the condition that the turn comes to it.

use super::context::handle;
use super::intrinsics::DECLINED;
use super::state::{Call, Operand};
use super::{Frame, Gap, Machine, Requirement};
use crate::cpp::ast::{Expr, Name, Type};
use crate::cpp::source::Site;
use crate::platform;
use crate::symbolic::render::alike;
use crate::symbolic::*;

/// The run of one class.
pub(super) struct Trial {
    is_last: bool,
    /// What `IsCapable` said, and how many requirements there were by then.
    capability: Option<(Term, usize)>,
}

struct Candidate {
    priority: Option<i64>,
    class: Type,
    site: Site,
}

/// What one class makes of a call.
struct Verdict {
    /// Those that it meets before it is asked whether it is capable, and those after.
    early: Vec<Requirement>,
    late: Vec<Requirement>,
    capable: Term,
    /// Where it is capable and passes its checks.
    declines: Term,
    /// Whether a call for which it is capable can pass at all.
    can_pass: bool,
}

impl Machine<'_> {
    /// `extra` is what the registry is given after the context: a list of priorities, or arguments for `DoTiling`.
    pub(super) fn run_tiling_classes(&mut self, extra: &[Operand]) -> Term {
        let mut candidates = self.candidates();
        let chosen = extra.first().map(|arg| self.load(arg)).filter(|arg| is_sequence(arg) || arg.is_unknown());
        let priorities = chosen.as_ref().filter(|list| list.is(&Op::List));
        let priorities: Option<Vec<i64>> = priorities.and_then(|list| list.args().iter().map(Term::as_int).collect());
        if let Some(priorities) = &priorities {
            candidates.retain(|candidate| candidate.priority.is_none_or(|own| priorities.contains(&own)));
        }
        if candidates.is_empty() || !self.is_running() {
            return unknown("no tiling class is known to apply");
        }
        candidates.sort_by_key(|candidate| candidate.priority);
        // With a list of priorities a class that fails hands over too, so only what all of them demand is certain.
        let in_order = candidates.len() == 1
            || (chosen.is_none() && candidates.iter().all(|candidate| candidate.priority.is_some()));
        let (site, first) = (self.site(), self.outcome.requirements.len());
        let (mut verdicts, mut unclaimed) = (Vec::new(), self.state.known.clone());
        for (at, candidate) in candidates.iter().enumerate() {
            let args = if chosen.is_some() { &[] } else { extra };
            let verdict = self.try_class(candidate, args, at + 1 == candidates.len());
            let hands_over = unclaimed.decide(&or(vec![not(&verdict.capable), verdict.declines.clone()]));
            unclaimed.learn(&hands_over);
            verdicts.push((verdict, hands_over.clone()));
            if self.outcome.stopped.is_some() {
                // Nothing is known of the later classes, so nothing is common to all.
                self.outcome.requirements.extend(verdicts.swap_remove(0).0.early.into_iter().filter(|_| in_order));
                return int(0);
            } else if in_order && hands_over.as_bool() == Some(false) {
                break;
            }
        }
        let usable: Vec<&Verdict> = verdicts.iter().map(|(verdict, _)| verdict).filter(|one| one.can_pass).collect();
        let common = common_requirements(&usable, self.state.path.len());
        self.state.live = !usable.is_empty();
        self.outcome.requirements.truncate(first);
        self.outcome.requirements.extend(common.iter().cloned());
        if in_order {
            self.require_in_turn(verdicts, &common, &site);
        } else {
            self.outcome.lost_checks.push(Gap::new(&site, "which of the tiling classes decides is not followed"));
        }
        int(0)
    }

    fn candidates(&mut self) -> Vec<Candidate> {
        let own = [platform::architecture(&self.world.soc), platform::soc_version(&self.world.soc)];
        let mut candidates = Vec::new();
        for registration in self.tiling_classes.clone() {
            let [_, class, rest @ ..] = &registration.args[..] else { continue };
            let frame = || Frame::at(registration.site.clone(), Vec::new());
            let values: Vec<Term> =
                rest.iter().map(|arg| self.in_frame(frame(), |machine| machine.eval(arg))).collect();
            let Some((priority, targets)) = values.split_last() else { continue };
            let is_ours = |one: &Term| match one.as_str() {
                Some(name) => platform::same_soc(name, &self.world.soc),
                None => one.is_opaque() || (one.as_int().is_some() && own.contains(&one.as_int())),
            };
            if targets.iter().all(|target| operands(&Op::List, target).iter().any(is_ours)) {
                // A class that may or may not be for this SoC has no certain place in the order.
                let priority = priority.as_int().filter(|_| !targets.iter().any(Term::is_opaque));
                let class = match class {
                    Expr::Name(name) => Type { args: name.template_args.clone(), ..Type::named(&name.name) },
                    _ => Type::default(),
                };
                candidates.push(Candidate { priority, class, site: registration.site });
            }
        }
        candidates
    }

    fn try_class(&mut self, candidate: &Candidate, args: &[Operand], is_last: bool) -> Verdict {
        let (before, first) = (self.state.clone(), self.outcome.requirements.len());
        self.trial = Some(Trial { is_last, capability: None });
        let status = self.in_frame(Frame::at(candidate.site.clone(), Vec::new()), |machine| {
            let object = machine.construct(&candidate.class, vec![Operand::Value(handle())], false);
            let this = machine.allocate(object);
            let name = Name { scope: None, name: "DoTiling".into(), template_args: Vec::new() };
            let call = Call { name: &name, exprs: &[], args: args.to_vec(), must_succeed: false };
            match machine.call_member(&candidate.class.name, Some(this), &call) {
                Some(result) => machine.load(&result),
                None => unknown(&format!("the DoTiling of {} is not in the repository", candidate.class.name)),
            }
        });
        let declines =
            if self.state.live { self.state.known.decide(&eq(&status, &int(DECLINED))) } else { boolean(false) };
        if self.state.live {
            self.require(&or(vec![eq(&status, &int(0)), declines.clone()]), &candidate.site);
        }
        let asked = self.trial.take().and_then(|trial| trial.capability);
        let (capable, early) = asked.unwrap_or((boolean(true), first));
        let late = self.outcome.requirements.split_off(early.min(self.outcome.requirements.len()));
        let can_pass = self.state.live && capable.as_bool() != Some(false) && declines.as_bool() != Some(true);
        let verdict = Verdict { early: self.outcome.requirements.split_off(first), late, capable, declines, can_pass };
        self.state = before;
        verdict
    }

    fn require_in_turn(&mut self, verdicts: Vec<(Verdict, Term)>, common: &[Requirement], site: &Site) {
        let (depth, mut turn) = (self.state.path.len(), Vec::new());
        let mut seen: Vec<Requirement> = common.to_vec();
        for (verdict, hands_over) in verdicts {
            let capable = [&turn[..], std::slice::from_ref(&verdict.capable)].concat();
            for (requirements, condition, is_early) in [(verdict.early, &turn, true), (verdict.late, &capable, false)] {
                for mut one in requirements {
                    let is_implied = |other: &Requirement| {
                        alike(&other.condition, &one.condition) && one.guard.starts_with(&other.guard)
                    };
                    if seen.iter().any(is_implied) {
                        continue;
                    }
                    // The turn comes to a later class only past the early checks of this one.
                    seen.extend(is_early.then(|| one.clone()));
                    let at = depth.min(one.guard.len());
                    one.guard.splice(at..at, condition.iter().filter(|part| part.as_bool().is_none()).cloned());
                    self.outcome.requirements.push(one);
                }
            }
            if !verdict.can_pass && verdict.declines.as_bool() != Some(true) {
                self.require(&not(&and(capable)), site);
            }
            turn.push(hands_over);
        }
        self.require(&not(&and(turn)), site);
    }

    /// A class that is not capable hands over to the next one, which is no failure.
    pub(super) fn ask_capability(&mut self, ask: impl FnOnce(&mut Self) -> Term) -> Term {
        let trial = self.trial.take();
        let outer = std::mem::replace(&mut self.tolerant, true);
        let answer = self.muting(true, ask);
        self.tolerant = outer;
        // A class may ask itself again later, or ask its base class.
        let is_first = trial.as_ref().is_some_and(|trial| trial.capability.is_none());
        self.trial = trial;
        let Some(trial) = self.trial.as_mut().filter(|_| is_first) else { return answer };
        let capable = self.state.known.decide(&truth(&answer));
        trial.capability = Some((capable.clone(), self.outcome.requirements.len()));
        self.state.known.learn(&capable);
        boolean(capable.as_bool() != Some(false))
    }

    /// Whether returning `status` passes the call to another class, even after an error is logged.
    pub(super) fn hands_over(&self, status: &Term) -> bool {
        status.as_int() == Some(DECLINED) && self.trial.as_ref().is_some_and(|trial| !trial.is_last)
    }
}

/// What every class demands whenever it runs. A call that succeeds has passed through one of them.
fn common_requirements(verdicts: &[&Verdict], depth: usize) -> Vec<Requirement> {
    let always = |verdict: &&'_ Verdict| -> Vec<Requirement> {
        verdict.early.iter().chain(&verdict.late).filter(|one| one.guard.len() <= depth).cloned().collect()
    };
    let mut lists = verdicts.iter().map(always);
    let mut common = lists.next().unwrap_or_default();
    for list in lists {
        common.retain(|one| list.iter().any(|other| alike(&one.condition, &other.condition)));
    }
    common
}
