//! All that a piece of code demands of a call: the facts, and the gaps where it was not followed.

use std::collections::BTreeSet;

use super::callbacks::Run;
use super::facts::{Facts, cited};
use super::notes::Notes;
use crate::eval::refusal::is_internal;
use crate::eval::{Gap, Requirement, World};
use crate::model::Checks;
use crate::symbolic::{Op, TensorName, Term};

#[derive(Default, Clone)]
pub struct Demands {
    pub facts: Facts,
    pub gaps: Vec<Gap>,
}

impl Demands {
    pub fn new(requirements: &[Requirement], mut gaps: Vec<Gap>) -> Self {
        for one in Facts::passed_over(requirements).filter(|one| !is_internal(one.status)) {
            let reason = one.guard.iter().chain([&one.condition]).find_map(Term::why_opaque);
            gaps.push(Gap::new(&one.site, reason.unwrap_or("there are too many checks")));
        }
        Self { facts: Facts::from_requirements(requirements.iter()), gaps }
    }

    pub fn of_runs<'r>(runs: impl IntoIterator<Item = &'r Run>) -> Option<Self> {
        let (mut requirements, mut gaps, mut runs) = (Vec::new(), Vec::new(), runs.into_iter().peekable());
        runs.peek()?;
        for Run { site, outcome } in runs {
            requirements.extend(outcome.requirements.iter().cloned());
            gaps.extend(outcome.lost_checks.iter().cloned());
            gaps.extend(outcome.stopped.iter().map(|reason| Gap::new(&site.first_line(), reason)));
        }
        Some(Self::new(&requirements, gaps))
    }

    /// Where something is not among the constraints. Each reason gets one entry under `field`.
    pub fn unmodelled(&self, field: &str, notes: &mut Notes) -> Vec<String> {
        let unwritten = self.facts.0.iter().filter(|fact| fact.text().is_none());
        let unwritten: Vec<Gap> =
            unwritten.map(|fact| Gap::new(&fact.site, "a check is too long, or has no Python form")).collect();
        let gaps = || self.gaps.iter().chain(&unwritten);
        let mut reasons = BTreeSet::new();
        for gap in gaps().filter(|gap| reasons.insert(&gap.reason)) {
            notes.leave_open(field, &gap.reason, &gap.site);
        }
        BTreeSet::from_iter(gaps().map(|gap| notes.cite(&gap.site))).into_iter().collect()
    }

    pub fn describe(&self, field: &str, notes: &mut Notes) -> Checks {
        Checks {
            constraints: self.facts.0.iter().filter_map(|fact| cited(fact, notes)).collect(),
            unmodelled: self.unmodelled(&format!("{field}.constraints"), notes),
        }
    }

    /// The same, with an output that has an input's name told from that input.
    pub fn with_distinct_names(&self, world: &World) -> Self {
        let renamed = |output: &TensorName| {
            let clashes = output.is_output && world.inputs.iter().any(|input| input.name == output.name);
            clashes.then(|| TensorName { name: format!("{}_out", output.name).into(), is_output: true })
        };
        let rule = |part: &Term| match part.op() {
            Op::Tensor(name) => Some(Term::leaf(Op::Tensor(renamed(name)?))),
            Op::TensorList(name) => Some(Term::leaf(Op::TensorList(renamed(name)?))),
            _ => None,
        };
        let mut named = self.clone();
        named.facts.0.iter_mut().for_each(|fact| fact.condition = fact.condition.rewrite(&rule));
        named
    }
}
