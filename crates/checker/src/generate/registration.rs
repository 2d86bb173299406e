//! The operator as it is registered: its inputs, attributes and outputs.

use std::rc::Rc;

use aclsim_analyzer::model::{self, Dtype, MAX_RANK, Model, ParamType, Rank, split_citation};

use super::fields::{add_output_rules, dtype_rule, format_rule, input_rules, rank_of};
use super::interface::{INT64, Interface, Kind, Parameter, unmodelled};
use super::signature;
use super::value::Value;
use crate::case::Status;

pub fn interface(model: &Model) -> Interface {
    let mut interface = Interface { name: model.op_type.clone(), ..Interface::default() };
    interface.source = model.inputs.first().map_or_else(|| model.op_name.clone(), |input| input.source.clone());
    interface.combinations = combinations(model);
    interface.doubts = doubts(model);
    interface.skips_empty_calls = true;
    interface.parameters.extend(model.inputs.iter().map(|input| input_parameter(model, input)));
    for attribute in &model.attributes {
        match attribute_parameter(attribute) {
            Some(parameter) => interface.parameters.push(parameter),
            None => {
                interface.doubts.push(format!("{} is left out: it has the type {}", attribute.name, attribute.kind))
            }
        }
    }
    interface.parameters.extend(declared_outputs(model).map(|output| output_parameter(model, output)));

    // A generated function looks for a kernel and runs the tiling. It runs no inference.
    let refusal = if model.aclnn_is_generated && !takes_arrays(model) { Status::Refused } else { Status::Unknown };
    let checks = [(&model.inference, Status::Unknown), (&model.tiling, refusal)];
    let checks = checks
        .into_iter()
        .flat_map(|(own, status)| own.iter().flat_map(|own| &own.constraints).map(move |text| (text, status)));
    let checks: Vec<_> = checks.map(|(cited, status)| (split_citation(cited), status)).collect();
    let add_field = |interface: &mut Interface, text: &str, source: &str, status: Status| match checks
        .iter()
        .any(|((_, cited), _)| *cited == source)
        || text.starts_with("ValueDepend(")
    {
        true if checks.iter().any(|((own, _), _)| *own == text) => {}
        true => interface.summaries.extend(interface.parse(text)),
        false => interface.add_rule(text, source, status),
    };
    for (at, input) in model.inputs.iter().enumerate() {
        let own = interface.parameters[at].clone();
        dtype_rule(&interface, &own, &input.dtype).inspect(|text| interface.add_rule(text, &input.source, refusal));
        format_rule(&own).inspect(|text| interface.add_rule(text, &input.source, Status::Unknown));
        for (text, source) in input_rules(&interface, input) {
            add_field(&mut interface, &text, source, Status::Unknown);
        }
        if own.ranks.1.is_none() {
            interface.add_limit(&own.each(|tensor| format!("{} <= {}", rank_of(tensor), own.ranks.0.max(MAX_RANK))));
        }
        interface.parameters[at].has_values |= input.value_depend.is_some();
    }
    let ranges = model.attributes.iter().filter(|attribute| attribute.range != "any");
    for (text, source) in ranges.flat_map(|attribute| attribute.range.lines()).map(split_citation) {
        add_field(&mut interface, text, source, Status::Unknown);
    }
    for (at, output) in model.outputs.iter().enumerate().filter(|(_, output)| output.inplace != Some(true)) {
        add_output_rules(&mut interface, model, at, output_parameter(model, output));
    }
    if !model.combinations.is_empty() {
        let text = combination_rule(&interface);
        interface.add_rule(&text, &interface.source.clone(), Status::Unknown);
    }
    checks.iter().for_each(|((text, source), status)| interface.add_rule(text, source, *status));
    for parameter in interface.parameters.clone().iter().filter(|parameter| !parameter.is_optional) {
        interface.add_limit(&format!("{} is not None", parameter.name));
    }
    interface.signature = signature::of_generated_function(model, &interface);
    interface.finish()
}

/// An array has no dtype and no shape to get right or wrong.
fn takes_arrays(model: &Model) -> bool {
    model.inputs.iter().any(|input| input.value_depend.is_some())
}

fn doubts(model: &Model) -> Vec<String> {
    let mut doubts = Vec::new();
    match &model.tiling {
        _ if !model.aclnn_is_generated => {
            doubts.push("there is no aclnn entry point whose statuses the model could know".to_owned())
        }
        _ if takes_arrays(model) => doubts.push("the generated function takes some inputs as arrays".to_owned()),
        Some(tiling) => doubts.extend(unmodelled(&tiling.unmodelled)),
        None => doubts.push("no tiling was found".to_owned()),
    }
    let about_a_slot = |field: &str| field.ends_with("].dtype") || field.ends_with("].param_type");
    doubts.extend(model.unresolved.iter().filter(|entry| about_a_slot(&entry.field)).map(|entry| entry.reason.clone()));
    doubts
}

fn combinations(model: &Model) -> Rc<[Vec<Value>]> {
    let entry = |prefix: &str, name: &Option<String>| {
        name.as_ref().map_or(Value::None, |name| Value::Text(format!("{prefix}{name}").into()))
    };
    let row = |own: &model::Combination| {
        own.dtypes
            .iter()
            .map(|name| entry("", name))
            .chain(own.formats.iter().map(|name| entry("FORMAT_", name)))
            .collect()
    };
    model.combinations.iter().map(row).collect()
}

fn combination_rule(interface: &Interface) -> String {
    let list = |field: &str| {
        let tensors = interface.parameters.iter().filter(|own| own.kind == Kind::Tensor);
        let each = tensors.map(|own| match own.is_optional {
            true => format!("None if {} is None else {}.{field}", own.name, own.first()),
            false => format!("{}.{field}", own.first()),
        });
        each.collect::<Vec<_>>().join(", ")
    };
    format!("registered([{}], [{}])", list("dtype"), list("format"))
}

/// An output has its own name, unless an input has that too.
pub fn output_name(model: &Model, name: &str) -> String {
    if model.input(name).is_some() { format!("{name}_out") } else { name.to_owned() }
}

fn declared_outputs(model: &Model) -> impl Iterator<Item = &model::Output> {
    model.outputs.iter().filter(|output| output.inplace != Some(true))
}

/// Follows `sync_with` from `input`, for no longer than it takes to come round a cycle.
fn synced<'m>(
    model: &'m Model,
    input: Option<&'m model::Input>,
    target: fn(&model::Input) -> Option<&String>,
) -> Option<&'m model::Input> {
    std::iter::successors(input, |input| model.input(target(input)?)).take(model.inputs.len()).last()
}

fn dtypes(model: &Model, dtype: &Dtype) -> Vec<String> {
    let own = match dtype {
        Dtype::Sync { sync_with } => synced(model, model.input(sync_with), |input| match &input.dtype {
            Dtype::Sync { sync_with } => Some(sync_with),
            _ => None,
        })
        .map_or(dtype, |input| &input.dtype),
        _ => dtype,
    };
    match own {
        Dtype::Fixed { fixed } => vec![fixed.clone()],
        Dtype::Values { values } => values.clone(),
        Dtype::Sync { .. } => Vec::new(),
    }
}

fn slot(model: &Model, name: &str, param_type: ParamType, dtype: &Dtype, formats: &[String]) -> Parameter {
    let formats = formats.iter().map(|name| format!("FORMAT_{name}")).collect();
    let parameter = Parameter::new(name, Kind::Tensor, param_type == ParamType::Dynamic);
    Parameter { is_optional: param_type == ParamType::Optional, dtypes: dtypes(model, dtype), formats, ..parameter }
}

fn input_parameter(model: &Model, input: &model::Input) -> Parameter {
    let mut parameter = slot(model, &input.name, input.param_type, &input.dtype, &input.formats);
    let ranked = synced(model, Some(input), |input| match &input.rank {
        Rank::Sync { sync_with, .. } => Some(sync_with),
        Rank::Range(_) => None,
    });
    if let Some((ranked, Rank::Range(range))) = ranked.map(|input| (input, &input.rank)) {
        let at = model.inputs.iter().position(|other| other.name == ranked.name).unwrap_or(0);
        parameter.ranks = (range.min, range.max.filter(|_| !model.is_unresolved(&format!("inputs[{at}].rank.max"))));
    }
    parameter.lengths = input.tensor_count.as_ref().map_or(parameter.lengths, |count| (count.min, count.max));
    Parameter { domain: input.value_domain.clone(), ..parameter }
}

fn output_parameter(model: &Model, output: &model::Output) -> Parameter {
    Parameter {
        is_output: true,
        ..slot(model, &output_name(model, &output.name), output.param_type, &output.dtype, &output.formats)
    }
}

fn attribute_parameter(attribute: &model::Attribute) -> Option<Parameter> {
    let item = attribute.kind.strip_prefix("list_");
    let kind = match item.unwrap_or(&attribute.kind) {
        "int" => INT64,
        "float" => Kind::Float,
        "bool" => Kind::Bool,
        "string" => Kind::Text,
        _ => return None,
    };
    Some(Parameter {
        default: Value::from_json(&attribute.default),
        ..Parameter::new(&attribute.name, kind, item.is_some())
    })
}
