//! The operators and functions of the expressions.

use super::{Arithmetic, Function};
use crate::generate::value::Value;

/// No list is made longer than this.
pub const MAX_LENGTH: usize = 1024;

pub fn arithmetic(operator: Arithmetic, a: &Value, b: &Value) -> Option<Value> {
    use Arithmetic::*;
    if let Value::List(items) = a {
        return match operator {
            Add => Some(Value::List([items, b.list()?].concat())),
            Multiply => {
                let length =
                    items.len().checked_mul(b.int()?.max(0) as usize).filter(|&length| length <= MAX_LENGTH)?;
                Some(Value::List(items.iter().cycle().take(length).cloned().collect()))
            }
            _ => None,
        };
    }
    if let (Value::Int(a), Value::Int(b), false) = (a.number()?, b.number()?, operator == Divide) {
        // C++ and Python round a negative quotient differently, so such a quotient has no value.
        let agrees = || ((a < 0) == (b < 0) || a.checked_rem(b)? == 0).then_some(());
        let result = match operator {
            Add => a.checked_add(b),
            Subtract => a.checked_sub(b),
            Multiply => a.checked_mul(b),
            Divide | FloorDivide => agrees().and(a.checked_div(b)),
            Remainder => agrees().and(a.checked_rem(b)),
        };
        return result.map(Value::Int);
    }
    let (a, b) = (a.float()?, b.float()?);
    let result = match operator {
        Add => a + b,
        Subtract => a - b,
        Multiply => a * b,
        Divide => a / b,
        FloorDivide => (a / b).floor(),
        Remainder => a % b,
    };
    result.is_finite().then_some(Value::Float(result))
}

pub fn call(function: Function, arguments: &[Value]) -> Option<Value> {
    use Function::*;
    let fold = |operator, list: &Value, start: Value| {
        list.list()?.iter().try_fold(start, |so_far, item| arithmetic(operator, &so_far, item))
    };
    Some(match (function, arguments) {
        (Len, [Value::Text(text)]) => Value::Int(text.len() as i64),
        (Upper, [Value::Text(text)]) => Value::Text(text.to_ascii_uppercase().into()),
        (Lower, [Value::Text(text)]) => Value::Text(text.to_ascii_lowercase().into()),
        (ValueDepend, [_]) => Value::Bool(true),
        (Len, [list]) => Value::Int(list.list()?.len() as i64),
        (Prod, [list]) => fold(Arithmetic::Multiply, list, Value::Int(1))?,
        (Sum, [list]) => fold(Arithmetic::Add, list, Value::Int(0))?,
        (Sum, [list, start]) => fold(Arithmetic::Add, list, start.clone())?,
        (All, [list]) => Value::Bool(list.list()?.iter().all(Value::is_true)),
        (Any, [list]) => Value::Bool(list.list()?.iter().any(Value::is_true)),
        (Min | Max, [list]) => extreme(function, list.list()?)?,
        (Min | Max, _) => extreme(function, arguments)?,
        (Abs, [number]) => extreme(Max, &[number.clone(), arithmetic(Arithmetic::Subtract, &Value::Int(0), number)?])?,
        (Int, [number]) => Value::Int(number.int().or(number.float().map(|value| value as i64))?),
        (Float, [number]) => Value::Float(number.float()?),
        (Ceil, [number]) => Value::Int(number.float()?.ceil() as i64),
        (Floor, [number]) => Value::Int(number.float()?.floor() as i64),
        (Itemsize, [dtype]) => Value::Int(dtype.dtype()?.size()? as i64),
        (Promote, [a, b]) => Value::Text(a.dtype()?.promote(b.dtype()?)?.model_name().into()),
        (CanCast, [from, to]) => Value::Bool(from.dtype()?.can_cast(to.dtype()?)?),
        (Broadcastable, [a, b]) => Value::Bool(broadcast(&a.ints()?, &b.ints()?).is_some()),
        (Broadcast, _) => {
            Value::integers(&arguments.iter().try_fold(Vec::new(), |shape, next| broadcast(&shape, &next.ints()?))?)
        }
        (Reduce, [shape, axes, keeps]) => Value::integers(&reduce(&shape.ints()?, &axes.ints()?, keeps.is_true())?),
        _ => return None,
    })
}

fn extreme(function: Function, items: &[Value]) -> Option<Value> {
    items.iter().try_fold(items.first()?.number()?, |best, item| {
        if item.order(&best)?.is_gt() == (function == Function::Max) { item.number() } else { Some(best) }
    })
}

fn broadcast(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    let rank = a.len().max(b.len());
    let size = |shape: &[i64], axis: usize| (axis + shape.len()).checked_sub(rank).map_or(1, |axis| shape[axis]);
    let sizes = (0..rank).map(|axis| match (size(a, axis), size(b, axis)) {
        (1, size) | (size, 1) => Some(size),
        (a, b) => (a == b).then_some(a),
    });
    sizes.collect()
}

/// Operators disagree on what no axes mean, so that has no value.
fn reduce(shape: &[i64], axes: &[i64], keeps: bool) -> Option<Vec<i64>> {
    let rank = shape.len() as i64;
    if axes.is_empty() || axes.iter().any(|axis| !(-rank..rank).contains(axis)) {
        return None;
    }
    let is_reduced = |at: i64| axes.iter().any(|axis| axis.rem_euclid(rank) == at);
    Some(
        shape
            .iter()
            .zip(0..)
            .filter_map(|(&size, at)| if is_reduced(at) { keeps.then_some(1) } else { Some(size) })
            .collect(),
    )
}
