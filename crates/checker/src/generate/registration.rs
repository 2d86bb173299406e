//! The operator as it is registered: its inputs, attributes and outputs.

use aclsim_analyzer::model::{self, Dtype, InputShape, Model, OutputShape, ParamType, Rank};
use anyhow::{Context, Result};

use super::expression::{Expr, parse};
use super::interface::{INT64, Interface, Kind, Parameter, Rule, split_citation};
use super::value::Value;
use crate::case::Status;

pub fn interface(model: &Model) -> Interface {
    let mut interface = Interface { name: model.op_type.clone(), ..Interface::default() };
    interface.source = model.inputs.first().map_or_else(|| model.op_name.clone(), |input| input.source.clone());
    interface.doubts.push("there is no aclnn entry point whose statuses the model could know".to_owned());
    interface.parameters.extend(model.inputs.iter().map(|input| input_parameter(model, input)));
    for attribute in &model.attributes {
        match attribute_parameter(attribute) {
            Some(parameter) => interface.parameters.push(parameter),
            None => interface.notes.push(format!("{} is left out: it has the type {}", attribute.name, attribute.kind)),
        }
    }
    interface.parameters.extend(declared_outputs(model).map(|output| output_parameter(model, output)));

    for input in &model.inputs {
        for (text, source) in input_rules(&interface, input) {
            interface.add_rule(&text, source, Status::Unknown);
        }
    }
    let ranges = model.attributes.iter().filter(|attribute| attribute.range != "any");
    for (text, source) in ranges.flat_map(|attribute| attribute.range.lines()).map(split_citation) {
        interface.add_rule(text, source, Status::Unknown);
    }
    declared_outputs(model).for_each(|output| add_output_rules(&mut interface, model, output));
    for parameter in interface.parameters.clone().iter().filter(|parameter| !parameter.is_optional) {
        interface.add_limit(&format!("{} is not None", parameter.name));
    }
    interface.finish()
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

fn slot(model: &Model, name: &str, param_type: ParamType, dtype: &Dtype) -> Parameter {
    let parameter = Parameter::new(name, Kind::Tensor, param_type == ParamType::Dynamic);
    Parameter { is_optional: param_type == ParamType::Optional, dtypes: dtypes(model, dtype), ..parameter }
}

fn input_parameter(model: &Model, input: &model::Input) -> Parameter {
    let mut parameter = slot(model, &input.name, input.param_type, &input.dtype);
    let ranked = synced(model, Some(input), |input| match &input.rank {
        Rank::Sync { sync_with, .. } => Some(sync_with),
        Rank::Range(_) => None,
    });
    if let Some(Rank::Range(range)) = ranked.map(|input| &input.rank) {
        parameter.ranks = (range.min, range.max);
    }
    parameter.lengths = input.tensor_count.as_ref().map_or(parameter.lengths, |count| (count.min, count.max));
    Parameter { domain: input.value_domain.clone(), ..parameter }
}

fn output_parameter(model: &Model, output: &model::Output) -> Parameter {
    Parameter { is_output: true, ..slot(model, &output_name(model, &output.name), output.param_type, &output.dtype) }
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

/// That `own` agrees with the parameter called `other` in what `property` says of a tensor.
fn agrees(interface: &Interface, own: &Parameter, other: &str, pairs_up: bool, property: fn(&str) -> String) -> String {
    let unknown = Parameter::new(other, Kind::Tensor, false);
    let other = interface.position(other).map_or(&unknown, |at| &interface.parameters[at]);
    let pairs_up = pairs_up && own.is_list && other.is_list;
    let counterpart = if pairs_up { format!("{}[i]", other.name) } else { other.first() };
    let claim = own.each(|tensor| format!("{} == {}", property(tensor), property(&counterpart)));
    // Lists of different lengths break another rule.
    other.if_given(if pairs_up { format!("len({}) != len({}) or {claim}", own.name, other.name) } else { claim })
}

fn dtype_of(tensor: &str) -> String {
    format!("{tensor}.dtype")
}

fn shape_of(tensor: &str) -> String {
    format!("{tensor}.shape")
}

fn rank_of(tensor: &str) -> String {
    format!("len({tensor}.shape)")
}

fn dtype_rule(interface: &Interface, own: &Parameter, dtype: &Dtype) -> Option<String> {
    match dtype {
        Dtype::Sync { sync_with } => Some(agrees(interface, own, sync_with, false, dtype_of)),
        _ => (!own.dtypes.is_empty()).then(|| own.dtype_rule()),
    }
}

fn input_rules<'m>(interface: &Interface, input: &'m model::Input) -> Vec<(String, &'m str)> {
    let Some(own) = interface.position(&input.name).map(|at| &interface.parameters[at]) else { return Vec::new() };
    let (name, source) = (&input.name, input.source.as_str());
    let mut rules = Vec::new();
    if let Some(count) = &input.tensor_count {
        rules.push((format!("len({name}) >= {}", count.min), count.source.as_str()));
        rules.push((format!("len({name}) <= {}", count.max), &count.source));
    }
    rules.extend(dtype_rule(interface, own, &input.dtype).map(|text| (text, source)));
    if input.same_dtype == Some(true) && !matches!(input.dtype, Dtype::Sync { .. }) {
        rules.push((agrees(interface, own, name, false, dtype_of), source));
    }
    if input.same_shape == Some(true) {
        rules.push((agrees(interface, own, name, false, shape_of), source));
    }
    match (&input.rank, &input.shape) {
        (Rank::Sync { .. }, InputShape::Sync { .. }) => {}
        (Rank::Sync { sync_with, source }, _) => rules.push((agrees(interface, own, sync_with, true, rank_of), source)),
        (Rank::Range(range), _) => {
            let [lower, upper] = [range.min_source.as_ref().or(range.source.as_ref()), range.source.as_ref()];
            let bounds = [(">=", Some(range.min).filter(|&min| min > 0), lower), ("<=", range.max, upper)];
            rules.extend(bounds.into_iter().filter_map(|(relation, bound, cited)| {
                let bound = bound?;
                Some((
                    own.each(|tensor| format!("{} {relation} {bound}", rank_of(tensor))),
                    cited.map_or(source, String::as_str),
                ))
            }));
        }
    }
    match &input.shape {
        InputShape::Sync { sync_with, source } => {
            rules.extend(equal_lengths(interface, own, sync_with).map(|text| (text, source.as_str())));
            rules.push((agrees(interface, own, sync_with, true, shape_of), source));
        }
        InputShape::Constraints { constraints } => {
            rules.extend(
                constraints.iter().map(|cited| split_citation(cited)).map(|(text, source)| (text.to_owned(), source)),
            );
        }
    }
    rules
}

fn equal_lengths(interface: &Interface, own: &Parameter, other: &str) -> Option<String> {
    (own.is_list && interface.parameters[interface.position(other)?].is_list)
        .then(|| format!("len({}) == len({other})", own.name))
}

fn add_output_rules(interface: &mut Interface, model: &Model, output: &model::Output) {
    let own = output_parameter(model, output);
    if let Some(count) = &output.tensor_count {
        match &count.derived_from {
            Some(other) => {
                let text = equal_lengths(interface, &own, other).unwrap_or(format!("len({}) == {other}", own.name));
                interface.add_rule(&text, &count.source, Status::Unknown);
            }
            None => {
                interface.notes.push(format!("the length of {} is a guess: the model has no rule for it", own.name))
            }
        }
    }
    if let Some(text) = dtype_rule(interface, &own, &output.dtype) {
        interface.add_rule(&text, &output.source, Status::Unknown);
    }
    match &output.shape {
        OutputShape::SameAsInput { input, source } => {
            interface.add_rule(&agrees(interface, &own, input, true, shape_of), source, Status::Unknown);
        }
        OutputShape::Derived { expr: Some(shape), bindings, source } => match derived(interface, &own, shape, bindings)
        {
            Ok(expr) => {
                let text = format!("{}.shape == {shape}", own.name);
                interface.rules.push(Rule { expr, text, source: source.clone(), status: Status::Unknown });
            }
            Err(error) => interface.doubts.push(format!("the shape rule at {source} is not understood: {error}")),
        },
        OutputShape::Derived { expr: None, .. } => {}
    }
}

/// The rule that the output has this shape, with each assignment written into what follows it.
fn derived(interface: &Interface, own: &Parameter, shape: &str, assignments: &[String]) -> Result<Expr> {
    let mut bound: Vec<(&str, Expr)> = Vec::new();
    let read = |text: &str, bound: &[(&str, Expr)]| {
        let latest = |name: &str| bound.iter().rfind(|(target, _)| *target == name).map(|(_, expr)| expr.clone());
        // An assignment to `axis` leaves `axis.shape` alone.
        let field_of_parameter = |name: &str| name.contains('.').then(|| interface.parse(name).ok()).flatten();
        parse(text, &|name| latest(name).or_else(|| field_of_parameter(name)).or_else(|| interface.look_up(name)))
    };
    for assignment in assignments {
        let (target, value) = assignment.split_once(" = ").context("an assignment has no `=`")?;
        bound.push((target, read(value, &bound)?));
    }
    // The expression for a list gives the shapes of all its members.
    let member = if own.is_list { "[i]" } else { "" };
    read(&own.each(|tensor| format!("{tensor}.shape == ({shape}){member}")), &bound)
}
