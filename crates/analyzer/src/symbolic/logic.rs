//! Comparisons, connectives and conditional values.

use super::{
    Op, Sort, Term, as_float, at_least_1d, at_most, boolean, bounds, concat, contains_key, int, is_float, is_sequence,
    len, list, same, slice, sub, unknown,
};
use crate::platform::dtype_with_code;

pub fn is_boolean(term: &Term) -> bool {
    match term.parts() {
        (Op::Ite, [_, a, b]) => is_boolean(a) && is_boolean(b),
        (op, _) => matches!(
            op,
            Op::Bool(_)
                | Op::Eq
                | Op::Lt
                | Op::Not
                | Op::And
                | Op::Or
                | Op::All
                | Op::Present
                | Op::Param(_, Sort::Bool)
                | Op::Apply("broadcastable" | "can_cast" | "contains" | "registered")
        ),
    }
}

/// Whether it is a pointer that cannot be null.
fn is_address(term: &Term) -> bool {
    match term.parts() {
        (Op::Index, [tensors, _]) => matches!(tensors.op(), Op::TensorList(_)),
        (op, _) => matches!(
            op,
            Op::Pointer(_)
                | Op::Boxed
                | Op::Cursor
                | Op::Handle(_)
                | Op::Tensor(_)
                | Op::TensorList(_)
                | Op::Computed(_)
                | Op::Variant
                | Op::Apply("upper" | "lower")
                | Op::Record(_)
                | Op::Callable(_)
                | Op::Str(_)
                | Op::Param(_, Sort::Text | Sort::List)
                | Op::List
        ),
    }
}

/// The value as a condition.
pub fn truth(term: &Term) -> Term {
    match term.parts() {
        _ if is_boolean(term) || term.is_unknown() => term.clone(),
        (Op::Ite, [condition, a, b]) => ite(condition, &truth(a), &truth(b)),
        (Op::Carried(_), _) => term.clone(),
        (Op::Null, _) => boolean(false),
        _ if is_address(term) => boolean(true),
        _ => not(&eq(term, &int(0))),
    }
}

pub fn not(term: &Term) -> Term {
    match term.parts() {
        (Op::Bool(value), _) => boolean(!value),
        (Op::Unknown(_), _) => term.clone(),
        (Op::Not, [inner]) => inner.clone(),
        (Op::And, parts) => Term::raw(Op::Or, parts.iter().map(not).collect()),
        (Op::Or, parts) => Term::raw(Op::And, parts.iter().map(not).collect()),
        _ => Term::raw(Op::Not, vec![term.clone()]),
    }
}

pub fn and(parts: Vec<Term>) -> Term {
    connect(Op::And, parts)
}

pub fn or(parts: Vec<Term>) -> Term {
    connect(Op::Or, parts)
}

/// The operands of `op`, or the term itself if it is something else.
pub fn operands<'a>(op: &Op, term: &'a Term) -> &'a [Term] {
    if term.is(op) { term.args() } else { std::slice::from_ref(term) }
}

pub fn opposite(a: &Term, b: &Term) -> bool {
    let negates = |a: &Term, b: &Term| a.is(&Op::Not) && a.args()[0] == *b;
    !a.is_opaque()
        && (negates(a, b)
            || negates(b, a)
            || (a.args().len() == b.args().len() && matches!(a.op(), Op::And | Op::Or) && not(a) == *b))
}

fn connect(op: Op, parts: Vec<Term>) -> Term {
    let (neutral, dual) = if op == Op::And { (true, Op::Or) } else { (false, Op::And) };
    let mut kept: Vec<Term> = Vec::new();
    for part in parts.iter().flat_map(|part| operands(&op, part)) {
        let mut part = part.clone();
        if part.is(&dual) {
            // `a and (a or b)` is `a`, and `a and (not a or b)` is `a and b`.
            if part.args().iter().any(|inner| !inner.is_opaque() && kept.contains(inner)) {
                continue;
            }
            let rest: Vec<Term> =
                part.args().iter().filter(|inner| !kept.iter().any(|k| opposite(k, inner))).cloned().collect();
            if rest.len() < part.args().len() {
                part = connect(dual.clone(), rest);
            }
        }
        if part.as_bool() == Some(!neutral) || kept.iter().any(|earlier| opposite(earlier, &part)) {
            return boolean(!neutral);
        }
        for inner in operands(&op, &part) {
            if inner.as_bool().is_none() && !kept.contains(inner) {
                kept.push(inner.clone());
            }
        }
    }
    match kept.len() {
        0 => boolean(neutral),
        1 => kept.remove(0),
        _ => Term::raw(op, kept),
    }
}

/// Compares each arm of a conditional value, where that settles at least one of them.
fn compare_arms(a: &Term, b: &Term, compare: fn(&Term, &Term) -> Term) -> Option<Term> {
    let (condition, then, otherwise) = match (a.parts(), b.parts()) {
        ((Op::Ite, [condition, x, y]), _) if b.args().is_empty() => (condition, compare(x, b), compare(y, b)),
        (_, (Op::Ite, [condition, x, y])) if a.args().is_empty() => (condition, compare(a, x), compare(a, y)),
        _ => return None,
    };
    let settled = |arm: &Term| !matches!(arm.op(), Op::Eq | Op::Lt);
    (settled(&then) || settled(&otherwise)).then(|| ite(condition, &then, &otherwise))
}

pub fn eq(a: &Term, b: &Term) -> Term {
    if a.is_unknown() || b.is_unknown() {
        return Term::strict(Op::Eq, vec![a.clone(), b.clone()]);
    }
    if a == b && !a.is_opaque() {
        return boolean(true);
    }
    if a.is_constant() && b.is_constant() {
        return match (a.op(), b.op()) {
            (Op::Null, Op::Int(0)) | (Op::Int(0), Op::Null) => boolean(true),
            _ => boolean(as_float(a).is_some() && as_float(a) == as_float(b)),
        };
    }
    if a.is_constant() {
        return eq(b, a);
    }
    if let Some(result) = compare_arms(a, b, eq) {
        return result;
    }
    match (a.parts(), b.parts()) {
        (_, (Op::Null, _)) if is_address(a) => return boolean(false),
        (_, (Op::Null, _)) => return unknown("a pointer of unknown origin is tested"),
        (_, (Op::Bool(_) | Op::Int(0 | 1), _)) if is_boolean(a) => {
            return if b.as_int() == Some(1) { a.clone() } else { not(a) };
        }
        ((Op::Cursor, [_, x]), (Op::Cursor, [_, y])) => return eq(x, y),
        ((Op::Position, [container, key]), _) if same(b, &len(container)) => return not(&contains_key(container, key)),
        (_, (Op::Position, [container, key])) if same(a, &len(container)) => return not(&contains_key(container, key)),
        // An attribute holds a dtype as its code.
        ((Op::Param(_, Sort::Int), _), (Op::Enum(_), _)) if b.as_int().is_some() => {
            return eq(a, &int(b.as_int().unwrap_or(0)));
        }
        ((Op::DtypeOf, _), (Op::Int(code), _)) => {
            return dtype_with_code(*code).map_or(boolean(false), |name| eq(a, &super::enumerator(&name)));
        }
        ((Op::Apply("strcmp"), [x, y]), (Op::Int(0), _)) => return eq(x, y),
        ((Op::DtypeOf, _), (Op::Enum(name), _)) if matches!(&**name, "DT_UNDEFINED" | "DT_MAX") => {
            return boolean(false);
        }
        ((Op::List, x), (Op::List, y)) => {
            return if x.len() == y.len() {
                and(x.iter().zip(y).map(|(x, y)| eq(x, y)).collect())
            } else {
                boolean(false)
            };
        }
        _ => {}
    }
    if !is_sequence(a) && !is_sequence(b) && !matches!(b.op(), Op::Str(_) | Op::Enum(_)) {
        match bounds(&sub(a, b)) {
            (Some(0), Some(0)) => return boolean(true),
            (least, most) if least.is_some_and(|n| n > 0) || most.is_some_and(|n| n < 0) => return boolean(false),
            _ => {}
        }
    }
    Term::raw(Op::Eq, vec![a.clone(), b.clone()])
}

pub fn lt(a: &Term, b: &Term) -> Term {
    if let (Op::Cursor, [_, x], Op::Cursor, [_, y]) = (a.op(), a.args(), b.op(), b.args()) {
        return lt(x, y);
    }
    if let (Op::Wrap, [axis, rank]) = a.parts()
        && rank == b
    {
        return lt(axis, rank);
    }
    if is_float(a) || is_float(b) {
        if let (Some(x), Some(y)) = (as_float(a), as_float(b)) {
            return boolean(x < y);
        }
    } else if let (Some(x), Some(y)) = (a.as_int(), b.as_int()) {
        return boolean(x < y);
    } else {
        match bounds(&sub(a, b)) {
            (_, Some(most)) if most < 0 => return boolean(true),
            (Some(least), _) if least >= 0 => return boolean(false),
            _ => {}
        }
        // For a length or a dimension, `< 1` and `> 0` are tests against zero.
        if b.as_int() == Some(1) && bounds(a).0 == Some(0) {
            return eq(a, &int(0));
        }
        if a.as_int() == Some(0) && bounds(b).0 == Some(0) {
            return not(&eq(b, a));
        }
    }
    compare_arms(a, b, lt).unwrap_or_else(|| Term::strict(Op::Lt, vec![a.clone(), b.clone()]))
}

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
            super::splice(a, i, &ite(condition, x, y))
        }
        ((Op::Ite, [inner, a, _]), _) if inner == condition && certain => ite(condition, a, otherwise),
        (_, (Op::Ite, [inner, _, b])) if inner == condition && certain => ite(condition, then, b),
        ((Op::Ite, [inner, a, b]), _) if b == otherwise => ite(&and(vec![condition.clone(), inner.clone()]), a, b),
        (_, (Op::Ite, [inner, a, b])) if a == then => ite(&or(vec![condition.clone(), inner.clone()]), a, b),
        ((Op::Unknown(_), _), _) | (_, (Op::Unknown(_), _))
            if !certain && !keeps_identity(then) && !keeps_identity(otherwise) =>
        {
            super::unknown_among(&[then.clone(), otherwise.clone(), condition.clone()])?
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
            (!rank.contains(axis) && super::is_non_negative(&rank))
                .then(|| Term::raw(Op::Wrap, vec![axis.clone(), rank]))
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

/// Whether `body` holds for each value of `var` in `from..to`.
pub fn all(var: &Term, from: &Term, to: &Term, body: &Term) -> Term {
    if body.as_bool() == Some(true) || at_most(to, from) {
        return boolean(true);
    }
    if !body.contains(var) {
        return or(vec![not(&lt(from, to)), body.clone()]);
    }
    let window = |element: &Term| match element.parts() {
        (Op::Index, [sequence, at]) if !sequence.contains(var) => {
            let shift = Some(sub(at, var)).filter(|shift| !shift.contains(var))?;
            Some(slice(sequence, &super::add(from, &shift), &super::add(to, &shift)))
        }
        _ => None,
    };
    match body.parts() {
        (Op::And, parts) => return and(parts.iter().map(|part| all(var, from, to, part)).collect()),
        (Op::Lt, [index, limit]) if index == var && !limit.contains(var) && from.as_int() == Some(0) => {
            return not(&lt(limit, to));
        }
        (Op::Eq, [a, b]) => {
            if let (Some(a), Some(b)) = (window(a), window(b)) {
                return eq(&a, &b);
            }
        }
        _ => {}
    }
    Term::strict(Op::All, vec![var.clone(), from.clone(), to.clone(), body.clone()])
}

pub fn any(var: &Term, from: &Term, to: &Term, body: &Term) -> Term {
    not(&all(var, from, to, &not(body)))
}
