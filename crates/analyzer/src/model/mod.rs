//! The operator model, as written to `S2P1_operator_model.json`.
//!
//! Every `source` is `file:line` or `file:first-last`; [`Model::files`] says where each file lies.
//! `docs/operator-model.schema.json` describes the same structure.

mod entry_point;
mod exposure;
mod slot;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::platform::{AICPU, short_name, snake_case};

pub use entry_point::*;
pub use exposure::*;
pub use slot::*;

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
