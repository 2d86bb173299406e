//! The value of an expression, or `None` where the C++ that it was taken from has no defined one.

use std::borrow::Cow;
use std::ops::Range;

use super::{Expr, Field, Op, functions};
use crate::generate::value::Value;

#[derive(Clone)]
pub struct Scope<'s> {
    pub arguments: &'s [Value],
    variables: Vec<(&'s str, i64)>,
}

impl<'s> Scope<'s> {
    pub fn new(arguments: &'s [Value]) -> Scope<'s> {
        Scope { arguments, variables: Vec::new() }
    }

    pub fn holds(&self, expr: &'s Expr) -> Option<bool> {
        self.value(expr).map(|value| value.is_true())
    }

    pub fn value(&self, expr: &'s Expr) -> Option<Value> {
        let values = || expr.args.iter().map(|arg| self.value(arg)).collect::<Option<Vec<_>>>();
        Some(match expr.parts() {
            (Op::Constant(value), _) => value.clone(),
            (Op::Parameter(at), _) => self.arguments[*at].clone(),
            (Op::Variable(name), _) => Value::Int(self.variables.iter().rfind(|(other, _)| other == name)?.1),
            (Op::Field(field), [owner]) => read_field(&*self.borrowed(owner)?, *field)?,
            (Op::Index, [list, at]) => {
                let list = self.borrowed(list)?;
                if let Value::Text(text) = &*list {
                    // C ends a string with a NUL, which equals no letter.
                    let at = self.position(at, text.len()).filter(|&at| at <= text.len())?;
                    return Some(Value::Text(text.get(at..=at).unwrap_or_default().into()));
                }
                list.list()?.get(self.position(at, list.list()?.len())?)?.clone()
            }
            (Op::Slice, [list, start, end]) => {
                let list = self.value(list)?;
                Value::List(list.list()?[self.span(start, end, list.list()?.len())?].to_vec())
            }
            (Op::List, _) => Value::List(values()?),
            (Op::Call(function), _) => functions::call(*function, &values()?)?,
            (Op::Arithmetic(operator), [a, b]) => functions::arithmetic(*operator, &self.value(a)?, &self.value(b)?)?,
            (Op::Equal, [a, b]) => Value::Bool(self.value(a)?.equals(&self.value(b)?)?),
            (Op::Less, [a, b]) => Value::Bool(self.value(a)?.order(&self.value(b)?)?.is_lt()),
            (Op::In, [item, list]) => {
                let (item, list) = (self.value(item)?, self.value(list)?);
                Value::Bool(list.list()?.iter().try_fold(false, |found, other| Some(found || item.equals(other)?))?)
            }
            (Op::Registered(rows), _) => {
                let given = values()?;
                Value::Bool(rows.iter().any(|row| row.iter().zip(&given).all(|(own, given)| own.admits(given))))
            }
            (Op::IsNone, [subject]) => Value::Bool(self.value(subject)? == Value::None),
            (Op::Not, [inner]) => Value::Bool(!self.holds(inner)?),
            (Op::And | Op::Or, [leading @ .., last]) => {
                for operand in leading {
                    let value = self.value(operand)?;
                    if value.is_true() == (expr.op == Op::Or) {
                        return Some(value);
                    }
                }
                self.value(last)?
            }
            (Op::If, [condition, a, b]) => self.value(if self.holds(condition)? { a } else { b })?,
            (Op::Each(_), [element, ..]) => {
                Value::List(self.rounds(expr)?.iter().map(|scope| scope.value(element)).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    /// Saves copying a long list for the sake of one member.
    fn borrowed(&self, expr: &'s Expr) -> Option<Cow<'s, Value>> {
        match expr.op {
            Op::Parameter(at) => Some(Cow::Borrowed(&self.arguments[at])),
            _ => self.value(expr).map(Cow::Owned),
        }
    }

    /// The scope of each element of a comprehension.
    pub fn rounds(&self, each: &'s Expr) -> Option<Vec<Scope<'s>>> {
        let (Op::Each(variable), [_, start, end, filter]) = each.parts() else { return None };
        let (start, end) = (self.value(start)?.int()?, self.value(end)?.int()?);
        if end.saturating_sub(start) > functions::MAX_LENGTH as i64 {
            return None;
        }
        let mut rounds = Vec::new();
        for value in start..end {
            let mut scope = self.clone();
            scope.variables.push((variable, value));
            rounds.extend(scope.holds(filter)?.then_some(scope));
        }
        Some(rounds)
    }

    /// Only a literal counts from the end. A computed negative index was a huge unsigned one in the source.
    pub fn position(&self, at: &'s Expr, length: usize) -> Option<usize> {
        match at.op {
            Op::Constant(Value::Int(back @ ..0)) => length.checked_sub(back.unsigned_abs() as usize),
            _ => self.value(at)?.int()?.try_into().ok(),
        }
    }

    pub fn span(&self, start: &'s Expr, end: &'s Expr, length: usize) -> Option<Range<usize>> {
        let bound = |bound: &'s Expr, default: usize| match bound.op {
            Op::Constant(Value::None) => Some(default),
            Op::Constant(_) => Some(self.position(bound, length).unwrap_or(0).min(length)),
            _ => Some(self.position(bound, length)?.min(length)),
        };
        let start = bound(start, 0)?;
        Some(start..bound(end, length)?.max(start))
    }
}

/// An entry point often takes as a number or an array what the operator takes as a tensor, so these have fields too.
fn read_field(owner: &Value, field: Field) -> Option<Value> {
    Some(match (owner, field) {
        (Value::Tensor(tensor), Field::Shape) => Value::integers(&tensor.shape),
        (Value::Tensor(tensor), Field::Dtype) => Value::Text(tensor.dtype.clone()),
        (Value::Tensor(tensor), Field::Format) => Value::Text(tensor.format.clone()),
        (Value::Tensor(tensor), Field::Values) => Value::List(tensor.values.clone()?),
        (Value::Int(_) | Value::Float(_), Field::Shape) => Value::integers(&[1]),
        (Value::Int(_) | Value::Float(_), Field::Values) => Value::List(vec![owner.clone()]),
        (Value::List(items), Field::Shape) if owner.tensors().next().is_none() => {
            Value::integers(&[items.len() as i64])
        }
        (Value::List(_), Field::Values) => owner.clone(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::expression::parse;

    fn value(text: &str) -> Option<Value> {
        let arguments = [Value::integers(&[2, 3, 4]), Value::Int(-1)];
        let names =
            |name: &str| ["x", "axis"].iter().position(|other| *other == name).map(|at| Op::Parameter(at).of([]));
        Scope::new(&arguments).value(&parse(text, &names).unwrap())
    }

    #[test]
    fn expressions_mean_what_they_do_in_python() {
        for (text, expected) in [
            ("x[:1] + [7] * 2 + x[-1:]", &[2, 7, 7, 4][..]),
            ("[2 + 3 * 4, 10 - 2 - 3, 7 // 2 % 2, -axis]", &[14, 5, 1, 1]),
            ("x[5:] or [1]", &[1]),
            ("[x[i] for i in range(1, len(x)) if i != 1]", &[4]),
            ("sum(([i, i] for i in range(2)), [])", &[0, 0, 1, 1]),
            ("[axis + len(x) if axis < 0 else axis, prod(x), max(x), min(3, 1)]", &[2, 24, 4, 1]),
            ("broadcast([3, 1], [2, 1, 5])", &[2, 3, 5]),
            ("reduce(x, [axis], True) + reduce(x, [0], False)", &[2, 3, 1, 3, 4]),
            (
                "[not 1 == 2, 2 <= 2, 2 > 2, 3 not in (1, 3), 'a' != 'b', x is not None, 1e-3 < 0.01]",
                &[1, 1, 0, 0, 1, 1, 1],
            ),
        ] {
            assert_eq!(value(text).and_then(|value| value.ints()).as_deref(), Some(expected), "{text}");
        }
    }

    #[test]
    fn what_the_source_leaves_undefined_has_no_value() {
        for text in ["x[3]", "x[axis]", "x[axis:]", "1 // 0", "axis // 2", "broadcast([2], [3])", "[1] * 99999999999"] {
            assert_eq!(value(text), None, "{text}");
        }
    }

    #[test]
    fn nonsense_is_refused_with_a_reason() {
        let deep = "(".repeat(500);
        for (text, reason) in
            [("f(1)", "`f`"), ("y", "`y`"), ("1 +", "ends"), ("1 2", "`2`"), ("'a", "closed"), (&deep, "deep")]
        {
            assert!(parse(text, &|_| None).unwrap_err().to_string().contains(reason), "{text}");
        }
    }
}
