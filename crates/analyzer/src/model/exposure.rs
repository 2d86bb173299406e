//! How torch_npu calls the operator.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Exposure {
    /// The torch function, such as `npu_rms_norm` or `acosh`.
    pub entry_point: String,
    pub schema: Option<String>,
    /// The aclnn function whose parameters `param_gaps` names; `None` if the folder has no aclnn source.
    pub aclnn: Option<String>,
    pub param_gaps: Vec<ParamGap>,
    /// `None` when the schema came from an installed torch_npu.
    pub source: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ParamGap {
    pub aclnn_param: String,
    pub torch_npu_status: GapStatus,
    /// The counterpart of a `direct` parameter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub torch_npu_param: Option<String>,
    pub fixed_value: serde_json::Value,
    pub blocked_values: Vec<serde_json::Value>,
    pub blocked_desc: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum GapStatus {
    Direct,
    Fixed,
    Derived,
    Absent,
}
