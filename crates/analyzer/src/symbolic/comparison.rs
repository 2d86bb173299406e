//! Equality and order.

use super::{
    Op, Sort, Term, and, as_float, boolean, bounds, contains_key, enumerator, int, is_address, is_boolean, is_float,
    is_sequence, ite, len, not, same, sub, unknown,
};
use crate::platform::dtype_with_code;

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
            return dtype_with_code(*code).map_or(boolean(false), |name| eq(a, &enumerator(&name)));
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
