//! Random arguments, and the limits of what an argument can be.

use fastrand::Rng;

use super::interface::{Interface, Kind, Parameter};
use super::value::{Tensor, Value};
use crate::dtype::{DTYPES, Dtype, EVERYDAY};

/// Cases stay small enough to be run by the thousand.
const MAX_ELEMENTS: i64 = 1 << 18;
const MAX_LISTED_ELEMENTS: i64 = 64;
pub const MAX_LENGTH: usize = 300;
const MAX_RANK: usize = 20;
/// How many elements a freshly drawn shape has at most.
const DRAWN_ELEMENTS: i64 = 96;

pub fn shape(rank: usize, rng: &mut Rng) -> Vec<i64> {
    let mut room = DRAWN_ELEMENTS;
    let size = |_| {
        let size =
            rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 16, 33]).filter(|&size| size <= room).unwrap_or(room.min(2));
        room /= size;
        size
    };
    let mut shape: Vec<i64> = (0..rank).map(size).collect();
    rng.shuffle(&mut shape);
    shape
}

pub fn small_integer(rng: &mut Rng) -> i64 {
    rng.choice([0, 0, 1, 1, 1, 2, 2, 3, 4, -1, -1, -2]).unwrap_or(0)
}

pub fn any_dtype(rng: &mut Rng) -> Value {
    Value::Text(DTYPES[rng.usize(..EVERYDAY)].model_name().into())
}

/// Most operators want their tensors alike, so most of them start so.
pub fn arguments(interface: &Interface, rng: &mut Rng) -> Vec<Value> {
    let mut values: Vec<Value> = Vec::new();
    let alike = rng.choice([0.0, 0.6, 1.0]).unwrap_or(1.0);
    for parameter in &interface.parameters {
        let mut value = argument(parameter, parameter.is_constrained, rng);
        if let Some(first) = values.iter().flat_map(Value::tensors).next().filter(|_| !parameter.has_values) {
            let takes_shape = rng.f64() < alike && fits_rank(parameter, first.shape.len());
            value = value.with_tensors(&|tensor| {
                if parameter.dtypes.iter().any(|dtype| **dtype == *first.dtype) {
                    tensor.dtype = first.dtype.clone();
                }
                if takes_shape {
                    tensor.shape = first.shape.clone();
                }
            });
        }
        values.push(value);
    }
    values
}

/// Some operators work in blocks, and have nothing to give for a small tensor.
pub fn enlarge(interface: &Interface, arguments: &mut [Value]) {
    for (parameter, value) in interface.parameters.iter().zip(arguments).filter(|(own, _)| !own.has_values) {
        let larger = value.with_tensors(&|tensor| {
            tensor
                .shape
                .iter_mut()
                .rev()
                .zip([128, 64].into_iter().chain([1; MAX_RANK]))
                .for_each(|(size, large)| *size = large)
        });
        *value = conform(parameter, larger).unwrap_or_else(|| value.clone());
    }
}

fn fits_rank(parameter: &Parameter, rank: usize) -> bool {
    (parameter.ranks.0..=parameter.ranks.1.unwrap_or(u32::MAX)).contains(&(rank as u32))
}

/// What no rule constrains keeps to its default, or else to the plainest values.
pub fn argument(parameter: &Parameter, is_constrained: bool, rng: &mut Rng) -> Value {
    let default = parameter.default.clone().and_then(|default| conform(parameter, default));
    if let Some(default) = default.filter(|_| !is_constrained || rng.bool()) {
        return default;
    }
    let first = member(parameter, is_constrained, rng);
    let value = if parameter.is_list {
        let length = rng.u32(1..=3).min(parameter.lengths.1).max(parameter.lengths.0) as usize;
        Value::List(vec![first; length.min(MAX_LENGTH)])
    } else {
        first
    };
    conform(parameter, value).unwrap_or(Value::Int(0))
}

fn member(parameter: &Parameter, is_constrained: bool, rng: &mut Rng) -> Value {
    match parameter.kind {
        Kind::Tensor | Kind::Scalar => {
            let (least, most) = parameter.ranks;
            let rank = (rng.u32(1..=4).min(most.unwrap_or(u32::MAX)).max(least) as usize).min(MAX_RANK);
            let dtype = rng.choice(&parameter.dtypes).map_or("float32", String::as_str).into();
            let element = if parameter.kind == Kind::Scalar {
                Value::Float(f64::from(rng.u8(2..=6)) / 2.0)
            } else {
                Value::Int(1)
            };
            let shape =
                if parameter.has_values { vec![1; least.clamp(1, MAX_RANK as u32) as usize] } else { shape(rank, rng) };
            let format = parameter.formats.first().map_or("FORMAT_ND", String::as_str);
            let values = parameter.has_values.then(|| vec![element]);
            Value::Tensor(Tensor { shape, dtype, format: format.into(), values }.into())
        }
        Kind::Int(least, _) if is_constrained => Value::Int(small_integer(rng).max(least)),
        Kind::Int(..) => Value::Int(rng.i64(0..=1)),
        Kind::Float => Value::Float(if is_constrained { f64::from(rng.u8(0..=4)) / 4.0 } else { 0.5 }),
        Kind::Bool => Value::Bool(rng.bool()),
        Kind::Text => Value::Text("".into()),
        Kind::Dtype => any_dtype(rng),
    }
}

/// `value` in the form that the parameter takes; `None` if it has none.
pub fn conform(parameter: &Parameter, value: Value) -> Option<Value> {
    match value {
        Value::None => (parameter.is_pointer() || parameter.is_optional).then_some(Value::None),
        Value::List(members) if parameter.is_list && members.len() <= MAX_LENGTH => {
            members.iter().map(|member| conform_member(parameter, member)).collect::<Option<_>>().map(Value::List)
        }
        _ if parameter.is_list => None,
        _ => conform_member(parameter, &value),
    }
}

fn conform_member(parameter: &Parameter, value: &Value) -> Option<Value> {
    match (parameter.kind, value) {
        (Kind::Tensor | Kind::Scalar, Value::Tensor(tensor)) => conform_tensor(parameter, tensor),
        (Kind::Int(least, most), _) => value.int().filter(|value| (least..=most).contains(value)).map(Value::Int),
        (Kind::Float, _) => value.float().filter(|value| value.is_finite()).map(Value::Float),
        (Kind::Bool, _) => value.int().map(|value| Value::Bool(value != 0)),
        (Kind::Text, Value::Text(_)) => Some(value.clone()),
        (Kind::Dtype, _) => Dtype::with_code(value.int()?).map(|dtype| Value::Text(dtype.model_name().into())),
        _ => None,
    }
}

fn conform_tensor(parameter: &Parameter, tensor: &Tensor) -> Option<Value> {
    let (mut tensor, dtype) = (tensor.clone(), Dtype::in_model(&tensor.dtype));
    if parameter.kind == Kind::Scalar {
        dtype.filter(|dtype| dtype.is_everyday())?;
        tensor.shape.clear();
    }
    let limit = if parameter.has_values { MAX_LISTED_ELEMENTS } else { MAX_ELEMENTS };
    let count = tensor.element_count().filter(|&count| count <= limit && tensor.shape.len() <= MAX_RANK)?;
    // Nobody can make a tensor of no dtype at all, and one of strings has no size.
    if dtype.is_some_and(|dtype| dtype.bits == 0) && !parameter.dtypes.iter().any(|name| **name == *tensor.dtype) {
        return None;
    }
    if let Some(values) = &mut tensor.values {
        values.resize(count as usize, values.last().cloned().unwrap_or(Value::Int(1)));
        for value in values {
            *value = match dtype.filter(|dtype| dtype.is_integer()).map(Dtype::bounds) {
                Some((least, most)) => {
                    Value::Int((value.float()? as i128).clamp(least, most.min(i64::MAX.into())) as i64)
                }
                None => value.number()?,
            };
        }
    }
    Some(Value::Tensor(tensor.into()))
}
