//! The parameters of an operator's phase one, as a plain value.

use std::sync::Arc;

use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde::Deserialize;

#[derive(Debug, Clone, Deserialize)]
pub struct Signature {
    /// That of phase two.
    #[serde(skip)]
    pub name: String,
    /// Such as `aclnnop/aclnn_add.h`; empty for a user's own operator.
    pub header: String,
    pub family: String,
    /// Without `workspaceSize` and `executor`.
    pub parameters: Vec<Parameter>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub kind: Kind,
    #[serde(rename = "use")]
    pub usage: Use,
    /// Whether it may be null.
    #[serde(default)]
    pub optional: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Tensor,
    TensorList,
    Scalar,
    ScalarList,
    IntArray,
    FloatArray,
    BoolArray,
    String,
    Int64,
    Uint64,
    Int32,
    Uint32,
    Int8,
    Uint8,
    Double,
    Float,
    Bool,
    DataType,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Use {
    In,
    Out,
    InOut,
}

impl Kind {
    pub fn is_pointer(self) -> bool {
        self == Kind::String || self.descriptor().is_some()
    }

    /// The `X` of `aclX`, `aclCreateX` and `aclDestroyX`.
    pub fn descriptor(self) -> Option<&'static str> {
        Some(match self {
            Kind::Tensor => "Tensor",
            Kind::TensorList => "TensorList",
            Kind::Scalar => "Scalar",
            Kind::ScalarList => "ScalarList",
            Kind::IntArray => "IntArray",
            Kind::FloatArray => "FloatArray",
            Kind::BoolArray => "BoolArray",
            _ => return None,
        })
    }

    /// The kind of the members of a list or an array.
    pub fn member(self) -> Option<Kind> {
        Some(match self {
            Kind::TensorList => Kind::Tensor,
            Kind::ScalarList => Kind::Scalar,
            Kind::IntArray => Kind::Int64,
            Kind::FloatArray => Kind::Float,
            Kind::BoolArray => Kind::Bool,
            _ => return None,
        })
    }
}

/// By the name of phase two.
pub type Signatures = IndexMap<String, Arc<Signature>>;

/// Reads the text of `signatures.json`.
pub fn parse(json: &str) -> Result<Signatures> {
    let all: IndexMap<String, Signature> = serde_json::from_str(json).context("cannot read the signatures")?;
    Ok(all.into_iter().map(|(name, signature)| (name.clone(), Arc::new(Signature { name, ..signature }))).collect())
}
