//! Replacing parts of a term, and simplifying it again.

use super::*;

impl Term {
    /// Replaces the outermost nodes for which `rule` has an answer, and simplifies what is around them.
    pub fn rewrite(&self, rule: &dyn Fn(&Term) -> Option<Term>) -> Term {
        rule(self).unwrap_or_else(|| self.map_args(&|arg| arg.rewrite(rule)))
    }

    pub fn map_args(&self, change: &dyn Fn(&Term) -> Term) -> Term {
        let args: Vec<Term> = self.args().iter().map(change).collect();
        if args == self.args() { self.clone() } else { rebuild(self.op(), args) }
    }

    pub fn replace(&self, old: &Term, new: &Term) -> Term {
        self.rewrite(&|term| (term == old).then(|| new.clone()))
    }
}

fn rebuild(op: &Op, args: Vec<Term>) -> Term {
    match (op, &args[..]) {
        (Op::Add, _) => args.iter().fold(int(0), |sum, arg| add(&sum, arg)),
        (Op::Mul, _) => args.iter().fold(int(1), |product, arg| mul(&product, arg)),
        (Op::Div, [a, b]) => div(a, b),
        (Op::Rem, [a, b]) => rem(a, b),
        (Op::Wrap, [axis, rank]) => ite(&lt(axis, &int(0)), &add(axis, rank), axis),
        (Op::Apply(name), _) => apply(name, args),
        (Op::Eq, [a, b]) => eq(a, b),
        (Op::Lt, [a, b]) => lt(a, b),
        (Op::Not, [a]) => not(a),
        (Op::And, _) => and(args),
        (Op::Or, _) => or(args),
        (Op::Ite, [condition, a, b]) => ite(condition, a, b),
        (Op::All, [var, from, to, body]) => all(var, from, to, body),
        (Op::Concat, _) => concat(args),
        (Op::Len, [sequence]) => len(sequence),
        (Op::Index, [sequence, at]) => index(sequence, at),
        (Op::Slice, [sequence, from, to]) => slice(sequence, from, to),
        (Op::Splice, [sequence, at, replacement]) => splice(sequence, at, replacement),
        (Op::Resize, [sequence, length]) => resize(sequence, length),
        (Op::Each, [var, from, to, body]) => each(var, from, to, body),
        (Op::AtLeast1D, [shape]) => at_least_1d(shape),
        _ => Term::raw(op.clone(), args),
    }
}
