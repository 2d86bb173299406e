//! A case bound to its operator's signature.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::number::Number;
use super::operators::{Operator, Role};
use crate::case::{self, Case, dense_strides, element_count};
use crate::dtype::{DTYPES, Dtype, FORMATS};

pub struct Call {
    pub operator: &'static Operator,
    /// One for each parameter.
    pub arguments: Vec<Argument>,
}

pub enum Argument {
    Null,
    /// Also a truth value or an enumerator.
    Integer(i64),
    Scalar(Dtype, Vec<u8>),
    Tensor(Box<Tensor>),
}

pub struct Tensor {
    pub dtype: Dtype,
    pub layout: Layout,
    pub range: Option<[Number; 2]>,
    /// The bytes of every element of the view.
    pub values: Option<Vec<u8>>,
}

/// What `aclCreateTensor` takes, apart from the dtype and the address.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Layout {
    pub shape: Vec<i64>,
    pub strides: Vec<i64>,
    pub offset: i64,
    pub format: i32,
    pub storage: Vec<i64>,
}

impl Call {
    /// `None` if the case leaves a shape open.
    pub fn bind(operator: &'static Operator, case: &Case<Value>) -> Result<Option<Call>> {
        let names: Vec<&str> = operator.parameters.iter().map(|&(name, _)| name).collect();
        let signature = || format!("{} takes {}", operator.name, names.join(", "));
        if let Some(extra) = case.args.keys().find(|name| !names.contains(&name.as_str())) {
            bail!("args has `{extra}`; {}", signature());
        }
        let bind = |&(name, role): &(&str, Role)| {
            let value = case.args.get(name).with_context(|| format!("args lacks `{name}`; {}", signature()))?;
            argument(role, value).with_context(|| format!("argument `{name}`"))
        };
        let arguments: Vec<_> = operator.parameters.iter().map(bind).collect::<Result<_>>()?;
        Ok(arguments.into_iter().collect::<Option<_>>().map(|arguments| Call { operator, arguments }))
    }

    pub fn tensor(&self, role: Role) -> Option<&Tensor> {
        match &self.arguments[self.operator.position(role)?] {
            Argument::Tensor(tensor) => Some(tensor),
            _ => None,
        }
    }

    pub fn integer(&self, role: Role) -> Option<i64> {
        match self.arguments[self.operator.position(role)?] {
            Argument::Integer(value) => Some(value),
            _ => None,
        }
    }

    /// `dim` counted from the front, with rank 0 taken as 1. It is 0 for an operator that has none.
    pub fn axis(&self) -> Option<usize> {
        let rank = self.tensor(Role::Input)?.layout.shape.len().max(1) as i64;
        let dim = self.integer(Role::Dim).unwrap_or(0);
        (-rank..rank).contains(&dim).then_some(dim.rem_euclid(rank) as usize)
    }
}

fn argument(role: Role, value: &Value) -> Result<Option<Argument>> {
    use Role::*;
    let integer = |found: Option<i64>, allowed: &str| {
        found.map(Argument::Integer).ok_or_else(|| anyhow!("it is {value}; it must be {allowed}"))
    };
    Ok(Some(match (role, value) {
        (Input | Index | Source | Out | InPlace | ScalarSource | Alpha, Value::Null) => Argument::Null,
        (Input | Index | Source | Out | InPlace, _) => {
            return Ok(tensor(record(value)?)?.map(Box::new).map(Argument::Tensor));
        }
        (ScalarSource | Alpha, _) => {
            let scalar: case::Scalar = record(value)?;
            let dtype = dtype_named(&scalar.dtype)?;
            Argument::Scalar(dtype, element(dtype, &scalar.value)?)
        }
        (Dim | BatchDims | Mode | Reduce, _) => integer(value.as_i64(), "a 64-bit integer")?,
        (RowCount | PaddingRow, _) => integer(value.as_i64().or(value.as_u64().map(u64::cast_signed)), "an integer")?,
        (Flag, _) => integer(value.as_bool().map(i64::from), "true or false")?,
        (DataType, Value::String(name)) => Argument::Integer(dtype_named(name)?.code.into()),
        (DataType, _) => integer(None, "the name of a dtype")?,
    }))
}

/// Serde would also take an array, field by field.
fn record<'v, T: Deserialize<'v>>(value: &'v Value) -> Result<T> {
    ensure!(!value.is_array(), "it is a list; it must be null or an object");
    Ok(T::deserialize(value)?)
}

fn dtype_named(name: &str) -> Result<Dtype> {
    Dtype::named(name)
        .with_context(|| format!("dtype is {name:?}; it must be one of {}", DTYPES.map(|dtype| dtype.name).join(", ")))
}

fn element(dtype: Dtype, value: &Value) -> Result<Vec<u8>> {
    let bytes = Number::from_json(value).and_then(|number| number.to_bytes(dtype));
    bytes.with_context(|| format!("{value} is not a value of {}", dtype.name))
}

fn tensor(given: case::Tensor) -> Result<Option<Tensor>> {
    let dtype = dtype_named(&given.dtype)?;
    let Some(&(_, format)) = FORMATS.iter().find(|(name, _)| *name == given.format) else {
        bail!("format is {:?}; it must be one of {}", given.format, FORMATS.map(|(name, _)| name).join(", "));
    };
    let Some(shape) = given.shape else { return Ok(None) };
    let strides = given.strides.unwrap_or_else(|| dense_strides(&shape));
    ensure!(strides.len() == shape.len(), "strides is {strides:?}; it must have one item for each of shape {shape:?}");
    ensure!(given.range.is_none() || given.values.is_none(), "it has both range and values; give one");
    let bounds = |range: [serde_json::Number; 2]| {
        let [low, high] = range.map(Value::Number);
        [&low, &high].iter().try_for_each(|bound| element(dtype, bound).map(drop)).context("range")?;
        ensure!(low.as_f64() <= high.as_f64(), "range is [{low}, {high}]; the lower bound must come first");
        Ok([low, high].map(|bound| Number::from_json(&bound).expect("it is a number")))
    };
    let elements = |values: Vec<Value>| {
        let count = values.len();
        ensure!(element_count(&shape) == Some(count as i64), "values has {count} items; it must fill shape {shape:?}");
        Ok(values.iter().map(|value| element(dtype, value)).collect::<Result<Vec<_>>>().context("values")?.concat())
    };
    let (range, values) = (given.range.map(bounds).transpose()?, given.values.map(elements).transpose()?);
    let storage = given.storage.unwrap_or_else(|| shape.clone());
    let layout = Layout { shape, strides, offset: given.offset.unwrap_or(0), format, storage };
    Ok(Some(Tensor { dtype, layout, range, values }))
}
