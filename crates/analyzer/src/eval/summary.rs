//! Closed forms for what a loop does to a variable, given what one iteration does to it.

use super::state::{Place, State};
use crate::symbolic::*;

/// The values that a loop's variable takes: `from..to`, backward if `descending`.
pub struct Range {
    pub var: Term,
    pub from: Term,
    pub to: Term,
    pub descending: bool,
}

/// A place that the loop changes.
pub struct Carried {
    pub place: Place,
    /// Its value before the loop.
    pub before: Term,
    /// Its value at the start of an iteration.
    pub stand_in: Term,
}

impl Carried {
    pub fn covers(&self, place: &Place) -> bool {
        self.place.cell == place.cell && place.steps.starts_with(&self.place.steps)
    }
}

/// Adds the places in which two states differ, as narrowly as they can be named without the loop's variable.
pub fn changed_places(before: &State, after: &State, var: Option<&Term>, found: &mut Vec<Place>) {
    for (cell, (old, new)) in before.cells.iter().zip(after.cells.iter()).enumerate() {
        if old != new {
            narrow(old, new, Place::cell(cell), var, found);
        }
    }
}

fn narrow(old: &Term, new: &Term, place: Place, var: Option<&Term>, found: &mut Vec<Place>) {
    match new.parts() {
        _ if old == new => {}
        (Op::Record(_), fields) if old.op() == new.op() && old.args().len() == fields.len() => {
            for ((name, a), (_, b)) in old.fields().zip(new.fields()).filter(|((_, a), (_, b))| a != b) {
                narrow(a, b, place.field(name), var, found);
            }
        }
        // One shape of a list of outputs, chosen by an outer loop.
        (Op::Splice, [base, at, replacement])
            if var.is_some_and(|var| !at.contains(var))
                && at.find(&is_carried).is_none()
                && matches!(replacement.args(), [only] if is_sequence(only))
                && (old == base || (old.is(&Op::Splice) && old.args()[..2] == new.args()[..2])) =>
        {
            narrow(&index(old, at), &replacement.args()[0], place.then(at.clone()), var, found);
        }
        _ if !found.contains(&place) => found.push(place),
        _ => {}
    }
}

fn is_carried(term: &Term) -> bool {
    matches!(term.op(), Op::Carried(_))
}

/// Applies `leaf` to each arm of a conditional value.
fn per_arm(term: &Term, leaf: &dyn Fn(&Term) -> Option<Term>) -> Option<Term> {
    match term.parts() {
        (Op::Ite, [condition, a, b]) => Some(ite(condition, &per_arm(a, leaf)?, &per_arm(b, leaf)?)),
        _ => leaf(term),
    }
}

pub struct Summary<'l> {
    /// `None` if the number of iterations is not known, even as a formula.
    range: Option<&'l Range>,
    carried: &'l [Carried],
    after: &'l State,
    /// Stand-ins whose value in each iteration is known.
    solved: Vec<(Term, Term)>,
}

impl<'l> Summary<'l> {
    pub fn new(range: Option<&'l Range>, carried: &'l [Carried], after: &'l State) -> Self {
        let mut summary = Self { range, carried, after, solved: Vec::new() };
        let Some(range) = range.filter(|_| after.live) else { return summary };
        let done = if range.descending { sub(&plus(&range.to, -1), &range.var) } else { sub(&range.var, &range.from) };
        for one in carried {
            let next = after.load(&one.place);
            if let Some(stride) = sub(&next, &one.stand_in).as_int() {
                summary.solved.push((one.stand_in.clone(), add(&one.before, &mul(&int(stride), &done))));
            } else if let Some(first) = first_seen(one, &next, range) {
                summary.solved.push((one.stand_in.clone(), first));
            } else if let Some(latest) =
                summary.independent(next).filter(|next| !next.is_opaque() && !is_sequence(next))
            {
                // It holds what the iteration before left in it.
                let earlier = latest.replace(&range.var, &plus(&range.var, if range.descending { 1 } else { -1 }));
                summary.solved.push((one.stand_in.clone(), ite(&eq(&done, &int(0)), &one.before, &earlier)));
            }
        }
        summary
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.carried.iter().map(|one| one.place.clone())
    }

    fn solve(&self, term: &Term) -> Term {
        term.rewrite(&|part| self.solved.iter().find(|(stand_in, _)| stand_in == part).map(|(_, value)| value.clone()))
    }

    /// The term, if it does not depend on earlier iterations of this loop.
    fn independent(&self, term: Term) -> Option<Term> {
        self.carried.iter().all(|one| !term.contains(&one.stand_in)).then_some(term)
    }

    pub fn for_all(&self, condition: &Term) -> Option<Term> {
        let Range { var, from, to, .. } = self.range?;
        Some(all(var, from, to, &self.independent(self.solve(condition))?))
    }

    /// `breaks` holds the condition and the state of each path that leaves by `break`.
    pub fn final_value(&self, one: &Carried, breaks: &[(Term, &State)]) -> Term {
        let closed = match (self.range, breaks) {
            (Some(range), []) if self.after.live => self.close(one, range),
            (Some(range), [(condition, state)]) => self.close_search(one, range, condition, state),
            _ => None,
        };
        closed.unwrap_or_else(|| unknown("a loop's effect on a variable has no closed form here"))
    }

    /// A loop that only sets a flag and breaks.
    fn close_search(&self, one: &Carried, range: &Range, condition: &Term, broken: &State) -> Option<Term> {
        let found = self.independent(broken.load(&one.place)).filter(|value| !value.contains(&range.var))?;
        let untouched = self.after.live && self.after.load(&one.place) == one.stand_in;
        Some(ite(&self.for_all(&not(condition)).filter(|_| untouched)?, &one.before, &found))
    }

    fn close(&self, one: &Carried, range: &Range) -> Option<Term> {
        let Range { var, from, to, .. } = range;
        let (own, before) = (&one.stand_in, &one.before);
        let raw = self.after.load(&one.place);
        if let Some(stride) = sub(&raw, own).as_int() {
            return Some(add(before, &mul(&int(stride), &sub(to, from))));
        }
        if let Some(first) = first_seen(one, &raw, range) {
            return Some(first);
        }
        let next = self.solve(&raw);
        if let Some(value) = self.independent(next.clone()) {
            let last = if range.descending { from.clone() } else { plus(to, -1) };
            return Some(ite(&lt(from, to), &value.replace(var, &last), before));
        }
        let rest_of = |op: &Op| {
            let (kept, rest): (Vec<Term>, Vec<Term>) =
                operands(op, &next).iter().cloned().partition(|part| part == own);
            self.independent(Term::raw(op.clone(), rest)).filter(|_| kept.len() == 1).map(|rest| rest.args().to_vec())
        };
        match next.op() {
            Op::Or => Some(or(vec![before.clone(), any(var, from, to, &or(rest_of(&Op::Or)?))])),
            Op::And => Some(and(vec![before.clone(), all(var, from, to, &and(rest_of(&Op::And)?))])),
            _ => self
                .close_appends(one, range, &next)
                .or_else(|| self.close_writes(one, range, &next))
                .or_else(|| self.close_number(one, range, &next)),
        }
    }

    fn in_order(&self, range: &Range, pieces: &Term) -> Term {
        let Range { var, from, to, descending } = range;
        let pieces =
            if *descending { pieces.replace(var, &sub(&plus(&add(from, to), -1), var)) } else { pieces.clone() };
        each(var, from, to, &pieces)
    }

    fn close_appends(&self, one: &Carried, range: &Range, next: &Term) -> Option<Term> {
        let pieces = self.independent(appended(next, &one.stand_in)?)?;
        is_sequence(&one.before).then(|| concat(vec![one.before.clone(), self.in_order(range, &pieces)]))
    }

    fn close_writes(&self, one: &Carried, range: &Range, next: &Term) -> Option<Term> {
        let (own, before, Range { var, from, to, .. }) = (&one.stand_in, &one.before, range);
        let at = next.find(&|part| part.is(&Op::Splice) && part.args()[0] == *own)?.args()[1].clone();
        let written = |untouched: &Term| {
            per_arm(next, &|arm| match arm.parts() {
                (Op::Splice, [base, position, items]) if base == own && *position == at => Some(items.clone()),
                _ => (arm == own).then(|| untouched.clone()),
            })
        };
        // `out[next++] = value` under a condition.
        if let Some(counter) = self.carried.iter().find(|other| other.stand_in == at) {
            let pieces = self.independent(written(&list(Vec::new()))?)?;
            let stride = per_arm(&self.solve(&self.after.load(&counter.place)), &|arm| Some(sub(arm, &at)))?;
            return (stride == len(&pieces)).then(|| splice(before, &counter.before, &self.in_order(range, &pieces)));
        }
        let (at, old) = (self.independent(at.clone())?, index(own, &at));
        let items = written(&list(vec![old.clone()])).filter(|items| len(items).as_int() == Some(1))?;
        let value = index(&items, &int(0));
        let (shift, mirror) = (sub(&at, var), add(&at, var));
        // An element that no earlier iteration has written still has its value from before the loop.
        let is_untouched = |read: &Term| match sub(read, &at).as_int() {
            Some(ahead) => ahead == 0 || (!shift.contains(var) && (ahead < 0) == range.descending),
            None => !shift.contains(var) && !read.contains(var) && at_most(&plus(read, 1), &add(from, &shift)),
        };
        let earlier = |part: &Term| match part.parts() {
            (Op::Index, [base, read]) if base == own && is_untouched(read) => Some(index(before, read)),
            (Op::Len, [base]) if base == own => Some(len(before)),
            _ => None,
        };
        let value = self.independent(value.rewrite(&earlier))?;
        if !shift.contains(var) {
            return Some(splice(before, &add(from, &shift), &each(var, from, to, &list(vec![value]))));
        }
        if !mirror.contains(var) {
            let mirrored = value.replace(var, &sub(&plus(&add(from, to), -1), var));
            return Some(splice(before, &sub(&mirror, &plus(to, -1)), &each(var, from, to, &list(vec![mirrored]))));
        }
        // The same value at positions that a list names, as in `out[axes[i]] = 1`.
        let Op::Carried(id) = own.op() else { return None };
        let position = Term::leaf(Op::Var(*id, true));
        let hits = self.independent(per_arm(next, &|arm| Some(boolean(arm != own)))?)?;
        let stored = next.collect(&|part| part.is(&Op::Splice) && part.args()[0] == *own);
        let [stored] = &stored[..] else { return None };
        let value = self.independent(index(&stored.args()[2], &int(0)))?;
        let element = ite(&any(var, from, to, &and(vec![hits, eq(&at, &position)])), &value, &index(before, &position));
        (!value.contains(var)).then(|| each(&position, &int(0), &len(before), &list(vec![element])))
    }

    fn close_number(&self, one: &Carried, range: &Range, next: &Term) -> Option<Term> {
        let (own, before, Range { var, from, to, .. }) = (&one.stand_in, &one.before, range);
        let fold = |name, term: Option<Term>| {
            Some(apply(name, vec![each(var, from, to, &list(vec![self.independent(term?)?]))]))
        };
        let factor = |op: Op| {
            per_arm(next, &|arm| match arm.parts() {
                (found, [a, b]) if *found == op && a == own => Some(b.clone()),
                (Op::Mul, [a, b]) if op == Op::Mul && b == own => Some(a.clone()),
                _ => (arm == own).then(|| int(1)),
            })
        };
        if let Some(sum) = fold("sum", per_arm(next, &|arm| Some(sub(arm, own)))) {
            return Some(add(before, &sum));
        }
        if let Some(product) = fold("prod", factor(Op::Mul)) {
            return Some(mul(before, &product));
        }
        if let Some(product) = fold("prod", factor(Op::Div)) {
            return Some(div(before, &product));
        }
        let (condition, value) = match next.parts() {
            (Op::Ite, [condition, value, kept]) if kept == own => (condition.clone(), value),
            (Op::Ite, [condition, kept, value]) if kept == own => (not(condition), value),
            _ => return None,
        };
        let value = self.independent(value.clone()).filter(|value| !value.contains(var))?;
        Some(ite(&any(var, from, to, &self.independent(condition)?), &value, before))
    }
}

/// What one iteration adds to the end of `own`.
fn appended(next: &Term, own: &Term) -> Option<Term> {
    per_arm(next, &|arm| match arm.parts() {
        (Op::Concat, [first, rest @ ..]) => Some(concat([&[appended(first, own)?], rest].concat())),
        _ => (arm == own).then(|| list(Vec::new())),
    })
}

/// `if (kept == UNSET) kept = value;` keeps the first iteration's value.
fn first_seen(one: &Carried, next: &Term, range: &Range) -> Option<Term> {
    let (Op::Ite, [condition, value, kept]) = next.parts() else { return None };
    let is_first = *condition == eq(&one.stand_in, &one.before) && *kept == one.stand_in && !range.descending;
    (is_first && eq(value, &one.before).as_bool() == Some(false)).then(|| value.replace(&range.var, &range.from))
}
