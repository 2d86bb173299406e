//! The least rank at which the model's own rules can be evaluated: `x.shape[3]` needs four dimensions.

use super::facts::Facts;
use super::measures::{absent, is_output, rank_at_least};
use crate::cpp::source::Site;
use crate::eval::World;
use crate::model::MAX_RANK;
use crate::symbolic::*;

fn is_shape_of(subject: &Term, term: &Term) -> bool {
    matches!(term.parts(), (Op::ShapeOf, [tensor]) if tensor == subject || (tensor.is(&Op::Index) && tensor.args()[0] == *subject))
}

/// Whether evaluating `term` is sure to read a dimension that a tensor of this rank lacks.
fn reads_past(term: &Term, subject: &Term, rank: i64) -> bool {
    let fails = |part: &Term| reads_past(part, subject, rank);
    let settled = |part: &Term| {
        part.rewrite(&|inner| match inner.parts() {
            (Op::Len, [shape]) if is_shape_of(subject, shape) => Some(int(rank)),
            (Op::Present, [given]) if given == subject => Some(boolean(true)),
            _ => None,
        })
    };
    match term.parts() {
        (Op::Index, [shape, at]) if is_shape_of(subject, shape) => {
            fails(at) || settled(at).as_int().map_or(rank == 0, |at| !(0..rank).contains(&at))
        }
        (Op::Ite, [condition, a, b]) => {
            fails(condition)
                || match settled(condition).as_bool() {
                    Some(holds) => fails(if holds { a } else { b }),
                    None => fails(a) && fails(b),
                }
        }
        (Op::And | Op::Or, parts) => {
            let goes_on = Some(term.is(&Op::And));
            parts.iter().find(|part| fails(part) || settled(part).as_bool() != goes_on).is_some_and(fails)
        }
        (Op::All | Op::Each, [_, from, to, _]) => fails(from) || fails(to),
        (_, parts) => parts.iter().any(fails),
    }
}

/// Adds the least rank of each input that a constraint or a shape rule indexes.
pub fn add_least_ranks(facts: &mut Facts, shapes: &[(Term, Site)], world: &World) {
    let constraints = facts.0.iter().filter(|fact| fact.condition.find(&is_output).is_none() && fact.text().is_some());
    let mut rules: Vec<(Term, Site)> = constraints.map(|fact| (fact.condition.clone(), fact.site.clone())).collect();
    rules.extend(shapes.iter().cloned());
    for subject in world.inputs.iter().map(|slot| slot.term(false)) {
        let Some(bounds) = facts.ranks(&subject) else { continue };
        let (least, most) =
            (bounds.least.map_or(0, |(rank, _)| rank), bounds.most.map_or(MAX_RANK.into(), |(rank, _)| rank));
        let indexes = |part: &Term| part.is(&Op::Index) && is_shape_of(&subject, &part.args()[0]);
        let own: Vec<_> = rules.iter().filter(|(rule, _)| rule.find(&indexes).is_some()).collect();
        let reader = |rank: i64| own.iter().find(|(rule, _)| reads_past(rule, &subject, rank)).map(|(_, site)| site);
        if let Some(enough) = (least..=most).find(|&rank| reader(rank).is_none()).filter(|&enough| enough > least)
            && let Some(site) = reader(enough - 1)
        {
            facts.add(or(vec![absent(world, &subject), rank_at_least(&subject, enough)]), site);
        }
    }
}
