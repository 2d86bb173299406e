//! Turns the final state of an output into a formula that a person can read.

use std::collections::HashMap;

use super::render::{alike, python};
use super::{Op, Sort, Term, add, concat, int, ite, len, not, null, slice, written_prefix};

/// Repeated parts of at least this many nodes get a name.
const NAMED_FROM_NODES: u32 = 14;

pub struct Formula {
    /// Assignments that come before the expression.
    pub bindings: Vec<String>,
    pub expr: String,
}

/// Replaces in-place writes by slices and joins. A shape that one branch leaves unwritten is `None` there.
pub fn settle(shape: &Term) -> Term {
    match shape.parts() {
        (Op::Ite, [condition, a, b]) => {
            let is_blank = |arm: &Term| {
                arm.is(&Op::Unset)
                    || matches!(arm.parts(), (Op::List, [first, ..]) if first.is(&Op::Unset) && arm.args().iter().all(|size| size == first))
            };
            let arm = |arm: &Term| if is_blank(arm) { null() } else { settle(arm) };
            let (a, b) = (arm(a), arm(b));
            if alike(&a, &b) { a } else { ite(&without_writes(condition), &a, &b) }
        }
        // The sizes that are not set stay 0, which matters little in a tensor that is empty anyway.
        (Op::List, sizes) if sizes.contains(&int(0)) => without_writes(&shape.replace(&super::unset(), &int(0))),
        _ => without_writes(shape),
    }
}

fn without_writes(term: &Term) -> Term {
    let (Op::Splice, [base, at, replacement]) = term.parts() else { return term.map_args(&without_writes) };
    // A blank shape that is filled by a filtering loop has a length that cannot be compared.
    let filtered = |prefix: &Term| len(prefix).find(&|part| part.is(&Op::Each)).is_some();
    if let Some(prefix) = written_prefix(term).filter(|prefix| filtered(prefix) && base.contains(&super::unset())) {
        return without_writes(&prefix);
    }
    let end = add(at, &len(replacement));
    let settled = if base.contains(&super::unset()) { base.clone() } else { without_writes(base) };
    let parts = [slice(&settled, &int(0), at), replacement.clone(), slice(&settled, &end, &len(base))];
    concat(parts.iter().map(without_writes).collect())
}

/// The formula for a settled shape, or why there is none.
pub fn formula(shape: &Term) -> Result<Formula, String> {
    if let Some(reason) = shape.why_opaque() {
        return Err(reason.to_owned());
    }
    if has_open_dimension(shape) {
        return Err("the inference leaves a dimension open (-1), so it depends on the data".to_owned());
    }
    if shape.find(&|part| matches!(part.op(), Op::Unset | Op::Resize)).is_some() {
        return Err("the inference is not seen to set every dimension".to_owned());
    }
    let mut named = Vec::new();
    let shape = name_repeats(rebind_normalised(shape.clone(), &mut named), &mut named);
    let unwritable = || "the rule uses an operation that has no Python form here".to_owned();
    let binding = |(name, value): &(Term, Term)| Some(format!("{} = {}", python(name)?, python(value)?));
    Ok(Formula {
        bindings: named.iter().map(binding).collect::<Option<_>>().ok_or_else(unwritable)?,
        expr: python(&shape).ok_or_else(unwritable)?,
    })
}

/// Whether a dimension is -1 in the ordinary case, and not merely for an empty tensor or a senseless attribute.
fn has_open_dimension(shape: &Term) -> bool {
    match shape.parts() {
        (Op::Int(size), _) => *size < 0,
        (Op::Ite, [condition, _, otherwise]) if is_degenerate(condition) => has_open_dimension(otherwise),
        (Op::Ite, [condition, then, _]) if is_degenerate(&not(condition)) => has_open_dimension(then),
        (Op::List | Op::Concat, parts) | (Op::Ite, [_, parts @ ..]) => parts.iter().any(has_open_dimension),
        (Op::Each, [.., body]) => has_open_dimension(body),
        _ => false,
    }
}

/// Whether a condition holds only where some size is zero or negative.
fn is_degenerate(condition: &Term) -> bool {
    match condition.parts() {
        (Op::Or, parts) => parts.iter().all(is_degenerate),
        (Op::And, parts) => parts.iter().any(is_degenerate),
        (Op::Eq, [size, limit]) => {
            // One dimension is also how a shape of unknown rank looks.
            let is_unknown_rank = *limit == int(1) && size.is(&Op::Len) && size.args()[0].is(&Op::ShapeOf);
            is_unknown_rank
                || matches!(limit.op(), Op::Int(-1))
                || (*limit == int(0) && !matches!(size.op(), Op::Param(..)))
        }
        // Or a tensor has too few values to read the sizes from.
        (Op::Lt, [size, limit]) => {
            matches!(limit.op(), Op::Int(0 | 1)) || (size.is(&Op::Apply("prod")) && limit.is_constant())
        }
        (Op::Not, [inner]) => matches!(inner.parts(), (Op::Lt, [limit, _]) if *limit == int(0)),
        _ => false,
    }
}

/// Where an axis or a shape occurs only in its normalised form, normalises it once, under its own name.
fn rebind_normalised(mut shape: Term, named: &mut Vec<(Term, Term)>) -> Term {
    for op in [Op::AtLeast1D, Op::Wrap] {
        for normalised in shape.collect(&|part| part.is(&op)) {
            let subject = &normalised.args()[0];
            let is_plain = matches!(subject.op(), Op::Param(..) | Op::ScalarOf | Op::ShapeOf) && subject.size() <= 2;
            if has_free_variable(&normalised) || (!is_plain && op != Op::Wrap) {
                continue;
            }
            let Some(spelling) = python(subject).filter(|_| is_plain) else {
                let name = Term::leaf(Op::Param(format!("t{}", named.len() + 1).into(), Sort::Int));
                shape = replace_verbatim(&shape, &normalised, &name);
                named.push((name, normalised));
                continue;
            };
            let alias = Term::leaf(Op::Param(spelling.into(), if op == Op::Wrap { Sort::Int } else { Sort::List }));
            // An attribute is its own alias, so the test for other uses needs a stand-in that differs from it.
            if !replace_verbatim(&shape, &normalised, &null()).contains(subject) {
                shape = replace_verbatim(&shape, &normalised, &alias);
                named.push((alias, normalised.clone()));
            }
        }
    }
    shape
}

fn replace_verbatim(term: &Term, old: &Term, new: &Term) -> Term {
    if term == old {
        return new.clone();
    }
    Term::raw(term.op().clone(), term.args().iter().map(|arg| replace_verbatim(arg, old, new)).collect())
}

fn has_free_variable(term: &Term) -> bool {
    term.find(&|part| matches!(part.op(), Op::Var(..))).is_some() && python(term).is_none()
}

fn name_repeats(mut shape: Term, named: &mut Vec<(Term, Term)>) -> Term {
    for number in named.len() + 1.. {
        let (mut counts, mut order, mut pending) = (HashMap::new(), Vec::new(), vec![shape.clone()]);
        while let Some(term) = pending.pop() {
            let count = counts.entry(term.clone()).or_insert(0);
            *count += 1;
            if *count == 1 {
                pending.extend(term.args().iter().filter(|arg| arg.size() >= NAMED_FROM_NODES).cloned());
                order.push(term);
            }
        }
        // The smallest comes first, so that each name is defined before it is used.
        let repeated =
            order.into_iter().filter(|term| counts[term] > 1 && !has_free_variable(term) && !hides_a_length(term));
        let Some(repeated) = repeated.min_by_key(Term::size) else { break };
        let sort = if super::is_float(&repeated) { Sort::Float } else { Sort::Int };
        let name = Term::leaf(Op::Param(format!("t{number}").into(), sort));
        shape = replace_verbatim(&shape, &repeated, &name);
        named.push((name, repeated));
    }
    shape
}

/// A comprehension is written by the lengths of its body's arms, which a name would hide.
fn hides_a_length(term: &Term) -> bool {
    term.is(&Op::List) && term.args().len() == 1
}
