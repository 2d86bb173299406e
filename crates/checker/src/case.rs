//! One line of a case file.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Number, Value};

/// `A` is the form of an argument: [`Argument`] when writing, plain JSON until the operator's signature is known.
#[derive(Debug, Serialize, Deserialize)]
#[serde(expecting = "an object with `op` and `args`")]
pub struct Case<A> {
    pub op: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub soc: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// What a legal case is there for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub covers: Option<String>,
    /// The one rule that an illegal case breaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breaks: Option<String>,
    /// How to call an operator that aclsim does not have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signature: Option<Value>,
    pub args: IndexMap<String, A>,
    #[serde(default = "success")]
    pub status: Status,
    #[serde(flatten, skip_serializing)]
    pub for_aclsim: ForAclsim,
}

/// The fields that mean nothing to any other library.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct ForAclsim {
    /// The kinds of all the findings of the call.
    pub warns: Option<Vec<String>>,
    /// A part of the message of a refusal.
    pub says: Option<String>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Argument {
    Tensor(Tensor),
    List(Vec<Argument>),
    Scalar(Scalar),
    Plain(Value),
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "null or a tensor with `shape` and `dtype`")]
pub struct Tensor {
    /// Null for an output whose shape the model does not give. It may not be left out.
    #[serde(deserialize_with = "Option::deserialize")]
    pub shape: Option<Vec<i64>>,
    pub dtype: String,
    #[serde(default = "plain_format")]
    pub format: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strides: Option<Vec<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub storage: Option<Vec<i64>>,
    /// The least and the greatest value to draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<[Number; 2]>,
    /// Every element of the view, in row-major order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<Value>>,
    /// The whole storage, in hexadecimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<String>,
    #[serde(skip_serializing)]
    pub expect: Option<Box<Expect>>,
}

/// An output after the call. What is left out is not compared.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object with `values` or `bytes`")]
pub struct Expect {
    /// For an operator that rewrites the descriptor.
    pub shape: Option<Vec<i64>>,
    pub values: Option<Vec<Value>>,
    pub bytes: Option<String>,
    pub tolerance: Tolerance,
}

/// The three parts add up.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object with `ulps`, `rtol` or `atol`")]
pub struct Tolerance {
    /// In units of the last place of the call's coarsest floating-point type.
    pub ulps: f64,
    pub rtol: f64,
    pub atol: f64,
}

impl Default for Tolerance {
    fn default() -> Tolerance {
        Tolerance { ulps: 4.0, rtol: 0.0, atol: 0.0 }
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "null or a scalar with `value` and `dtype`")]
pub struct Scalar {
    pub value: Value,
    pub dtype: String,
}

/// What phase one must return.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Code(i32),
    /// Anything but success.
    Refused,
    /// Anything at all.
    Unknown,
}

pub const SUCCESS: Status = Status::Code(0);

fn success() -> Status {
    SUCCESS
}

fn plain_format() -> String {
    "ND".to_owned()
}

impl Status {
    pub fn allows(self, code: i32) -> bool {
        match self {
            Status::Code(expected) => code == expected,
            Status::Refused => code != 0,
            Status::Unknown => true,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Status::Code(code) => write!(out, "{code}"),
            Status::Refused => out.write_str("refused"),
            Status::Unknown => out.write_str("unknown"),
        }
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Status::Code(code) => serializer.serialize_i32(*code),
            word => serializer.collect_str(word),
        }
    }
}

impl<'de> Deserialize<'de> for Status {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Status, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let code = value.as_i64().and_then(|code| code.try_into().ok()).map(Status::Code);
        code.or([Status::Refused, Status::Unknown].into_iter().find(|word| value == word.to_string())).ok_or_else(
            || {
                serde::de::Error::custom(format!(
                    r#"status is {value}; it must be a status code, "refused" or "unknown""#
                ))
            },
        )
    }
}

/// The strides of a contiguous tensor.
pub fn dense_strides(shape: &[i64]) -> Vec<i64> {
    (1..=shape.len()).map(|axis| shape[axis..].iter().fold(1, |stride, &size| size.saturating_mul(stride))).collect()
}

/// `None` if a size is negative or the product overflows.
pub fn element_count(shape: &[i64]) -> Option<i64> {
    shape.iter().try_fold(1, |count, &size| if size < 0 { None } else { size.checked_mul(count) })
}
