//! Sums in linear form, so that differences cancel, and the other numeric operations.

use super::{Op, Sort, Term, boolean, float, int, ite, len, property, text, unknown};

/// `constant + sum(coefficient * atom)`.
#[derive(Default)]
pub struct Linear {
    pub constant: i64,
    pub atoms: Vec<(Term, i64)>,
}

impl Linear {
    pub fn of(term: &Term) -> Option<Self> {
        let mut linear = Self::default();
        linear.absorb(term, 1)?;
        Some(linear)
    }

    /// `None` on overflow.
    fn absorb(&mut self, term: &Term, scale: i64) -> Option<()> {
        if let Some(value) = term.as_int() {
            self.constant = self.constant.checked_add(value.checked_mul(scale)?)?;
            return Some(());
        }
        match term.parts() {
            (Op::Add, parts) => parts.iter().try_for_each(|part| self.absorb(part, scale))?,
            (Op::Mul, [factor, atom]) if factor.as_int().is_some() => {
                self.absorb(atom, factor.as_int()?.checked_mul(scale)?)?
            }
            _ => match self.atoms.iter_mut().find(|(atom, _)| atom == term && !term.is_opaque()) {
                Some((_, coefficient)) => *coefficient = coefficient.checked_add(scale)?,
                None => self.atoms.push((term.clone(), scale)),
            },
        }
        self.atoms.retain(|(_, coefficient)| *coefficient != 0);
        Some(())
    }

    fn into_term(self) -> Term {
        let scaled = |(atom, coefficient)| {
            if coefficient == 1 { atom } else { Term::strict(Op::Mul, vec![int(coefficient), atom]) }
        };
        let mut parts: Vec<Term> = self.atoms.into_iter().map(scaled).collect();
        if self.constant != 0 || parts.is_empty() {
            parts.push(int(self.constant));
        }
        if parts.len() == 1 { parts.remove(0) } else { Term::strict(Op::Add, parts) }
    }
}

fn combine(parts: &[(&Term, i64)]) -> Term {
    let mut sum = Linear::default();
    match parts.iter().try_for_each(|(term, scale)| sum.absorb(term, *scale)) {
        Some(()) => sum.into_term(),
        None => unknown("an integer overflows"),
    }
}

pub fn as_float(term: &Term) -> Option<f64> {
    if let Op::Float(bits) = term.op() { Some(f64::from_bits(*bits)) } else { term.as_int().map(|value| value as f64) }
}

pub fn is_float(term: &Term) -> bool {
    match term.parts() {
        (Op::Float(_) | Op::Param(_, Sort::Float) | Op::Apply("float"), _) => true,
        (Op::Add | Op::Mul | Op::Div | Op::Apply("min" | "max" | "abs"), args) | (Op::Ite, [_, args @ ..]) => {
            args.iter().any(is_float)
        }
        _ => false,
    }
}

fn fold_floats(a: &Term, b: &Term, operation: fn(f64, f64) -> f64) -> Option<Term> {
    let (x, y) = (as_float(a)?, as_float(b)?);
    (is_float(a) || is_float(b)).then(|| float(operation(x, y)))
}

pub fn add(a: &Term, b: &Term) -> Term {
    match (a.parts(), b.parts()) {
        ((Op::Str(x), _), (Op::Str(y), _)) if x.len() + y.len() < 4096 => text(&format!("{x}{y}")),
        ((Op::Str(_), _), _) | (_, (Op::Str(_), _)) => unknown("text is built at run time"),
        ((Op::Cursor, [base, offset]), _) => Term::raw(Op::Cursor, vec![base.clone(), add(offset, b)]),
        _ => fold_floats(a, b, |x, y| x + y).unwrap_or_else(|| combine(&[(a, 1), (b, 1)])),
    }
}

pub fn sub(a: &Term, b: &Term) -> Term {
    match (a.parts(), b.parts()) {
        ((Op::Cursor, [_, x]), (Op::Cursor, [_, y])) => sub(x, y),
        ((Op::Cursor, _), _) => add(a, &mul(&int(-1), b)),
        _ => fold_floats(a, b, |x, y| x - y).unwrap_or_else(|| combine(&[(a, 1), (b, -1)])),
    }
}

pub fn plus(a: &Term, offset: i64) -> Term {
    add(a, &int(offset))
}

pub fn mul(a: &Term, b: &Term) -> Term {
    fold_floats(a, b, |x, y| x * y).unwrap_or_else(|| match (a.as_int(), b.as_int()) {
        (Some(scale), _) => combine(&[(b, scale)]),
        (_, Some(scale)) => combine(&[(a, scale)]),
        _ => Term::strict(Op::Mul, vec![a.clone(), b.clone()]),
    })
}

pub fn div(a: &Term, b: &Term) -> Term {
    fold_floats(a, b, |x, y| x / y).unwrap_or_else(|| match (a.as_int(), b.as_int()) {
        (Some(x), Some(y)) => x.checked_div(y).map_or_else(|| unknown("it divides by zero"), int),
        (_, Some(1)) => a.clone(),
        _ => Term::strict(Op::Div, vec![a.clone(), b.clone()]),
    })
}

pub fn rem(a: &Term, b: &Term) -> Term {
    match (a.as_int(), b.as_int()) {
        (Some(x), Some(y)) => x.checked_rem(y).map_or_else(|| unknown("it divides by zero"), int),
        _ => Term::strict(Op::Rem, vec![a.clone(), b.clone()]),
    }
}

/// A named pure function, worked out where its arguments allow.
pub fn apply(name: &'static str, args: Vec<Term>) -> Term {
    let folded = match (name, &args[..]) {
        ("min" | "max", [a, b]) => {
            super::lt(a, b).as_bool().map(|less| if less == (name == "min") { a } else { b }.clone())
        }
        ("upper", [a]) => a.as_str().map(|a| text(&a.to_ascii_uppercase())),
        ("lower", [a]) => a.as_str().map(|a| text(&a.to_ascii_lowercase())),
        ("abs", [a]) if is_non_negative(a) => Some(a.clone()),
        ("abs", [a]) => as_float(a).map(|value| if value < 0.0 { mul(&int(-1), a) } else { a.clone() }),
        ("float", [a]) if is_float(a) => Some(a.clone()),
        ("float", [a]) => as_float(a).map(float),
        ("int" | "ceil" | "floor", [a]) if !is_float(a) => Some(a.clone()),
        ("int", [a]) => as_float(a).map(|value| int(value as i64)),
        ("prod" | "sum", [items]) => match items.parts() {
            (Op::List, items) if name == "sum" => Some(items.iter().fold(int(0), |sum, item| add(&sum, item))),
            (Op::List, items) => Some(items.iter().fold(int(1), |product, item| mul(&product, item))),
            (Op::AtLeast1D, [shape]) if name == "prod" => Some(apply(name, vec![shape.clone()])),
            _ => None,
        },
        ("broadcast", [a, b]) if a == b => Some(a.clone()),
        ("broadcast", [a, b] | [b, a]) if len(a).as_int() == Some(0) => Some(b.clone()),
        ("broadcast", [a, b]) if a.is(&Op::Apply(name)) => {
            Some(Term::strict(Op::Apply(name), [a.args(), &args[1..]].concat())).filter(|_| !b.is_unknown())
        }
        ("broadcastable", [a, b]) if a == b && !a.is_opaque() => Some(boolean(true)),
        ("reduce", [shape, axes, keep]) => match axes.parts() {
            (Op::Ite, [condition, a, b]) => {
                let reduce = |axes: &Term| apply(name, vec![shape.clone(), axes.clone(), keep.clone()]);
                Some(ite(condition, &reduce(a), &reduce(b)))
            }
            _ => None,
        },
        _ => None,
    };
    folded.unwrap_or_else(|| Term::strict(Op::Apply(name), args))
}

pub fn element_count(tensor: &Term) -> Term {
    apply("prod", vec![property(Op::ShapeOf, tensor)])
}

pub fn is_non_negative(term: &Term) -> bool {
    bounds(term).0.is_some_and(|least| least >= 0)
}

/// The least and the greatest value that an integer can have, where they are evident.
pub fn bounds(term: &Term) -> (Option<i64>, Option<i64>) {
    if let Some(value) = term.as_int() {
        return (Some(value), Some(value));
    }
    let from_zero = |holds: bool| (holds.then_some(0), None);
    match term.parts() {
        (Op::Len, [shape]) if shape.is(&Op::AtLeast1D) => (Some(1), None),
        (Op::Len | Op::Wrap | Op::Position | Op::Var(_, true) | Op::Apply("abs"), _) => from_zero(true),
        (Op::Index | Op::Apply("prod" | "sum"), [items, ..]) => from_zero(holds_dimensions(items)),
        (Op::Apply("max"), args) => (args.iter().filter_map(|arg| bounds(arg).0).max(), None),
        (Op::Mul, [scale, atom]) if scale.as_int().is_some() => {
            let (scale, (least, most)) = (scale.as_int().unwrap_or(1), bounds(atom));
            let scaled = |bound: Option<i64>| bound?.checked_mul(scale);
            if scale < 0 { (scaled(most), scaled(least)) } else { (scaled(least), scaled(most)) }
        }
        (Op::Mul | Op::Div | Op::Rem | Op::Apply("min" | "int" | "float" | "ceil" | "floor"), args) => {
            from_zero(args.iter().all(is_non_negative))
        }
        (Op::Add, parts) => parts.iter().map(bounds).fold((Some(0), Some(0)), |sum, part| {
            let plus = |a: Option<i64>, b: Option<i64>| a?.checked_add(b?);
            (plus(sum.0, part.0), plus(sum.1, part.1))
        }),
        (Op::Ite, [_, a, b]) => {
            let (a, b) = (bounds(a), bounds(b));
            (a.0.zip(b.0).map(|(a, b)| a.min(b)), a.1.zip(b.1).map(|(a, b)| a.max(b)))
        }
        _ => (None, None),
    }
}

/// Whether no element of a sequence is negative.
fn holds_dimensions(sequence: &Term) -> bool {
    match sequence.parts() {
        (Op::ShapeOf | Op::Apply("broadcast" | "reduce"), _) => true,
        (Op::List, items) => items.iter().all(is_non_negative),
        (Op::AtLeast1D | Op::Slice, [inner, ..]) | (Op::Each, [.., inner]) => holds_dimensions(inner),
        (Op::Concat, parts) | (Op::Ite, [_, parts @ ..]) => parts.iter().all(holds_dimensions),
        _ => false,
    }
}

/// Whether two integers are evidently equal.
pub fn same(a: &Term, b: &Term) -> bool {
    sub(a, b).as_int() == Some(0)
}

/// Whether `a <= b` is evident.
pub fn at_most(a: &Term, b: &Term) -> bool {
    is_non_negative(&sub(b, a))
}
