//! What several entry points accept between them. One of them does not narrow the operator.

use super::facts::{Fact, Facts};
use super::measures::{absent, rank, rank_at_least, rank_at_most};
use crate::eval::World;
use crate::model::MAX_RANK;
use crate::symbolic::render::alike;
use crate::symbolic::*;

/// The quantities that a fact is about.
fn measures(fact: &Fact) -> Vec<Term> {
    let is_measure = |part: &Term| {
        is_subject(part) || matches!(part.op(), Op::Len | Op::Index | Op::ShapeOf | Op::DataOf | Op::Present)
    };
    fact.condition.collect(&is_measure)
}

/// The primary entry point's facts, each widened by what the others say about the same quantities.
pub fn union(primary: Facts, others: &[Facts], world: &World) -> Facts {
    if others.is_empty() {
        return primary;
    }
    let mut joined = Facts::default();
    for subject in world.inputs.iter().map(|slot| slot.term(false)) {
        let if_given = |claim: Term| or(vec![absent(world, &subject), claim]);
        let ranges: Vec<_> = [&primary].into_iter().chain(others).filter_map(|facts| facts.ranks(&subject)).collect();
        if let Some(Some((least, site))) =
            ranges.iter().map(|range| range.least).min_by_key(|least| least.map(|(rank, _)| rank))
        {
            joined.add(if_given(rank_at_least(&subject, least)), site);
        }
        // No aclnn tensor has more than `MAX_RANK` dimensions, whether an entry point checks that or not.
        let greatest = ranges.iter().rev().filter_map(|range| range.most).max_by_key(|(rank, _)| *rank);
        let is_bound = |most: i64| most >= MAX_RANK.into() || ranges.iter().all(|range| range.most.is_some());
        if let Some((most, site)) = greatest.filter(|(most, _)| is_bound(*most)) {
            joined.add(if_given(rank_at_most(&subject, most)), site);
        }
    }
    for fact in &primary.0 {
        let (own, mut options) = (measures(fact), vec![fact.condition.clone()]);
        for other in
            others.iter().filter(|other| !other.0.iter().any(|theirs| alike(&theirs.condition, &fact.condition)))
        {
            let related = other.0.iter().filter(|theirs| measures(theirs).iter().all(|measure| own.contains(measure)));
            options.push(and(related.map(|theirs| theirs.condition.clone()).collect()));
        }
        let is_a_rank = world.inputs.iter().any(|slot| own == [rank(&slot.term(false))]);
        if options.len() == 1 || !is_a_rank {
            joined.add(or(options), &fact.site);
        }
    }
    joined
}
