//! Conditions: connectives and quantifiers.

use super::{Op, Sort, Term, add, at_most, boolean, eq, int, ite, lt, slice, sub};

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
pub fn is_address(term: &Term) -> bool {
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
            Some(slice(sequence, &add(from, &shift), &add(to, &shift)))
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
