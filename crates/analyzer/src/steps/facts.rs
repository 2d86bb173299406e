//! The conditions that every accepted call meets, drawn from the requirements of a run.

use super::measures::{member, rank, shape};
use super::notes::Notes;
use crate::cpp::source::Site;
use crate::eval::Requirement;
use crate::symbolic::render::{alike, python};
use crate::symbolic::*;

/// A rank that no check refuses up to here is taken as unbounded.
pub const PROBED_RANKS: i64 = 64;
/// Facts are compared in pairs, so their number is bounded.
const MAX_REQUIREMENTS: usize = 4_000;
/// Longer constraints are left to the verbatim checks.
const MAX_CONSTRAINT_CHARS: usize = 400;

/// A condition that every accepted call meets.
#[derive(Clone)]
pub struct Fact {
    pub condition: Term,
    /// The same for any one member of the lists that it ranges over, each list standing in as a tensor.
    general: Term,
    pub site: Site,
}

#[derive(Default, Clone)]
pub struct Facts(pub Vec<Fact>);

impl Fact {
    pub fn new(condition: Term, site: &Site) -> Self {
        let generalise = |part: &Term| match part.parts() {
            (Op::All, [var, from, to, body]) if to.is(&Op::Len) && matches!(to.args()[0].op(), Op::TensorList(_)) => {
                let is_member = |inner: &Term| matches!(inner.parts(), (Op::Index, [list, at]) if at == var && matches!(list.op(), Op::TensorList(_)));
                let general = body.rewrite(&|inner| is_member(inner).then(|| member(&inner.args()[0])));
                // A loop from 1 covers the first member too, if it compares each with that one.
                let compares_with_first = general.is(&Op::Eq) && general.contains(&index(&to.args()[0], &int(0)));
                let whole = from.as_int() == Some(0) || (from.as_int() == Some(1) && compares_with_first);
                (whole && !general.contains(var)).then_some(general)
            }
            _ => None,
        };
        let general = or(operands(&Op::Or, &condition)
            .iter()
            .map(|part| generalise(part).unwrap_or_else(|| part.clone()))
            .collect());
        Self { condition, general, site: site.clone() }
    }

    pub fn text(&self) -> Option<String> {
        // Every node takes a character or more.
        let is_hopeless = self.condition.size() as usize > MAX_CONSTRAINT_CHARS;
        (!is_hopeless).then(|| python(&self.condition))?.filter(|text| text.len() <= MAX_CONSTRAINT_CHARS)
    }

    /// Its general form, in a call that gives `subject`.
    pub fn where_given(&self, subject: &Term) -> Term {
        self.general.replace(&property(Op::Present, subject), &boolean(true))
    }

    /// The two sides, if it is an equality once `subject` is given.
    pub fn equality(&self, subject: &Term) -> Option<(Term, Term)> {
        match self.where_given(subject).parts() {
            (Op::Eq, [a, b]) => Some((a.clone(), b.clone())),
            _ => None,
        }
    }

    /// Whether it only says that two tensors have the same shape or rank, and `synced` already records that.
    pub fn is_recorded_link(&self, subject: &Term, synced: &[Term]) -> bool {
        self.equality(subject).is_some_and(|(a, b)| {
            [a, b].iter().all(|side| {
                synced.contains(side)
                    || (side.is(&Op::Slice) && side.args()[1] == int(0) && synced.contains(&side.args()[0]))
            })
        })
    }

    /// Whether it holds for every value of `measure` in a range, so that the range says all that it does.
    pub fn follows_from(&self, subject: &Term, measure: &Term, least: u32, most: Option<u32>) -> bool {
        let general = self.where_given(subject);
        let padded = len(&at_least_1d(&shape(subject)));
        let holds_at = |value: i64| {
            let general =
                if *measure == rank(subject) { general.replace(&padded, &int(value.max(1))) } else { general.clone() };
            general.replace(measure, &int(value)).as_bool() == Some(true)
        };
        (least.into()..=most.map_or(PROBED_RANKS, i64::from)).all(holds_at)
    }
}

/// A check that both arms of a branch make does not depend on the branch.
fn merge_arms(requirements: &mut Vec<Requirement>) {
    let mut at = 0;
    while let Some(later) = requirements.get(at) {
        let twin = requirements[..at].iter().enumerate().find_map(|(other, earlier)| {
            let mut differing =
                (0..later.guard.len()).filter(|&part| earlier.guard.get(part) != Some(&later.guard[part]));
            let part =
                differing.next().filter(|_| earlier.guard.len() == later.guard.len() && differing.next().is_none())?;
            (opposite(&earlier.guard[part], &later.guard[part]) && alike(&earlier.condition, &later.condition))
                .then_some((other, part))
        });
        match twin {
            Some((other, part)) => {
                requirements.remove(at);
                requirements[other].guard.remove(part);
                at = other;
            }
            None => at += 1,
        }
    }
}

fn is_followed(requirement: &Requirement) -> bool {
    !requirement.guard.iter().chain([&requirement.condition]).any(Term::is_opaque)
}

impl Facts {
    /// The requirements that [`Facts::from_requirements`] leaves out.
    pub fn passed_over(requirements: &[Requirement]) -> impl Iterator<Item = &Requirement> {
        let (followed, lost): (Vec<_>, Vec<_>) = requirements.iter().partition(|one| is_followed(one));
        lost.into_iter().chain(followed.into_iter().skip(MAX_REQUIREMENTS))
    }

    pub fn from_requirements<'r>(requirements: impl Iterator<Item = &'r Requirement>) -> Self {
        let followed = requirements.filter(|one| is_followed(one));
        let mut requirements: Vec<Requirement> = followed.take(MAX_REQUIREMENTS).cloned().collect();
        merge_arms(&mut requirements);
        let certain: Vec<&Term> =
            requirements.iter().filter(|one| one.guard.is_empty()).map(|one| &one.condition).collect();
        // A list has at least one tensor.
        let is_empty_list = |part: &Term| matches!(part.parts(), (Op::Eq, [count, zero]) if *zero == int(0) && count.is(&Op::Len) && matches!(count.args()[0].op(), Op::TensorList(_)));
        let mut facts = Self::default();
        for Requirement { guard, condition, site, .. } in &requirements {
            let open = guard.iter().flat_map(|part| operands(&Op::And, part)).filter(|part| !certain.contains(part));
            let options = open.map(not).chain(operands(&Op::Or, condition).iter().cloned());
            facts.add(or(options.filter(|option| !is_empty_list(option)).collect()), site);
        }
        facts
    }

    pub fn add(&mut self, condition: Term, site: &Site) {
        for part in operands(&Op::And, &condition) {
            if !part.is_opaque() && part.as_bool().is_none() && self.0.iter().all(|fact| !alike(&fact.condition, part))
            {
                self.0.push(Fact::new(part.clone(), site));
            }
        }
    }
}

pub fn cited(fact: &Fact, notes: &mut Notes) -> Option<String> {
    Some(format!("{}  # {}", fact.text()?, notes.cite(&fact.site)))
}
