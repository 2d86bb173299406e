//! Reads the arguments of a case as its operator's signature says.

use std::sync::Arc;

use aclsim_protocol::text::excerpt;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::call::{Argument, Call, Expect, Layout, Tensor};
use super::number::{Number, real_from_json};
use super::signature::{Kind, Parameter, Signature, Use};
use crate::case::{self, Case, Tolerance, dense_strides, element_count};
use crate::dtype::{Class, DTYPES, Dtype, formats};

/// `None` if the case leaves a shape open.
pub fn bind(signature: &Arc<Signature>, case: &Case<Value>) -> Result<Option<Call>> {
    let names: Vec<&str> = signature.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    let takes = || format!("{} takes {}", signature.name, names.join(", "));
    if let Some(extra) = case.args.keys().find(|name| !names.contains(&name.as_str())) {
        bail!("args has `{extra}`; {}", takes());
    }
    let bind = |Parameter { name, kind, usage, .. }: &Parameter| {
        let value = case.args.get(name).with_context(|| format!("args lacks `{name}`; {}", takes()))?;
        let argument = argument(*kind, value).with_context(|| format!("argument `{name}`"))?;
        let expects = argument.iter().flat_map(Argument::tensors).any(|tensor| tensor.expect.is_some());
        ensure!(!expects || *usage != Use::In, "argument `{name}`: it has `expect`, which only an output may have");
        Ok(argument)
    };
    let arguments: Vec<_> = signature.parameters.iter().map(bind).collect::<Result<_>>()?;
    Ok(arguments.into_iter().collect::<Option<_>>().map(|arguments| Call::new(signature.clone(), arguments)))
}

fn argument(kind: Kind, value: &Value) -> Result<Option<Argument>> {
    let must_be = |allowed: &str| format!("it is {value}; it must be {allowed}");
    let integer = |found: Option<i64>, allowed| found.map(Argument::Integer).with_context(|| must_be(allowed));
    let within = |least: i64, most: i64| {
        let found = value.as_i64().filter(|value| (least..=most).contains(value));
        found.map(Argument::Integer).with_context(|| must_be(&format!("an integer from {least} to {most}")))
    };
    Ok(Some(match kind {
        _ if kind.is_pointer() && value.is_null() => Argument::Null,
        Kind::Tensor => return Ok(tensor(record(value)?)?.map(Box::new).map(Argument::Tensor)),
        Kind::Scalar => {
            let scalar: case::Scalar = record(value)?;
            let dtype = dtype_named(&scalar.dtype)?;
            Argument::Scalar(dtype, element(dtype, &scalar.value)?)
        }
        Kind::TensorList | Kind::ScalarList | Kind::IntArray | Kind::FloatArray | Kind::BoolArray => {
            let items = value.as_array().with_context(|| must_be("null or an array"))?;
            let kind = kind.member().expect("these kinds have members");
            let member = |(at, item)| argument(kind, item).with_context(|| format!("item {at}"));
            let members: Option<_> = items.iter().enumerate().map(member).collect::<Result<_>>()?;
            return Ok(members.map(Argument::List));
        }
        Kind::String => {
            let text = value.as_str().filter(|text| !text.contains('\0'));
            Argument::Text(text.with_context(|| must_be("null or a string without NUL"))?.to_owned())
        }
        Kind::Int64 => integer(value.as_i64(), "a 64-bit integer")?,
        Kind::Uint64 => integer(value.as_i64().or(value.as_u64().map(u64::cast_signed)), "an integer")?,
        Kind::Int32 => within(i32::MIN.into(), i32::MAX.into())?,
        Kind::Uint32 => within(0, u32::MAX.into())?,
        Kind::Int8 => within(i8::MIN.into(), i8::MAX.into())?,
        Kind::Uint8 => within(0, u8::MAX.into())?,
        Kind::Double | Kind::Float => {
            Argument::Floating(real_from_json(value).with_context(|| must_be(r#"a number, "nan", "inf" or "-inf""#))?)
        }
        Kind::Bool => integer(value.as_bool().map(i64::from), "true or false")?,
        Kind::DataType => {
            Argument::Integer(dtype_named(value.as_str().with_context(|| must_be("the name of a dtype"))?)?.code.into())
        }
    }))
}

/// Serde would also take an array, field by field.
fn record<'v, T: Deserialize<'v>>(value: &'v Value) -> Result<T> {
    ensure!(!value.is_array(), "it is a list; it must be null or an object");
    Ok(T::deserialize(value)?)
}

fn dtype_named(name: &str) -> Result<Dtype> {
    let names = || DTYPES.iter().map(|dtype| dtype.name).collect::<Vec<_>>().join(", ");
    Dtype::named(name).with_context(|| format!("dtype is {}; it must be one of {}", excerpt(name), names()))
}

fn element(dtype: Dtype, value: &Value) -> Result<Vec<u8>> {
    let bytes = Number::from_json(value).and_then(|number| number.to_bytes(dtype));
    bytes.with_context(|| format!("{value} is not a value of {}", dtype.name))
}

fn fills(values: &[Value], shape: &[i64]) -> Result<()> {
    let count = values.len();
    ensure!(element_count(shape) == Some(count as i64), "values has {count} items; it must fill shape {shape:?}");
    Ok(())
}

fn storage_bytes(digits: &str, dtype: Dtype, storage: &[i64]) -> Result<Vec<u8>> {
    let bytes = hex::decode(digits).context("bytes must be pairs of hexadecimal digits")?;
    let (count, fits) = (bytes.len(), dtype.bytes_of(storage) == Some(bytes.len()));
    ensure!(fits, "bytes has {count} bytes; it must fill storage {storage:?} of {}", dtype.name);
    Ok(bytes)
}

fn tensor(given: case::Tensor) -> Result<Option<Tensor>> {
    let dtype = dtype_named(&given.dtype)?;
    let Some((_, format)) = formats().find(|(name, _)| *name == given.format) else {
        bail!(
            "format is {}; it must be one of {}",
            excerpt(&given.format),
            formats().map(|(name, _)| name).collect::<Vec<_>>().join(", ")
        );
    };
    let Some(shape) = given.shape else { return Ok(None) };
    let strides = given.strides.unwrap_or_else(|| dense_strides(&shape));
    ensure!(strides.len() == shape.len(), "strides is {strides:?}; it must have one item for each of shape {shape:?}");
    ensure!(given.range.is_none() || given.values.is_none(), "it has both range and values; give one");
    let has_elements = given.range.is_some() || given.values.is_some();
    let bounds = |range: [serde_json::Number; 2]| {
        let [low, high] = range.map(Value::Number);
        [&low, &high].iter().try_for_each(|bound| element(dtype, bound).map(drop)).context("range")?;
        ensure!(low.as_f64() <= high.as_f64(), "range is [{low}, {high}]; the lower bound must come first");
        Ok([low, high].map(|bound| Number::from_json(&bound).expect("it is a number")))
    };
    let elements = |values: Vec<Value>| -> Result<_> {
        fills(&values, &shape)?;
        Ok(values.iter().map(|value| element(dtype, value)).collect::<Result<Vec<_>>>().context("values")?.concat())
    };
    let (range, values) = (given.range.map(bounds).transpose()?, given.values.map(elements).transpose()?);
    let storage = given.storage.unwrap_or_else(|| shape.clone());
    let bytes = given.bytes.map(|digits| storage_bytes(&digits, dtype, &storage)).transpose()?;
    let layout = Layout { shape, strides, offset: given.offset.unwrap_or(0), format: format as i32, storage };
    let expect = given.expect.map(|given| expect(*given, dtype, &layout)).transpose().context("expect")?;

    let expects_values = expect.as_ref().is_some_and(|expect| expect.values.is_some());
    // Without these two fields, a tiled tensor may have values: only its status is checked.
    let needs_memory = bytes.is_some() || expect.is_some();
    let tensor = Tensor { dtype, layout, range, values, bytes, expect };
    ensure!(
        !(needs_memory && tensor.is_raw() && (has_elements || expects_values)),
        "it is packed, tiled or has bytes, so it must have no range or values; give bytes"
    );
    Ok(Some(tensor))
}

fn expect(given: case::Expect, dtype: Dtype, layout: &Layout) -> Result<Expect> {
    let shape = given.shape.as_ref().unwrap_or(&layout.shape);
    let has_room = element_count(shape).is_some() && element_count(shape) <= element_count(&layout.shape);
    ensure!(given.shape.is_none() || has_room, "shape is {shape:?}; it must fit into shape {:?}", layout.shape);
    let number = |value: &Value| -> Result<_> {
        if value.is_null() {
            return Ok(None);
        }
        element(dtype, value).context("values")?;
        let number = Number::from_json(value);
        Ok(if dtype.class < Class::Float { number } else { number.map(|number| Number { integer: None, ..number }) })
    };
    let numbers = |values: Vec<Value>| fills(&values, shape).and_then(|()| values.iter().map(number).collect());
    let values = given.values.map(numbers).transpose()?;
    let bytes = given.bytes.map(|digits| storage_bytes(&digits, dtype, &layout.storage)).transpose()?;
    let Tolerance { ulps, rtol, atol } = given.tolerance;
    let lowest = ulps.min(rtol).min(atol);
    ensure!(lowest >= 0.0, "tolerance has {lowest}; it must not be negative");
    Ok(Expect { shape: given.shape, values, bytes, tolerance: given.tolerance })
}
