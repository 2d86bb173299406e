//! Step 6: what must hold of a model before it is written.

use anyhow::{Context, Result, bail, ensure};

use super::registration::{Registration, Slot};
use crate::model::{
    CountKind, Dtype, Input, InputShape, MAX_RANK, MAX_TENSOR_COUNT, Model, Output, OutputShape, ParamType, Rank, Role,
    split_citation,
};

pub fn verify(model: &Model, registration: &Registration) -> Result<()> {
    let declared =
        |slots: &[Slot]| slots.iter().map(|slot| (slot.name.to_string(), slot.param_type)).collect::<Vec<_>>();
    let attributes: Vec<String> = registration.attributes.iter().map(|attribute| attribute.name.to_string()).collect();
    check(model, &declared(&registration.inputs), &declared(&registration.outputs), &attributes)
        .context("the model fails its self-check")
}

fn check(
    model: &Model,
    inputs: &[(String, ParamType)],
    outputs: &[(String, ParamType)],
    attributes: &[String],
) -> Result<()> {
    let own: Vec<_> = model.inputs.iter().map(|input| (input.name.clone(), input.param_type)).collect();
    ensure!(own == inputs, "its inputs are {own:?}, the registration's {inputs:?}");
    let explicit = model.outputs.iter().filter(|output| output.inplace != Some(true));
    let own: Vec<_> = explicit.map(|output| (output.name.clone(), output.param_type)).collect();
    ensure!(own == outputs, "its outputs are {own:?}, the registration's {outputs:?}");
    let own: Vec<_> = model.attributes.iter().map(|attribute| attribute.name.clone()).collect();
    ensure!(own == attributes, "its attributes are {own:?}, the registration's {attributes:?}");
    ensure!(!model.outputs.is_empty() || model.is_unresolved("outputs"), "it has no output and does not say why");
    for (at, input) in model.inputs.iter().enumerate() {
        check_input(model, input, at).with_context(|| format!("input {}", input.name))?;
    }
    for (at, output) in model.outputs.iter().enumerate() {
        check_output(model, output, at, outputs.is_empty()).with_context(|| format!("output {}", output.name))?;
    }
    for param in model.aclnn.iter().chain(&model.other_aclnn).flat_map(|aclnn| &aclnn.params) {
        let name = param.maps_to.as_deref();
        let resolves = match param.role {
            Role::Input => model.inputs.iter().any(|input| Some(&*input.name) == name),
            Role::Output => model.outputs.iter().any(|output| Some(&*output.name) == name),
            Role::Attribute => model.attributes.iter().any(|attribute| Some(&*attribute.name) == name),
            _ => name.is_none(),
        };
        ensure!(param.rank.as_ref().is_none_or(|rank| rank.max.is_some()), "the rank of {} has no maximum", param.name);
        ensure!(resolves, "aclnn parameter {} maps to {name:?}, which does not exist", param.name);
    }
    Ok(())
}

fn check_source(model: &Model, source: &str) -> Result<()> {
    let names_a_line = |(file, lines): (&str, &str)| {
        model.files.contains_key(file) && lines.split('-').all(|line| line.parse::<u32>().is_ok())
    };
    ensure!(source.rsplit_once(':').is_some_and(names_a_line), "{source:?} is not a line of a listed file");
    Ok(())
}

fn check_input(model: &Model, input: &Input, at: usize) -> Result<()> {
    check_source(model, &input.source)?;
    // A reference to an earlier input can form no cycle.
    let refers_back = |name: &String| {
        ensure!(
            model.inputs[..at].iter().any(|earlier| earlier.name == *name),
            "sync_with {name} names no earlier input"
        );
        Ok(())
    };
    match &input.dtype {
        Dtype::Sync { sync_with } => refers_back(sync_with)?,
        Dtype::Values { values } => {
            ensure!(!values.is_empty() || model.is_unresolved(&format!("inputs[{at}].dtype")), "it has no dtype")
        }
        Dtype::Fixed { .. } => bail!("only an output's dtype can be fixed"),
    }
    match &input.rank {
        Rank::Sync { sync_with, source } => refers_back(sync_with).and(check_source(model, source))?,
        Rank::Range(range) => {
            ensure!(range.max.is_some_and(|max| range.min <= max), "its rank has no valid maximum");
            let is_fallback =
                (range.min, range.max) == (0, Some(MAX_RANK)) && model.is_unresolved(&format!("inputs[{at}].rank.max"));
            ensure!(range.source.is_some() || is_fallback, "its rank cites no check");
        }
    }
    match &input.shape {
        InputShape::Sync { sync_with, source } => refers_back(sync_with).and(check_source(model, source))?,
        InputShape::Constraints { constraints } => {
            constraints.iter().try_for_each(|text| check_source(model, split_citation(text).1))?;
        }
    }
    let is_list = input.param_type == ParamType::Dynamic;
    let list_fields = [input.tensor_count.is_some(), input.same_shape.is_some(), input.same_dtype.is_some()];
    ensure!(
        list_fields == [is_list; 3],
        "tensor_count, same_shape and same_dtype belong to every DYNAMIC input and no other"
    );
    if let Some(count) = &input.tensor_count {
        let is_complete = count.param == format!("{}_count", input.name)
            && (1..=count.max).contains(&count.min)
            && count.max <= MAX_TENSOR_COUNT;
        ensure!(is_complete, "its tensor_count is {count:?}");
    }
    Ok(())
}

fn check_output(model: &Model, output: &Output, at: usize, may_be_implicit: bool) -> Result<()> {
    let names_input = |name: &str| model.input(name).with_context(|| format!("{name} is no input"));
    if output.inplace == Some(true) {
        ensure!(
            may_be_implicit && names_input(&output.name)?.param_type == output.param_type,
            "it is not an overwritten input"
        );
    }
    if let Dtype::Sync { sync_with } = &output.dtype {
        names_input(sync_with)?;
    }
    match &output.shape {
        OutputShape::SameAsInput { input, source } => names_input(input).and(check_source(model, source))?,
        OutputShape::Derived { expr, description, source, .. } => {
            ensure!(expr.is_some() != description.is_some(), "its shape needs either an expr or a description");
            ensure!(
                expr.is_some() || model.is_unresolved(&format!("outputs[{at}].shape.expr")),
                "it has no shape rule and does not say why"
            );
            check_source(model, source)?;
        }
    }
    ensure!(
        output.tensor_count.is_some() == (output.param_type == ParamType::Dynamic),
        "tensor_count belongs to every DYNAMIC output and no other"
    );
    match output.tensor_count.as_ref().map(|count| (&count.derived_from, count.kind)) {
        Some((Some(name), Some(CountKind::Attribute))) => {
            ensure!(model.attributes.iter().any(|attribute| attribute.name == *name), "{name} is no attribute")
        }
        Some((Some(name), None)) => drop(names_input(name)?),
        Some((None, _)) => bail!("its count comes from nowhere"),
        None => {}
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn verdict(pointer: &str, value: Value) -> Result<()> {
        let mut model = json!({
            "op_name": "pick", "op_type": "Pick", "platform": "ascend950", "attributes": [], "aclnn": null,
            "torch_npu_api_exposure": null, "unresolved": [], "files": {"a.cpp": "op_host/a.cpp"},
            "inputs": [{
                "name": "x", "param_type": "DYNAMIC", "same_shape": false, "same_dtype": true, "source": "a.cpp:1",
                "tensor_count": {"param": "x_count", "min": 1, "max": 50, "source": "a.cpp:1"},
                "dtype": {"values": ["int8"]}, "rank": {"min": 0, "max": 8, "source": "a.cpp:2"}, "shape": {"constraints": []},
            }],
            "outputs": [{
                "name": "y", "param_type": "DYNAMIC", "source": "a.cpp:3", "dtype": {"sync_with": "x"},
                "tensor_count": {"derived_from": "x", "source": "a.cpp:4"},
                "shape": {"rule": "same_as_input", "input": "x", "source": "a.cpp:4"},
            }],
        });
        *model.pointer_mut(pointer).unwrap() = value;
        let list = |name: &str| [(name.to_owned(), ParamType::Dynamic)];
        check(&serde_json::from_value(model).unwrap(), &list("x"), &list("y"), &[])
    }

    #[test]
    fn each_broken_invariant_is_refused() {
        verdict("/op_name", json!("sound")).unwrap();
        for (pointer, value, message) in [
            ("/inputs/0/name", json!("self"), "its inputs are"),
            ("/outputs/0/param_type", json!("REQUIRED"), "its outputs are"),
            ("/inputs/0/dtype", json!({"sync_with": "x"}), "names no earlier input"),
            ("/inputs/0/tensor_count", json!(null), "every DYNAMIC input"),
            ("/inputs/0/tensor_count/max", json!(51), "its tensor_count is"),
            ("/inputs/0/rank/max", json!(null), "no valid maximum"),
            ("/inputs/0/rank/source", json!(null), "cites no check"),
            ("/inputs/0/shape/constraints", json!(["x.shape[0] == 1"]), "not a line of a listed file"),
            ("/outputs/0/shape/input", json!("z"), "z is no input"),
            ("/outputs/0/shape", json!({"rule": "derived", "expr": null, "source": "a.cpp:4"}), "or a description"),
            (
                "/outputs/0/shape",
                json!({"rule": "derived", "description": "?", "source": "a.cpp:4"}),
                "does not say why",
            ),
            ("/outputs/0/tensor_count/derived_from", json!(null), "comes from nowhere"),
        ] {
            let error = format!("{:#}", verdict(pointer, value).unwrap_err());
            assert!(error.contains(message), "{pointer}: {error}");
        }
    }
}
