//! A user's own operator, whose signature each case carries. There is no reference for its values.

use std::sync::Arc;

use aclsim_protocol::text::excerpt;
use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::bind::bind;
use super::call::Call;
use super::signature::{Kind, Parameter, Signature};
use crate::case::Case;

#[derive(Deserialize)]
#[serde(expecting = "an object with `function` and `parameters`")]
struct Declared {
    function: String,
    parameters: Vec<Parameter>,
}

pub fn signature(declared: &Value) -> Result<Arc<Signature>> {
    let Declared { function, parameters } = Declared::deserialize(declared)?;
    // The names go into the program of a difference.
    for name in parameters.iter().map(|parameter| &parameter.name).chain([&function]) {
        let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        ensure!(is_word && name.starts_with(|c: char| !c.is_ascii_digit()), "{} must be a C identifier", excerpt(name));
    }
    Ok(Arc::new(Signature { name: function, header: String::new(), family: String::new(), parameters }))
}

/// `None` if the case leaves a shape open.
pub fn call(signature: &Arc<Signature>, case: &mut Case<Value>) -> Result<Option<Call>> {
    let parameters = &signature.parameters;
    // A registration's case also has the outputs that are inputs, and tensors where the function takes arrays.
    case.args.retain(|name, _| parameters.iter().any(|own| own.name == *name) || !name.ends_with("_out"));
    for parameter in
        parameters.iter().filter(|own| matches!(own.kind, Kind::IntArray | Kind::FloatArray | Kind::BoolArray))
    {
        if let Some(tensor) = case.args.get_mut(&parameter.name)
            && let Some(Value::Array(values)) = tensor.get("values")
        {
            let item =
                |value: &Value| if parameter.kind == Kind::BoolArray { (*value != 0).into() } else { value.clone() };
            *tensor = values.iter().map(item).collect();
        }
    }
    // What an operator does with an illegal call that it has accepted says nothing more.
    Ok(bind(signature, case)?.map(|call| Call { roles: None, is_guarded: case.breaks.is_none(), ..call }))
}

/// What a header would say of the two phases.
pub fn prototypes(Signature { name, parameters, .. }: &Signature) -> String {
    let c_type = |kind: Kind| match kind {
        Kind::String => "char *".to_owned(),
        Kind::DataType => "aclDataType".to_owned(),
        Kind::Double | Kind::Float | Kind::Bool => format!("{kind:?}").to_lowercase(),
        _ => {
            kind.descriptor().map_or_else(|| format!("{kind:?}_t").to_lowercase(), |name| format!("const acl{name} *"))
        }
    };
    let types: String = parameters.iter().map(|parameter| c_type(parameter.kind) + ", ").collect();
    format!(
        "\n#ifdef __cplusplus\nextern \"C\" {{\n#endif\n\
         aclnnStatus {name}GetWorkspaceSize({types}uint64_t *, aclOpExecutor **);\n\
         aclnnStatus {name}(void *, uint64_t, aclOpExecutor *, aclrtStream);\n\
         #ifdef __cplusplus\n}}\n#endif\n"
    )
}
