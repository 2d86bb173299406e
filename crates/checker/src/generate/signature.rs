//! The signature that a case carries, so that `aclsim check` can call an operator that aclsim does not have.

use aclsim_analyzer::model::{Aclnn, Model, Role};
use serde_json::{Value, json};

use super::interface::{Interface, Kind, Parameter};

fn signature(function: &str, parameters: impl Iterator<Item = (String, String, &'static str)>) -> Value {
    let parameters: Vec<Value> =
        parameters.map(|(name, kind, usage)| json!({"name": name, "kind": kind, "use": usage})).collect();
    json!({"function": function, "parameters": parameters})
}

fn kind(parameter: &Parameter) -> String {
    let (single, list) = match parameter.kind {
        Kind::Tensor => ("tensor", "tensor_list"),
        Kind::Scalar => ("scalar", "scalar_list"),
        Kind::Int(least, most) if !parameter.is_list => {
            let bits = (i128::from(most) - i128::from(least) + 1).ilog2().next_multiple_of(8);
            return format!("{}int{bits}", if least == 0 { "u" } else { "" });
        }
        Kind::Int(..) => ("int64", "int_array"),
        Kind::Float => ("double", "float_array"),
        Kind::Bool => ("bool", "bool_array"),
        Kind::Text => ("string", "string"),
        Kind::Dtype => ("data_type", "data_type"),
    };
    if parameter.is_list { list } else { single }.to_owned()
}

fn is_overwritten(model: &Model, input: &str) -> bool {
    model.outputs.iter().any(|output| output.name == input)
}

pub fn of_entry_point(model: &Model, entry: &Aclnn, interface: &Interface) -> Value {
    // Some in-place forms declare their target `const`.
    let first_tensor = interface.parameters.iter().find(|own| matches!(own.kind, Kind::Tensor));
    let target = first_tensor.filter(|_| entry.name.starts_with("aclnnInplace"));
    let parameters = entry.own_params().zip(&interface.parameters).map(|(param, own)| {
        let may_be_written = !param.c_type.starts_with("const ")
            || target.is_some_and(|target| target.name == own.name)
            || param.name.ends_with("Ref")
            || param.maps_to.as_ref().is_some_and(|name| is_overwritten(model, name))
            // Nothing says that a tensor that was not traced is only read.
            || param.role == Role::AclnnOnly;
        let usage = match own.kind {
            Kind::Tensor if own.is_output => "out",
            Kind::Tensor if may_be_written => "in_out",
            _ => "in",
        };
        (own.name.clone(), if param.c_type.ends_with("float") { "float".to_owned() } else { kind(own) }, usage)
    });
    signature(&entry.name, parameters)
}

/// The build's function takes the inputs, the attributes, and the outputs that are not inputs. It takes an input
/// whose values are needed on the host as an array.
pub fn of_generated_function(model: &Model, interface: &Interface) -> Option<Value> {
    let is_complete = model.attributes.iter().all(|attribute| interface.position(&attribute.name).is_some());
    let is_input_again = |own: &Parameter| own.is_output && model.outputs.iter().all(|output| output.name != own.name);
    let parameters = interface.parameters.iter().filter(|own| !is_input_again(own)).map(|own| {
        let is_array = model.input(&own.name).is_some_and(|input| input.value_depend.is_some());
        let kind = match own.dtypes.first().map(String::as_str) {
            Some("bool") if is_array => "bool_array".to_owned(),
            Some("float32") if is_array => "float_array".to_owned(),
            _ if is_array => "int_array".to_owned(),
            _ => kind(own),
        };
        let usage = if own.is_output {
            "out"
        } else if is_overwritten(model, &own.name) {
            "in_out"
        } else {
            "in"
        };
        (own.name.clone(), kind, usage)
    });
    (model.aclnn_is_generated && is_complete).then(|| signature(&format!("aclnn{}", model.op_type), parameters))
}
