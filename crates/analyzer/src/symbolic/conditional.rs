//! Conditional values.

use super::{
    Op, Term, and, at_least_1d, concat, int, is_address, is_boolean, is_non_negative, len, list, not, or, same, splice,
    sub, unknown, unknown_among,
};

pub fn ite(condition: &Term, then: &Term, otherwise: &Term) -> Term {
    match condition.parts() {
        (Op::Bool(holds), _) => return if *holds { then } else { otherwise }.clone(),
        (Op::Not, [inner]) => return ite(inner, otherwise, then),
        _ if then == otherwise => return then.clone(),
        _ if then.is_unknown() && otherwise.is_unknown() => {
            return if then.is_platform() { otherwise } else { then }.clone();
        }
        _ => {}
    }
    let condition_like = |arm: &Term| is_boolean(arm) || arm.is_unknown() || matches!(arm.op(), Op::Carried(_));
    match (then.as_bool(), otherwise.as_bool()) {
        (Some(true), _) if condition_like(otherwise) => return or(vec![condition.clone(), otherwise.clone()]),
        (Some(false), _) if condition_like(otherwise) => return and(vec![not(condition), otherwise.clone()]),
        (_, Some(true)) if condition_like(then) => return or(vec![not(condition), then.clone()]),
        (_, Some(false)) if condition_like(then) => return and(vec![condition.clone(), then.clone()]),
        _ => {}
    }
    if let Some(merged) = merge_arms(condition, then, otherwise).or_else(|| normalisation(condition, then, otherwise)) {
        return merged;
    }
    Term::raw(Op::Ite, vec![condition.clone(), then.clone(), otherwise.clone()])
}

/// Moves the condition inside arms that have the same structure.
fn merge_arms(condition: &Term, then: &Term, otherwise: &Term) -> Option<Term> {
    let pairwise = || then.args().iter().zip(otherwise.args()).map(|(a, b)| ite(condition, a, b)).collect::<Vec<_>>();
    let differences = || then.args().iter().zip(otherwise.args()).filter(|(a, b)| a != b).count();
    let certain = !condition.is_opaque();
    Some(match (then.parts(), otherwise.parts()) {
        ((Op::Record(a), x), (Op::Record(b), y)) if a == b => {
            if x.len() == y.len() && x.iter().zip(y).step_by(2).all(|(x, y)| x == y) {
                return Some(Term::raw(then.op().clone(), pairwise()));
            }
            let missing = unknown("it is set on some paths only");
            then.fields().chain(otherwise.fields()).fold(then.clone(), |merged, (name, _)| {
                let [a, b] = [then, otherwise].map(|record| record.field(name).unwrap_or(&missing));
                merged.with_field(name, ite(condition, a, b))
            })
        }
        ((Op::List, x), (Op::List, y)) if x.len() == y.len() && (differences() == 1 || !certain) => list(pairwise()),
        ((Op::Boxed, _), (Op::Boxed, _)) => Term::raw(Op::Boxed, pairwise()),
        ((Op::Cursor, [a, _]), (Op::Cursor, [b, _])) if a == b => Term::raw(Op::Cursor, pairwise()),
        ((Op::Apply("reduce"), _), (Op::Apply("reduce"), _))
            if differences() == 1 && then.args()[2] != otherwise.args()[2] =>
        {
            Term::raw(then.op().clone(), pairwise())
        }
        ((Op::Splice, [a, i, x]), (Op::Splice, [b, j, y])) if a == b && i == j && certain && same(&len(x), &len(y)) => {
            splice(a, i, &ite(condition, x, y))
        }
        ((Op::Ite, [inner, a, _]), _) if inner == condition && certain => ite(condition, a, otherwise),
        (_, (Op::Ite, [inner, _, b])) if inner == condition && certain => ite(condition, then, b),
        ((Op::Ite, [inner, a, b]), _) if b == otherwise => ite(&and(vec![condition.clone(), inner.clone()]), a, b),
        (_, (Op::Ite, [inner, a, b])) if a == then => ite(&or(vec![condition.clone(), inner.clone()]), a, b),
        ((Op::Unknown(_), _), _) | (_, (Op::Unknown(_), _))
            if !certain && !keeps_identity(then) && !keeps_identity(otherwise) =>
        {
            unknown_among(&[then.clone(), otherwise.clone(), condition.clone()])?
        }
        _ => return None,
    })
}

/// Whether a value should survive a merge with an unknown one, because its origin is still of use.
fn keeps_identity(term: &Term) -> bool {
    is_address(term) || term.is(&Op::Ite) && term.args()[1..].iter().any(keeps_identity)
}

/// Recognises a negative axis being turned around, and a scalar being given one dimension.
fn normalisation(condition: &Term, then: &Term, otherwise: &Term) -> Option<Term> {
    match condition.parts() {
        (Op::Lt, [axis, zero]) if zero.as_int() == Some(0) && axis == otherwise => {
            let rank = sub(then, axis);
            (!rank.contains(axis) && is_non_negative(&rank)).then(|| Term::raw(Op::Wrap, vec![axis.clone(), rank]))
        }
        (Op::Eq, [a, b]) if !a.is_opaque() && ((a, b) == (then, otherwise) || (b, a) == (then, otherwise)) => {
            Some(otherwise.clone())
        }
        (Op::Eq, [rank, zero]) if zero.as_int() == Some(0) && rank.is(&Op::Len) => {
            let (shape, one) = (&rank.args()[0], list(vec![int(1)]));
            if otherwise == shape && (*then == one || *then == concat(vec![shape.clone(), one])) {
                Some(at_least_1d(shape))
            } else if otherwise == shape && *then == list(Vec::new()) {
                Some(shape.clone())
            } else {
                (otherwise == rank && then.as_int() == Some(1)).then(|| len(&at_least_1d(shape)))
            }
        }
        _ => None,
    }
}
