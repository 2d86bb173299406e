//! The values of arguments and of the expressions over them.

use std::cmp::Ordering;
use std::rc::Rc;

use serde_json::Value as Json;

use crate::case::element_count;
use crate::dtype::{Dtype, formats};

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// Also a dtype or a format, by its name in the model.
    Text(Rc<str>),
    List(Vec<Value>),
    /// Also an `aclScalar`, which has rank 0.
    Tensor(Rc<Tensor>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Tensor {
    pub shape: Vec<i64>,
    pub dtype: Rc<str>,
    pub format: Rc<str>,
    /// Only where a rule reads the elements.
    pub values: Option<Vec<Value>>,
}

impl Value {
    pub fn integers(items: &[i64]) -> Value {
        Value::List(items.iter().copied().map(Value::Int).collect())
    }

    pub fn from_json(json: &Json) -> Option<Value> {
        Some(match json {
            Json::Bool(truth) => Value::Bool(*truth),
            Json::Number(number) => number.as_i64().map(Value::Int).or(number.as_f64().map(Value::Float))?,
            Json::String(text) => Value::Text(text.as_str().into()),
            Json::Array(items) => Value::List(items.iter().map(Value::from_json).collect::<Option<_>>()?),
            Json::Null | Json::Object(_) => return None,
        })
    }

    /// A tensor is null here.
    pub fn to_json(&self) -> Json {
        match self {
            Value::Bool(truth) => (*truth).into(),
            Value::Int(value) => (*value).into(),
            Value::Float(value) => (*value).into(),
            Value::Text(text) => (**text).into(),
            Value::List(items) => items.iter().map(Value::to_json).collect(),
            Value::None | Value::Tensor(_) => Json::Null,
        }
    }

    /// A tensor stands for its first element, and a dtype or a format for its code.
    pub fn number(&self) -> Option<Value> {
        match self {
            Value::Bool(truth) => Some(Value::Int(i64::from(*truth))),
            Value::Int(_) | Value::Float(_) => Some(self.clone()),
            Value::Text(name) if name.starts_with("FORMAT_") => format_code(name).map(Value::Int),
            Value::Text(name) => Dtype::in_model(name).map(|dtype| Value::Int(dtype.code.into())),
            Value::Tensor(tensor) => tensor.values.as_ref()?.first()?.number(),
            Value::None | Value::List(_) => None,
        }
    }

    pub fn int(&self) -> Option<i64> {
        match self.number()? {
            Value::Int(value) => Some(value),
            other => other.float().filter(|value| value.fract() == 0.0).map(|value| value as i64),
        }
    }

    pub fn float(&self) -> Option<f64> {
        match self.number()? {
            Value::Float(value) => Some(value),
            other => other.int().map(|value| value as f64),
        }
    }

    pub fn list(&self) -> Option<&[Value]> {
        if let Value::List(items) = self { Some(items) } else { None }
    }

    pub fn ints(&self) -> Option<Vec<i64>> {
        self.list()?.iter().map(Value::int).collect()
    }

    pub fn dtype(&self) -> Option<Dtype> {
        if let Value::Text(name) = self { Dtype::in_model(name) } else { None }
    }

    pub fn is_true(&self) -> bool {
        match self {
            Value::None => false,
            Value::Text(text) => !text.is_empty(),
            Value::List(items) => !items.is_empty(),
            _ => self.float() != Some(0.0),
        }
    }

    pub fn order(&self, other: &Value) -> Option<Ordering> {
        match (self.number()?, other.number()?) {
            (Value::Int(a), Value::Int(b)) => Some(a.cmp(&b)),
            (a, b) => a.float()?.partial_cmp(&b.float()?),
        }
    }

    /// `None` where the two cannot be compared.
    pub fn equals(&self, other: &Value) -> Option<bool> {
        match (self, other) {
            (Value::None, _) | (_, Value::None) => (self == other).then_some(true),
            (Value::Text(a), Value::Text(b)) => Some(a == b),
            (Value::List(a), Value::List(b)) if a.len() != b.len() => Some(false),
            (Value::List(a), Value::List(b)) => a.iter().zip(b).try_fold(true, |all, (a, b)| Some(all && a.equals(b)?)),
            _ => self.order(other).map(Ordering::is_eq),
        }
    }

    /// Whether an entry of a registered combination fits what is given.
    pub fn admits(&self, given: &Value) -> bool {
        *self == Value::None || *given == Value::None || self == given
    }

    /// The tensors of a tensor or of a list.
    pub fn tensors(&self) -> impl Iterator<Item = &Tensor> {
        let members = self.list().unwrap_or(std::slice::from_ref(self));
        members.iter().filter_map(|member| if let Value::Tensor(tensor) = member { Some(&**tensor) } else { None })
    }

    /// The same with `change` made to each of those tensors.
    pub fn with_tensors(&self, change: &impl Fn(&mut Tensor)) -> Value {
        match self {
            Value::List(members) => Value::List(members.iter().map(|member| member.with_tensors(change)).collect()),
            Value::Tensor(tensor) => {
                let mut tensor = Tensor::clone(tensor);
                change(&mut tensor);
                Value::Tensor(tensor.into())
            }
            _ => self.clone(),
        }
    }
}

/// The graph's formats have the codes of the C API's. Checks also name the ends of their range.
fn format_code(enumerator: &str) -> Option<i64> {
    match enumerator.strip_prefix("FORMAT_")? {
        "RESERVED" => Some(40),
        "END" => formats().map(|(_, format)| format as i64 + 1).max(),
        "MAX" => Some(0xff),
        name => formats().find(|(own, _)| *own == name).map(|(_, format)| format as i64),
    }
}

impl Tensor {
    pub fn element_count(&self) -> Option<i64> {
        element_count(&self.shape)
    }
}
