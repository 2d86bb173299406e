//! The inputs, attributes and outputs of the registration.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "UPPERCASE")]
pub enum ParamType {
    Required,
    Optional,
    Dynamic,
}

impl std::fmt::Display for ParamType {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Required => "REQUIRED",
            Self::Optional => "OPTIONAL",
            Self::Dynamic => "DYNAMIC",
        })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Input {
    pub name: String,
    pub param_type: ParamType,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tensor_count: Option<TensorCount>,
    /// Whether the tensors of a list must have one shape.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub same_shape: Option<bool>,
    /// Whether the tensors of a list must have one dtype.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub same_dtype: Option<bool>,
    pub dtype: Dtype,
    /// What the primary entry point accepts, which is often more than is registered, because it casts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aclnn_dtypes: Option<DtypeSet>,
    /// The registered formats, such as `ND`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub formats: Vec<String>,
    /// `REQUIRED` or `OPTIONAL`, if its values are to be known on the host.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value_depend: Option<ParamType>,
    pub rank: Rank,
    pub shape: InputShape,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value_domain: Option<ValueDomain>,
    pub source: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TensorCount {
    pub param: String,
    pub min: u32,
    pub max: u32,
    pub source: String,
}

/// Only an output can be `Fixed`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Dtype {
    Fixed { fixed: String },
    Sync { sync_with: String },
    Values { values: Vec<String> },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DtypeSet {
    pub values: Vec<String>,
    pub source: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Rank {
    Sync { sync_with: String, source: String },
    Range(RankRange),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct RankRange {
    pub min: u32,
    /// Null only in a model of the first release.
    pub max: Option<u32>,
    /// The check that sets `max`, or else the one that sets `min`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The check that sets `min`, where that is another one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min_source: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum InputShape {
    Sync {
        sync_with: String,
        source: String,
    },
    /// Each constraint is a Python expression followed by `  # file:line`.
    Constraints {
        constraints: Vec<String>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ValueDomain {
    Positive,
    NonNegative,
    NonZero,
    Range { min: f64, max: Option<f64> },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Attribute {
    pub name: String,
    /// `int`, `float`, `bool`, `string`, `list_int` and so on.
    #[serde(rename = "type")]
    pub kind: String,
    /// `any`, or the checks on it, each a Python expression followed by `  # file:line`, one to a line.
    pub range: String,
    pub default: serde_json::Value,
    pub source: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Output {
    pub name: String,
    pub param_type: ParamType,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tensor_count: Option<DerivedCount>,
    pub dtype: Dtype,
    /// The registered formats, such as `ND`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub formats: Vec<String>,
    pub shape: OutputShape,
    /// `Some(true)` on an input that the operator overwrites without declaring it an output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inplace: Option<bool>,
    pub source: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DerivedCount {
    /// Null only in a model of the first release.
    pub derived_from: Option<String>,
    /// `None` when `derived_from` names an input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<CountKind>,
    pub source: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum CountKind {
    Attribute,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "rule", rename_all = "snake_case")]
pub enum OutputShape {
    SameAsInput {
        input: String,
        source: String,
    },
    Derived {
        expr: Option<String>,
        /// What the shape depends on, where there is no `expr`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        description: Option<String>,
        /// Assignments to make, in order, before `expr`, such as the one that turns a negative axis around.
        #[serde(default, rename = "where", skip_serializing_if = "Vec::is_empty")]
        bindings: Vec<String>,
        source: String,
    },
}
