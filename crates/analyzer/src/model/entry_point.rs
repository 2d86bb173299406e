//! The aclnn entry points, and what code demands of a call.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[cfg(doc)]
use super::slot::InputShape;
use super::slot::{DtypeSet, RankRange};

/// All that a piece of code demands of a call.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Checks {
    /// In the form of [`InputShape::Constraints`]. An output that has an input's name ends in `_out`.
    pub constraints: Vec<String>,
    /// The `file:line` of whatever else may refuse a call. `unresolved` has the reasons.
    pub unmodelled: Vec<String>,
}

/// An aclnn entry point: call `{name}GetWorkspaceSize` with `params`, then `{name}`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Aclnn {
    pub name: String,
    /// All parameters of `{name}GetWorkspaceSize` in order, the closing `workspaceSize` and `executor` included.
    pub params: Vec<AclnnParam>,
    /// What its checks demand, over the parameters' names, in the form of [`InputShape::Constraints`].
    #[serde(default)]
    pub constraints: Vec<String>,
    /// By the `file:line` of a constraint or a null check, the status of a call that fails it, where that is known.
    #[serde(default)]
    pub statuses: BTreeMap<String, i32>,
    /// The `file:line` of each check that is neither a constraint nor a null check, or of the function itself if it
    /// could not be followed to its end.
    #[serde(default)]
    pub unmodelled: Vec<String>,
    /// What the registration, the inference and the tiling demand, and the shapes of the results, over the parameters'
    /// names. A call succeeds if it keeps these too and nothing is unmodelled. `None` if no launch is seen.
    #[serde(default)]
    pub operator: Option<Checks>,
    pub source: String,
}

impl Aclnn {
    /// Without the closing `workspaceSize` and `executor`.
    pub fn own_params(&self) -> impl Iterator<Item = &AclnnParam> {
        self.params.iter().filter(|param| !matches!(param.role, Role::WorkspaceSize | Role::Executor))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct AclnnParam {
    pub name: String,
    /// Spelled like `const aclTensor*`, `int64_t` or `aclOpExecutor**`.
    pub c_type: String,
    pub role: Role,
    /// The input, output or attribute (as `role` says) that it stands for.
    pub maps_to: Option<String>,
    /// The dtypes that the entry point's checks accept for it, where they say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dtypes: Option<DtypeSet>,
    /// The ranks that the entry point's checks accept for it, where they say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rank: Option<RankRange>,
    /// The check that refuses a null pointer, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub null_check: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Input,
    Output,
    Attribute,
    /// A parameter that the registration does not have, or that could not be traced to it.
    AclnnOnly,
    WorkspaceSize,
    Executor,
}
