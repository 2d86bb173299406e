//! The conditions known to hold on a path, and what they settle.

use std::rc::Rc;

use crate::symbolic::{Op, Term, and, boolean, eq, not, operands, opposite, or};

/// A list that forks cheaply, newest first.
#[derive(Clone, Default)]
pub struct Known(Option<Rc<(Term, Known)>>);

impl Known {
    pub fn learn(&mut self, condition: &Term) {
        for fact in operands(&Op::And, condition).iter().filter(|fact| !fact.is_opaque() && fact.as_bool().is_none()) {
            *self = Self(Some(Rc::new((fact.clone(), self.clone()))));
        }
    }

    fn facts(&self) -> impl Iterator<Item = &Term> {
        std::iter::successors(self.0.as_deref(), |(_, rest)| rest.0.as_deref()).map(|(fact, _)| fact)
    }

    fn constant_for(&self, term: &Term) -> Option<Term> {
        self.facts().find_map(|fact| match fact.parts() {
            (Op::Eq, [subject, value]) if subject == term && value.is_constant() => Some(value.clone()),
            _ => None,
        })
    }

    /// The value with a settled choice made, or a settled rank filled in.
    pub fn refine(&self, value: Term) -> Term {
        match value.parts() {
            (Op::Ite, [condition, a, b]) => match self.decide(condition).as_bool() {
                Some(holds) => self.refine(if holds { a } else { b }.clone()),
                None => value,
            },
            (Op::Len, _) => self.constant_for(&value).unwrap_or(value),
            _ => value,
        }
    }

    /// The condition without its settled parts.
    pub fn decide(&self, condition: &Term) -> Term {
        match condition.parts() {
            (Op::Bool(_) | Op::Unknown(_), _) => condition.clone(),
            (Op::Not, [inner]) => not(&self.decide(inner)),
            (Op::And, parts) => {
                let negation = not(condition);
                if self.facts().any(|fact| *fact == negation) {
                    return boolean(false);
                }
                and(parts.iter().map(|part| self.decide(part)).collect())
            }
            (Op::Or, _) if self.facts().any(|fact| self.implies(fact, condition.args())) => boolean(true),
            (Op::Or, parts) => or(parts.iter().map(|part| self.decide(part)).collect()),
            _ => self.settle(condition).map_or_else(|| condition.clone(), boolean),
        }
    }

    /// Whether a fact leaves no choice but one of `options`.
    fn implies(&self, fact: &Term, options: &[Term]) -> bool {
        let cases = operands(&Op::Or, fact);
        let refuted = |case: &Term| self.facts().any(|other| opposite(other, case));
        cases.iter().any(|case| options.contains(case))
            && cases.iter().all(|case| options.contains(case) || refuted(case))
    }

    fn settle(&self, atom: &Term) -> Option<bool> {
        if self.facts().any(|fact| fact.is(&Op::Not) && fact.args()[0] == *atom) {
            return Some(false);
        }
        if self.facts().any(|fact| self.implies(fact, std::slice::from_ref(atom))) {
            return Some(true);
        }
        if let (Op::Eq, [subject, value]) = atom.parts() {
            let excludes = |case: &Term| match case.parts() {
                (Op::Eq, [same, other]) => same == subject && eq(other, value).as_bool() == Some(false),
                _ => false,
            };
            if value.is_constant() && self.facts().any(|fact| operands(&Op::Or, fact).iter().all(excludes)) {
                return Some(false);
            }
        }
        atom.map_args(&|arg| self.constant_for(arg).unwrap_or_else(|| arg.clone())).as_bool()
    }
}
