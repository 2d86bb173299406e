//! One guess at a change to one argument that would give an expression the value that is wanted of it.

use fastrand::Rng;

use super::draw;
use super::expression::{Arithmetic, Expr, Field, Function, Op, Scope};
use super::value::{Tensor, Value};
use crate::case::element_count;
use crate::dtype::Dtype;

/// A parameter's position and its new value.
pub type Change = (usize, Value);

pub struct Repair<'r> {
    pub rng: &'r mut Rng,
}

impl Repair<'_> {
    /// Toward making `expr` true or false.
    pub fn decide<'s>(&mut self, scope: &Scope<'s>, expr: &'s Expr, truth: bool) -> Option<Change> {
        match expr.parts() {
            (Op::Not, [inner]) => self.decide(scope, inner, !truth),
            (Op::And | Op::Or, operands) => {
                let wrong: Vec<&Expr> = operands.iter().filter(|part| scope.holds(part) != Some(truth)).collect();
                // In `guard or claim` the claim is the better one to make true.
                let chosen = if self.rng.bool() { wrong.last().copied() } else { self.rng.choice(wrong) };
                self.decide(scope, chosen?, truth)
            }
            (Op::If, [condition, a, b]) => self.decide(scope, if scope.holds(condition)? { a } else { b }, truth),
            (Op::Call(Function::All | Function::Any), [each]) => {
                let (mut rounds, element) = (scope.rounds(each)?, &each.args[0]);
                rounds.retain(|round| round.holds(element) != Some(truth));
                let round = self.rng.choice(rounds)?;
                self.decide(&round, element, truth)
            }
            (Op::IsNone, [subject]) if truth => self.assign(scope, subject, Value::None),
            (Op::Equal, [a, b]) if truth => {
                self.either(a, b, |this, own, other| this.assign(scope, own, scope.value(other)?))
            }
            (Op::Equal, [a, b]) => self.either(a, b, |this, own, _| this.disturb(scope, own)),
            (Op::Less, [a, b]) => self.either(a, b, |this, own, other| {
                let slack = this.rng.choice([0, 0, 0, 1, 2])? + i64::from(truth);
                let step = if std::ptr::eq(own, a) == truth { -slack } else { slack };
                let target = match (scope.value(own)?.number()?, scope.value(other)?.number()?) {
                    (Value::Int(_), Value::Int(bound)) => Value::Int(bound.checked_add(step)?),
                    (_, bound) => Value::Float(bound.float()? + step as f64 / 4.0),
                };
                this.assign(scope, own, target)
            }),
            (Op::In, [item, list]) if truth => {
                let member = self.rng.choice(scope.value(list)?.list()?)?.clone();
                self.assign(scope, item, member)
            }
            (Op::In, [item, _]) => self.disturb(scope, item),
            (Op::Call(Function::Broadcastable), [a, b]) => self.either(a, b, |this, own, other| {
                let mut shape = scope.value(other)?.ints()?;
                if truth {
                    shape.drain(..this.rng.usize(..=shape.len()) / 2);
                    shape.iter_mut().filter(|_| this.rng.u8(..4) == 0).for_each(|size| *size = 1);
                } else {
                    *shape.last_mut()? += 1;
                }
                this.assign(scope, own, Value::integers(&shape))
            }),
            (Op::Call(Function::CanCast), [from, to]) => self.either(from, to, |this, own, other| {
                if truth { this.assign(scope, own, scope.value(other)?) } else { this.disturb(scope, own) }
            }),
            _ => self.assign(scope, expr, Value::Bool(truth)),
        }
    }

    /// Tries to change one side to suit the other, mostly the side with the later parameter, which is often an output.
    fn either<'s>(
        &mut self,
        a: &'s Expr,
        b: &'s Expr,
        change: impl Fn(&mut Self, &'s Expr, &'s Expr) -> Option<Change>,
    ) -> Option<Change> {
        let latest = |side: &Expr| side.parameters().into_iter().max();
        let (first, second) = if (latest(a) >= latest(b)) == (self.rng.u8(..4) > 0) { (a, b) } else { (b, a) };
        change(self, first, second).or_else(|| change(self, second, first))
    }

    /// Toward any other value.
    pub fn disturb<'s>(&mut self, scope: &Scope<'s>, expr: &'s Expr) -> Option<Change> {
        let value = match (scope.value(expr)?, &expr.op) {
            (_, Op::Field(Field::Format)) => {
                Value::Text(self.rng.choice(["FORMAT_ND", "FORMAT_NCHW", "FORMAT_NHWC", "FORMAT_NC1HWC0"])?.into())
            }
            (_, Op::Field(Field::Dtype)) => self.other_dtype(),
            (value, _) => self.other(&value)?,
        };
        self.assign(scope, expr, value)
    }

    fn other_dtype(&mut self) -> Value {
        if self.rng.u8(..8) == 0 { Value::Text("complex32".into()) } else { draw::any_dtype(self.rng) }
    }

    fn other(&mut self, value: &Value) -> Option<Value> {
        Some(match value {
            Value::Bool(truth) => Value::Bool(!truth),
            Value::Int(_) if self.rng.u8(..3) == 0 => Value::Int(draw::small_integer(self.rng)),
            Value::Int(value) => Value::Int(value.checked_add(self.rng.choice([-1, 1, 1, 2, 5])?)?),
            Value::Float(value) => Value::Float(value + self.rng.choice([-1.0, -0.25, 0.25, 1.0])?),
            Value::Text(_) if value.dtype().is_some() => self.other_dtype(),
            Value::Text(_) => Value::Text("other".into()),
            Value::List(items) if items.is_empty() || self.rng.u8(..4) == 0 => {
                let length = if self.rng.bool() { items.len() + 1 } else { items.len().saturating_sub(1) };
                self.resized(items, length)?
            }
            Value::List(items) => {
                let (mut items, at) = (items.clone(), self.rng.usize(..items.len()));
                items[at] = self.other(&items[at])?;
                Value::List(items)
            }
            Value::Tensor(_) => self.other(&value.number()?)?,
            Value::None => return None,
        })
    }

    fn resized(&mut self, items: &[Value], length: usize) -> Option<Value> {
        let mut items = items.to_vec();
        (length <= draw::MAX_LENGTH).then_some(())?;
        let repeated = items.last().filter(|last| !matches!(last, Value::Int(_))).cloned();
        items.resize_with(length, || repeated.clone().unwrap_or_else(|| Value::Int(self.rng.i64(1..=2))));
        Some(Value::List(items))
    }

    /// Works out what the parameter under `expr` would have to be for `expr` to be `value`.
    pub fn assign<'s>(&mut self, scope: &Scope<'s>, expr: &'s Expr, value: Value) -> Option<Change> {
        let items_of = |list: &'s Expr| scope.value(list)?.list().map(<[Value]>::to_vec);
        let (target, value) = match expr.parts() {
            (Op::Parameter(at), _) => {
                let is_element = value.number().is_some() && matches!(scope.arguments[*at], Value::Tensor(_));
                let as_tensor = || scope.arguments[*at].with_tensors(&|tensor| set_first(tensor, &value));
                return Some((*at, if is_element && !matches!(value, Value::Tensor(_)) { as_tensor() } else { value }));
            }
            (Op::Field(field), [owner]) => (owner, with_field(&scope.value(owner)?, *field, value)?),
            (Op::Index, [list, at]) => {
                let mut items = items_of(list)?;
                let at = scope.position(at, items.len())?;
                *items.get_mut(at)? = value;
                (list, Value::List(items))
            }
            (Op::Slice, [list, start, end]) => {
                let mut items = items_of(list)?;
                items.splice(scope.span(start, end, items.len())?, value.list()?.iter().cloned());
                (list, Value::List(items))
            }
            (Op::Call(Function::Len), [list]) => (list, self.resized(&items_of(list)?, value.int()?.try_into().ok()?)?),
            (Op::Call(Function::Prod), [list]) => (list, self.with_product(scope.value(list)?.ints()?, value.int()?)?),
            (
                Op::Call(Function::Abs | Function::Int | Function::Float | Function::Upper | Function::Lower),
                [inner],
            ) => (inner, value),
            (Op::Call(Function::Min | Function::Max | Function::Broadcast | Function::Promote), operands) => {
                (self.rng.choice(operands)?, value)
            }
            (Op::Or, [first, ..]) => (first, value),
            (Op::If, [condition, a, b]) => (if scope.holds(condition)? { a } else { b }, value),
            (Op::Arithmetic(operator), [a, b]) => {
                return self.either(a, b, |this, own, other| {
                    let operand = solve(
                        *operator,
                        std::ptr::eq(own, a),
                        scope.value(own)?.int()?,
                        scope.value(other)?.int()?,
                        value.int()?,
                    )?;
                    this.assign(scope, own, Value::Int(operand))
                });
            }
            _ => return None,
        };
        self.assign(scope, target, value)
    }

    fn with_product(&mut self, mut sizes: Vec<i64>, product: i64) -> Option<Value> {
        if sizes.is_empty() {
            sizes.push(1);
        }
        let at = self.rng.usize(..sizes.len());
        sizes[at] = 1;
        let rest = element_count(&sizes)?;
        match product.checked_rem(rest) {
            Some(0) => sizes[at] = product / rest,
            _ => sizes.iter_mut().enumerate().for_each(|(axis, size)| *size = if axis == at { product } else { 1 }),
        }
        Some(Value::integers(&sizes))
    }
}

/// The operand that gives `result`, where the other one stays.
fn solve(operator: Arithmetic, is_left: bool, own: i64, other: i64, result: i64) -> Option<i64> {
    match (operator, is_left) {
        (Arithmetic::Add, _) => result.checked_sub(other),
        (Arithmetic::Subtract, true) => result.checked_add(other),
        (Arithmetic::Subtract, false) => other.checked_sub(result),
        (Arithmetic::Multiply, _) => result.checked_div(other),
        (Arithmetic::Divide | Arithmetic::FloorDivide, true) => result.checked_mul(other),
        (Arithmetic::Divide | Arithmetic::FloorDivide, false) => other.checked_div(result),
        (Arithmetic::Remainder, true) => own.checked_div(other)?.max(1).checked_mul(other)?.checked_add(result),
        (Arithmetic::Remainder, false) => {
            (result == 0).then(|| (2..=8).find(|divisor| other % divisor == 0).unwrap_or(1))
        }
    }
}

fn set_first(tensor: &mut Tensor, value: &Value) {
    if let Some(first) = tensor.values.iter_mut().flatten().next() {
        *first = value.clone();
    }
}

fn with_field(owner: &Value, field: Field, value: Value) -> Option<Value> {
    let Value::Tensor(tensor) = owner else {
        let as_owner = if owner.list().is_some() { Some(value) } else { value.list()?.first().cloned() };
        return as_owner.filter(|_| field == Field::Values);
    };
    let mut tensor = Tensor::clone(tensor);
    match (field, value) {
        (Field::Shape, shape) => tensor.shape = shape.ints()?,
        (Field::Dtype, Value::Text(dtype)) => tensor.dtype = dtype,
        (Field::Dtype, Value::Int(code)) => tensor.dtype = Dtype::with_code(code)?.model_name().into(),
        (Field::Format, Value::Text(format)) if format.starts_with("FORMAT_") => tensor.format = format,
        (Field::Values, Value::List(values)) => {
            if tensor.element_count() != Some(values.len() as i64) {
                tensor.shape = vec![values.len() as i64];
            }
            tensor.values = Some(values);
        }
        _ => return None,
    }
    Some(Value::Tensor(tensor.into()))
}
