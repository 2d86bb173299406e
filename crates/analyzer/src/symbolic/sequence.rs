//! Shapes, lists and maps.

use super::{
    Op, Sort, Term, add, apply, at_most, element_count, eq, int, ite, list, lt, operands, or, plus, same, sub, unknown,
    unset,
};

/// The longest list that is written out element by element.
const MAX_LIST: i64 = 20_000;

pub fn is_sequence(term: &Term) -> bool {
    match term.parts() {
        (Op::Ite, [_, a, b]) => is_sequence(a) || is_sequence(b),
        (op, _) => matches!(
            op,
            Op::List
                | Op::Map
                | Op::Concat
                | Op::Slice
                | Op::Splice
                | Op::Resize
                | Op::Each
                | Op::AtLeast1D
                | Op::ShapeOf
                | Op::DataOf
                | Op::Unset
                | Op::TensorList(_)
                | Op::Param(_, Sort::List)
                | Op::Apply("broadcast" | "reduce")
        ),
    }
}

pub fn len(sequence: &Term) -> Term {
    match sequence.parts() {
        (Op::List | Op::Map, items) => int(items.len() as i64),
        (Op::Str(text), _) => int(text.len() as i64),
        (Op::Unset, _) => int(0),
        (Op::Concat, parts) => parts.iter().fold(int(0), |sum, part| add(&sum, &len(part))),
        (Op::Slice, [_, from, to]) => sub(to, from),
        (Op::Splice, [base, ..]) => len(base),
        (Op::Resize, [_, length]) => length.clone(),
        (Op::DataOf, [tensor]) => element_count(tensor),
        (Op::Each, [_, from, to, body]) if len(body).as_int().is_some() => super::mul(&len(body), &sub(to, from)),
        (Op::Ite, [condition, a, b]) => ite(condition, &len(a), &len(b)),
        _ => Term::strict(Op::Len, vec![sequence.clone()]),
    }
}

pub fn at_least_1d(shape: &Term) -> Term {
    match eq(&len(shape), &int(0)).as_bool() {
        Some(true) => list(vec![int(1)]),
        Some(false) => shape.clone(),
        None => Term::strict(Op::AtLeast1D, vec![shape.clone()]),
    }
}

pub fn concat(parts: Vec<Term>) -> Term {
    let mut joined: Vec<Term> = Vec::new();
    for part in parts.iter().flat_map(|part| operands(&Op::Concat, part)) {
        if part.is(&Op::Unset) || (part.is(&Op::List) && part.args().is_empty()) {
            continue;
        }
        let merged = joined.last().and_then(|last| match (last.parts(), part.parts()) {
            ((Op::List, a), (Op::List, b)) => Some(list([a, b].concat())),
            ((Op::Slice, [a, from, middle]), (Op::Slice, [b, next, to])) if a == b && same(middle, next) => {
                Some(slice(a, from, to))
            }
            _ => None,
        });
        if merged.is_some() {
            joined.pop();
        }
        joined.push(merged.unwrap_or_else(|| part.clone()));
    }
    match joined.len() {
        0 => list(Vec::new()),
        1 => joined.remove(0),
        _ => Term::strict(Op::Concat, joined),
    }
}

pub fn index(sequence: &Term, at: &Term) -> Term {
    match sequence.parts() {
        (Op::List | Op::Map, items) => match (at.as_int(), at.parts()) {
            (Some(at), _) => {
                let item = usize::try_from(at).ok().and_then(|at| items.get(at));
                return item.cloned().unwrap_or_else(|| unknown("an index is out of range"));
            }
            (_, (Op::Ite, [condition, a, b])) => {
                // Reading past the end is never what the code means, so the other arm is the one taken.
                let is_inside = |at: &Term| at.as_int().is_none_or(|at| (0..items.len() as i64).contains(&at));
                return match (is_inside(a), is_inside(b)) {
                    (true, true) => ite(condition, &index(sequence, a), &index(sequence, b)),
                    (first, _) => index(sequence, if first { a } else { b }),
                };
            }
            (_, (Op::Position, [_, key])) if !items.is_empty() => {
                let last = items[items.len() - 1].clone();
                return items.iter().rev().fold(last, |rest, item| ite(&eq(key, key_of(sequence, item)), item, &rest));
            }
            _ => {}
        },
        (Op::Unset, _) => return unset(),
        (Op::Slice, [base, from, _]) => return index(base, &add(from, at)),
        (Op::Resize, [base, _]) => return index(base, at),
        (Op::Ite, [condition, a, b]) => return ite(condition, &index(a, at), &index(b, at)),
        (Op::Each, [var, from, _, body]) if len(body).as_int() == Some(1) => {
            return index(body, &int(0)).replace(var, &add(from, at));
        }
        (Op::Splice, [base, from, replacement]) => {
            let (offset, length) = (sub(at, from), len(replacement));
            let (inside, offset) = match length.as_int() {
                Some(1) => (eq(at, from), int(0)),
                _ => (super::and(vec![super::not(&lt(at, from)), lt(&offset, &length)]), offset),
            };
            return choose(&inside, || index(replacement, &offset), || index(base, at));
        }
        (Op::Concat, [first, rest @ ..]) => {
            let length = len(first);
            return choose(&lt(at, &length), || index(first, at), || index(&concat(rest.to_vec()), &sub(at, &length)));
        }
        _ => {}
    }
    Term::strict(Op::Index, vec![sequence.clone(), at.clone()])
}

fn choose(condition: &Term, then: impl Fn() -> Term, otherwise: impl Fn() -> Term) -> Term {
    match condition.as_bool() {
        Some(true) => then(),
        Some(false) => otherwise(),
        None => ite(condition, &then(), &otherwise()),
    }
}

pub fn slice(sequence: &Term, from: &Term, to: &Term) -> Term {
    if at_most(to, from) {
        return list(Vec::new());
    }
    if from.as_int() == Some(0) && same(to, &len(sequence)) {
        return sequence.clone();
    }
    match (sequence.parts(), from.as_int(), to.as_int()) {
        ((Op::List, items), Some(from @ 0..), Some(to)) => {
            return items
                .get(from as usize..to as usize)
                .map_or_else(|| unknown("a range is out of bounds"), |part| list(part.to_vec()));
        }
        ((Op::Slice, [base, start, _]), ..) => return slice(base, &add(start, from), &add(start, to)),
        ((Op::Resize, [base, _]), ..) => return slice(base, from, to),
        ((Op::Splice, [base, at, replacement]), ..)
            if at_most(to, at) || at_most(&add(at, &len(replacement)), from) =>
        {
            return slice(base, from, to);
        }
        ((Op::Concat, [first, rest @ ..]), ..) => {
            let (length, rest) = (len(first), concat(rest.to_vec()));
            if at_most(to, &length) {
                return slice(first, from, to);
            } else if at_most(&length, from) {
                return slice(&rest, &sub(from, &length), &sub(to, &length));
            } else if at_most(from, &length) && (at_most(&length, to) || same(to, &len(sequence))) {
                return concat(vec![slice(first, from, &length), slice(&rest, &int(0), &sub(to, &length))]);
            }
        }
        _ => {}
    }
    Term::strict(Op::Slice, vec![sequence.clone(), from.clone(), to.clone()])
}

pub fn splice(sequence: &Term, at: &Term, replacement: &Term) -> Term {
    match (sequence.parts(), at.as_int(), replacement.parts()) {
        (_, _, (Op::List, [])) => return sequence.clone(),
        ((Op::List | Op::Map, items), Some(at @ 0..MAX_LIST), (Op::List, new)) => {
            let (mut items, at) = (items.to_vec(), at as usize);
            items.resize(items.len().max(at + new.len()), unset());
            items[at..at + new.len()].clone_from_slice(new);
            return Term::raw(sequence.op().clone(), items);
        }
        ((Op::Ite, [condition, a, b]), ..)
            if a.is(&Op::List) || b.is(&Op::List) || a.is(&Op::Splice) || b.is(&Op::Splice) =>
        {
            // A position that is counted from the end is so in each arm.
            let back = sub(at, &len(sequence)).as_int().filter(|_| at.as_int().is_none());
            let arm =
                |arm: &Term| splice(arm, &back.map_or_else(|| at.clone(), |back| plus(&len(arm), back)), replacement);
            return ite(condition, &arm(a), &arm(b));
        }
        ((Op::Splice, [base, from, earlier]), ..) if same(from, at) && same(&len(earlier), &len(replacement)) => {
            return splice(base, at, replacement);
        }
        _ => {}
    }
    let spliced = Term::raw(Op::Splice, vec![sequence.clone(), at.clone(), replacement.clone()]);
    let length = len(sequence);
    match written_prefix(&spliced) {
        Some(prefix) if same(&len(&prefix), &length) => prefix,
        _ if at.is_unknown() => at.clone(),
        _ => spliced,
    }
}

/// The writes stacked on a sequence, joined, if together they fill it from the start without gap or overlap.
pub fn written_prefix(sequence: &Term) -> Option<Term> {
    let (mut writes, mut base) = (Vec::new(), sequence);
    while let (Op::Splice, [inner, at, replacement]) = base.parts() {
        writes.push((at, replacement));
        base = inner;
    }
    let (mut end, mut parts) = (int(0), Vec::new());
    while !writes.is_empty() {
        let (_, replacement) = writes.remove(writes.iter().position(|(at, _)| same(at, &end))?);
        end = add(&end, &len(replacement));
        parts.push(replacement.clone());
    }
    (!parts.is_empty()).then(|| concat(parts))
}

pub fn resize(sequence: &Term, length: &Term) -> Term {
    if length.as_int() == Some(0) {
        return list(Vec::new());
    }
    if let Some(prefix) = written_prefix(sequence).filter(|prefix| same(&len(prefix), length)) {
        return prefix;
    }
    match (sequence.parts(), length.as_int()) {
        ((Op::List | Op::Unset, items), Some(length @ 0..MAX_LIST)) => {
            list(items.iter().cloned().chain(std::iter::repeat_with(unset)).take(length as usize).collect())
        }
        ((Op::List, []), _) => resize(&unset(), length),
        ((Op::Resize, [base, _]), _) => resize(base, length),
        _ if at_most(length, &len(sequence)) => slice(sequence, &int(0), length),
        _ => match length.parts() {
            (Op::Ite, [condition, a, b]) if a.as_int().is_some() && b.as_int().is_some() => {
                ite(condition, &resize(sequence, a), &resize(sequence, b))
            }
            _ => Term::raw(Op::Resize, vec![sequence.clone(), length.clone()]),
        },
    }
}

/// `count` copies of `value`.
pub fn repeat(value: &Term, count: &Term) -> Term {
    match count.as_int() {
        Some(count @ 0..MAX_LIST) => list(vec![value.clone(); count as usize]),
        _ => each(&Term::leaf(Op::Var(0, true)), &int(0), count, &list(vec![value.clone()])),
    }
}

/// The sequences that `body` gives for each value of `var` in `from..to`, joined.
pub fn each(var: &Term, from: &Term, to: &Term, body: &Term) -> Term {
    if at_most(to, from) || len(body).as_int() == Some(0) {
        return list(Vec::new());
    }
    if let (Some(from), Some(to @ ..64)) = (from.as_int().filter(|from| *from >= 0), to.as_int()) {
        return concat((from..to).map(|value| body.replace(var, &int(value))).collect());
    }
    if let (Op::List, [element]) = body.parts()
        && let (Op::Index, [sequence, at]) = element.parts()
        && !sequence.contains(var)
        && !sub(at, var).contains(var)
    {
        let shift = sub(at, var);
        return slice(sequence, &add(from, &shift), &add(to, &shift));
    }
    Term::strict(Op::Each, vec![var.clone(), from.clone(), to.clone(), body.clone()])
}

/// The sequence with `items` put in before position `at`, and `removed` elements taken out there.
pub fn insert(sequence: &Term, at: &Term, removed: i64, items: Term) -> Term {
    concat(vec![slice(sequence, &int(0), at), items, slice(sequence, &plus(at, removed), &len(sequence))])
}

fn key_of<'a>(container: &Term, item: &'a Term) -> &'a Term {
    item.args().first().filter(|_| container.is(&Op::Map)).unwrap_or(item)
}

pub fn contains_key(container: &Term, key: &Term) -> Term {
    match container.parts() {
        (Op::List | Op::Map, items) => or(items.iter().map(|item| eq(key, key_of(container, item))).collect()),
        (Op::Ite, [condition, a, b]) => ite(condition, &contains_key(a, key), &contains_key(b, key)),
        _ => apply("contains", vec![container.clone(), key.clone()]),
    }
}

/// The index of `key`, or the container's length if it is missing.
pub fn position(container: &Term, key: &Term) -> Term {
    if matches!(container.op(), Op::List | Op::Map) {
        let mut matches = container.args().iter().map(|item| eq(key, key_of(container, item)).as_bool()).enumerate();
        match matches.find(|(_, matches)| *matches != Some(false)) {
            None => return len(container),
            Some((at, Some(_))) => return int(at as i64),
            Some((_, None)) => {}
        }
    }
    Term::strict(Op::Position, vec![container.clone(), key.clone()])
}
