//! What the facts settle about one input or output: what equals it, and its ranks, counts and dtypes.

use super::facts::{Facts, PROBED_RANKS};
use super::measures::{dtype, member, rank, shape};
use super::notes::Notes;
use crate::cpp::source::Site;
use crate::eval::World;
use crate::model::{MAX_RANK, RankRange};
use crate::platform::{all_dtypes, dtype_name};
use crate::symbolic::*;

/// A count that no check refuses up to here is taken as unbounded.
const PROBED_COUNTS: i64 = 4097;

/// The least and greatest value that the checks allow, each with the check that sets it.
#[derive(Default)]
pub struct Bounds<'f> {
    pub least: Option<(i64, &'f Site)>,
    pub most: Option<(i64, &'f Site)>,
}

impl Facts {
    /// These facts and the host's. If the two leave an input no rank, the entry point reshapes it and only the host's stay.
    pub fn joined_with(mut self, host: Facts, world: &World) -> Self {
        host.0.iter().for_each(|fact| self.add(fact.condition.clone(), &fact.site));
        let joined = if world.inputs.iter().all(|slot| self.ranks(&slot.term(false)).is_some()) { self } else { host };
        joined.without_scalar_cases(world)
    }

    /// Drops the allowance for a scalar, `shape or [1]`, where the input cannot be one.
    fn without_scalar_cases(self, world: &World) -> Self {
        let subjects = world.inputs.iter().map(|slot| slot.term(false));
        let shapes: Vec<Term> = subjects
            .filter(|subject| self.ranks(subject).is_some_and(|ranks| ranks.least.is_some()))
            .map(|subject| shape(&subject))
            .collect();
        let plain =
            |part: &Term| (part.is(&Op::AtLeast1D) && shapes.contains(&part.args()[0])).then(|| part.args()[0].clone());
        let mut facts = Self::default();
        self.0.iter().for_each(|fact| facts.add(fact.condition.rewrite(&plain), &fact.site));
        facts
    }

    /// Everything that equals `term` in every call, itself first, each with the check that links it in.
    /// `view` turns an equality's side into the form compared. Only `subject` may be absent.
    fn equals(&self, term: &Term, subject: &Term, view: &dyn Fn(&Term) -> Term) -> Vec<(Term, Option<&Site>)> {
        let links: Vec<(Term, Term, &Site)> = self
            .0
            .iter()
            .filter_map(|fact| fact.equality(subject).map(|(a, b)| (view(&a), view(&b), &fact.site)))
            .collect();
        let mut found = vec![(term.clone(), None)];
        let mut at = 0;
        while let Some((known, first_link)) = found.get(at).cloned() {
            for (a, b, site) in &links {
                let other = if *a == known {
                    b
                } else if *b == known {
                    a
                } else {
                    continue;
                };
                // Two ranks that are each fixed at one number keep their own ranges and their own checks.
                if !known.is_constant() && found.iter().all(|(seen, _)| seen != other) {
                    found.push((other.clone(), first_link.or(Some(*site))));
                }
            }
            at += 1;
        }
        found
    }

    pub fn equal_ranks(&self, subject: &Term) -> Vec<(Term, Option<&Site>)> {
        self.equals(&rank(subject), subject, &|side| if is_sequence(side) { len(side) } else { side.clone() })
    }

    pub fn equal_shapes(&self, subject: &Term) -> Vec<(Term, Option<&Site>)> {
        // Dimensions compared one by one, up to a rank that both are known to have.
        let whole = |side: &Term| match side.parts() {
            (Op::Slice, [base, from, to]) if base.is(&Op::ShapeOf) && from.as_int() == Some(0) => {
                let ranks = self.equals(&len(base), subject, &Term::clone);
                if ranks.iter().any(|(rank, _)| rank == to) { base.clone() } else { side.clone() }
            }
            _ => side.clone(),
        };
        self.equals(&shape(subject), subject, &whole)
    }

    pub fn equal_counts(&self, list: &Term) -> Vec<(Term, Option<&Site>)> {
        self.equals(&len(list), list, &Term::clone)
    }

    /// A shape of fixed rank whose every dimension a check sets to something that `is_known`.
    pub fn shape_by_dimensions(&self, subject: &Term, is_known: &dyn Fn(&Term) -> bool) -> Option<(Term, &Site)> {
        let Bounds { least: Some((rank, site)), most: Some((most, _)) } = self.ranks(subject)? else { return None };
        let size = |axis: i64| {
            let equal = self.equals(&index(&shape(subject), &int(axis)), subject, &Term::clone);
            equal.into_iter().map(|(size, _)| size).find(is_known)
        };
        Some((list((0..rank).map(size).collect::<Option<_>>().filter(|_| rank == most)?), site))
    }

    /// The check by which all members of a list have the same `property`, if there is one.
    pub fn uniform(&self, list: &Term, property: fn(&Term) -> Term, lists: &[Term]) -> Option<&Site> {
        let varies = |term: &Term| lists.iter().any(|other| term.contains(&member(other)));
        self.equals(&property(list), list, &Term::clone).into_iter().find(|(other, _)| !varies(other))?.1
    }

    /// The facts that bear on terms that are all equal, each written over the first of them.
    fn about(&self, equal: &[(Term, Option<&Site>)], subject: &Term) -> Vec<(Term, &Site)> {
        let open: Vec<&Term> = equal.iter().map(|(term, _)| term).filter(|term| !term.is_constant()).collect();
        let first = &equal[0].0;
        let rule = |part: &Term| match part.parts() {
            _ if open.contains(&part) => Some(first.clone()),
            (Op::Len, [padded]) if padded.is(&Op::AtLeast1D) && open.contains(&&len(&padded.args()[0])) => {
                Some(apply("max", vec![first.clone(), int(1)]))
            }
            (Op::Eq, [a, b]) if is_sequence(a) && b.is(&Op::List) && open.contains(&&len(a)) => {
                Some(and(vec![eq(first, &len(b)), part.clone()]))
            }
            _ => None,
        };
        let written = self.0.iter().map(|fact| (fact.where_given(subject).rewrite(&rule), &fact.site));
        written.filter(|(condition, _)| condition.contains(first)).collect()
    }

    /// `None` if no value is allowed at all.
    fn bounds(&self, equal: &[(Term, Option<&Site>)], subject: &Term, limit: i64) -> Option<Bounds<'_>> {
        let (facts, term) = (self.about(equal, subject), &equal[0].0);
        let refuser = |value: i64| {
            facts
                .iter()
                .find(|(fact, _)| fact.replace(term, &int(value)).as_bool() == Some(false))
                .map(|(_, site)| *site)
        };
        // Whether a value is allowed can only change next to a number that some check names.
        let named = facts
            .iter()
            .flat_map(|(fact, _)| fact.collect(&Term::is_constant))
            .filter_map(|constant| constant.as_int());
        let mut probes: Vec<i64> =
            named.flat_map(|n| [n.saturating_sub(1), n, n.saturating_add(1)]).chain(0..=9).chain([limit]).collect();
        probes.retain(|probe| (0..=limit).contains(probe));
        probes.sort_unstable();
        probes.dedup();
        let least = *probes.iter().find(|&&probe| refuser(probe).is_none())?;
        let most = *probes.iter().rev().find(|&&probe| refuser(probe).is_none())?;
        Some(Bounds {
            least: (least > 0).then(|| refuser(least - 1)).flatten().map(|site| (least, site)),
            most: (most < limit).then(|| refuser(most + 1)).flatten().map(|site| (most, site)),
        })
    }

    pub fn ranks(&self, subject: &Term) -> Option<Bounds<'_>> {
        self.bounds(&self.equal_ranks(subject), subject, PROBED_RANKS)
    }

    pub fn counts(&self, list: &Term) -> Option<Bounds<'_>> {
        self.bounds(&self.equal_counts(list), list, PROBED_COUNTS)
    }

    /// The dtypes allowed, if some check lists them, with the check that refuses the most.
    pub fn dtypes(&self, subject: &Term) -> Option<(Vec<String>, &Site)> {
        let term = dtype(subject);
        let facts = self.about(&self.equals(&term, subject, &Term::clone), subject);
        let refuses = |fact: &Term, name: &str| fact.replace(&term, &enumerator(name)).as_bool() == Some(false);
        // Only a list of what is allowed also refuses a dtype that does not exist.
        let (_, site) =
            facts.iter().filter(|(fact, _)| refuses(fact, "DT_NONE")).min_by_key(|(fact, _)| fact.size())?;
        let allowed = all_dtypes().filter(|name| facts.iter().all(|(fact, _)| !refuses(fact, name)));
        Some((allowed.filter_map(|name| dtype_name(&name)).collect::<Vec<_>>(), *site))
            .filter(|(names, _)| !names.is_empty())
    }
}

pub fn rank_range(bounds: &Bounds, notes: &mut Notes) -> RankRange {
    let [least, most] = [bounds.least, bounds.most].map(|bound| bound.map(|(_, site)| notes.cite(site)));
    let min = bounds.least.map_or(0, |(rank, _)| rank as u32);
    RankRange {
        min,
        max: Some(bounds.most.map_or(min.max(MAX_RANK), |(rank, _)| rank as u32)),
        min_source: least.clone().filter(|least| most.as_ref().is_some_and(|most| most != least)),
        source: most.or(least),
    }
}
