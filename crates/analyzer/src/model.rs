//! The operator model, as written to `S2P1_operator_model.json`.
//!
//! Every `source` is `file:line` or `file:first-last`; [`Model::files`] says where each file lies.
//! `docs/operator-model.schema.json` describes the same structure.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::platform::{AICPU, short_name, snake_case};

/// The name of the model's file.
pub const MODEL_FILE: &str = "S2P1_operator_model.json";

/// The longest tensor list that Ascend C accepts.
pub const MAX_TENSOR_COUNT: u32 = 50;

/// The most dimensions that an aclnn tensor has.
pub const MAX_RANK: u32 = 8;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Model {
    /// The name of the operator's folder, or its type in snake case if it shares the folder.
    pub op_name: String,
    /// The type in `OP_ADD`.
    pub op_type: String,
    pub platform: String,
    pub inputs: Vec<Input>,
    pub attributes: Vec<Attribute>,
    pub outputs: Vec<Output>,
    /// Each registered combination of dtypes and formats; empty if the registration lists mere sets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub combinations: Vec<Combination>,
    /// What shape and dtype inference demand; `None` if none is registered.
    #[serde(default)]
    pub inference: Option<Checks>,
    /// What the tiling demands; `None` if none was found.
    #[serde(default)]
    pub tiling: Option<Checks>,
    /// Whether the build makes `aclnn{op_type}` from the registration.
    #[serde(default)]
    pub aclnn_is_generated: bool,
    /// The primary entry point; `None` if the folder has no aclnn source.
    pub aclnn: Option<Aclnn>,
    /// The folder's other entry points. One that accepts more than the primary one widens the model.
    #[serde(default)]
    pub other_aclnn: Vec<Aclnn>,
    pub torch_npu_api_exposure: Option<Exposure>,
    pub unresolved: Vec<Unresolved>,
    /// For each file named in a `source`, its path from the operator's folder.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
}

impl Model {
    pub fn input(&self, name: &str) -> Option<&Input> {
        self.inputs.iter().find(|input| input.name == name)
    }

    /// Whether a field, such as `inputs[0].rank.max`, holds a fallback.
    pub fn is_unresolved(&self, field: &str) -> bool {
        self.unresolved.iter().any(|entry| entry.field == field)
    }

    /// The platform as a library names its SoC, such as `Ascend910B`; `None` for the AI CPU, which every SoC has.
    pub fn soc(&self) -> Option<String> {
        (self.platform != AICPU).then(|| short_name(&self.platform).unwrap_or_else(|| self.platform.clone()))
    }

    /// The operator's name in the vendor's test tools.
    pub fn snake_case_type(&self) -> String {
        snake_case(&self.op_type)
    }
}

/// One entry for each input and then each declared output. Null stands for any that the tensor is registered for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Combination {
    pub dtypes: Vec<Option<String>>,
    pub formats: Vec<Option<String>>,
}

/// All that a piece of code demands of a call.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Checks {
    /// In the form of [`InputShape::Constraints`]. An output that has an input's name ends in `_out`.
    pub constraints: Vec<String>,
    /// The `file:line` of whatever else may refuse a call. `unresolved` has the reasons.
    pub unmodelled: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "UPPERCASE")]
pub enum ParamType {
    Required,
    Optional,
    Dynamic,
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

/// A field that the source does not settle. The field holds null or its documented fallback.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Unresolved {
    /// A path such as `outputs[0].shape.expr`.
    pub field: String,
    pub reason: String,
    pub source: String,
}

/// Splits `expression  # file:line`.
pub fn split_citation(cited: &str) -> (&str, &str) {
    cited.rsplit_once("  # ").unwrap_or((cited, ""))
}

impl Aclnn {
    /// Without the closing `workspaceSize` and `executor`.
    pub fn own_params(&self) -> impl Iterator<Item = &AclnnParam> {
        self.params.iter().filter(|param| !matches!(param.role, Role::WorkspaceSize | Role::Executor))
    }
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

#[cfg(test)]
mod tests {
    use schemars::generate::SchemaSettings;

    #[test]
    fn the_published_schema_describes_these_types() {
        let generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
        let schema = serde_json::to_string_pretty(&generator.into_root_schema_for::<super::Model>()).unwrap() + "\n";
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/operator-model.schema.json");
        if std::env::var_os("UPDATE_SCHEMA").is_some() {
            std::fs::write(path, &schema).unwrap();
        }
        let published = std::fs::read_to_string(path).unwrap();
        assert!(published == schema, "{path} is out of date; run this test with UPDATE_SCHEMA=1");
    }
}
