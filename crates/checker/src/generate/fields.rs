//! The fields of a model's inputs and outputs, as rules.

use aclsim_analyzer::model::{self, Dtype, InputShape, Model, OutputShape, Rank, split_citation};
use anyhow::{Context, Result};

use super::expression::{Expr, parse};
use super::interface::{Interface, Kind, Parameter, Rule};
use crate::case::Status;

pub fn format_rule(own: &Parameter) -> Option<String> {
    (!own.formats.is_empty()).then(|| own.each(|tensor| format!("{tensor}.format in [{}]", own.formats.join(", "))))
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

pub fn rank_of(tensor: &str) -> String {
    format!("len({tensor}.shape)")
}

pub fn dtype_rule(interface: &Interface, own: &Parameter, dtype: &Dtype) -> Option<String> {
    match dtype {
        Dtype::Sync { sync_with } => Some(agrees(interface, own, sync_with, false, dtype_of)),
        _ => (!own.dtypes.is_empty()).then(|| own.dtype_rule()),
    }
}

pub fn input_rules<'m>(interface: &Interface, input: &'m model::Input) -> Vec<(String, &'m str)> {
    let Some(own) = interface.position(&input.name).map(|at| &interface.parameters[at]) else { return Vec::new() };
    let (name, source) = (&input.name, input.source.as_str());
    let mut rules = Vec::new();
    if let Some(count) = &input.tensor_count {
        rules.push((format!("len({name}) >= {}", count.min), count.source.as_str()));
        rules.push((format!("len({name}) <= {}", count.max), &count.source));
    }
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
            let bounds = [(">=", Some(range.min).filter(|&min| min > 0), lower), ("<=", own.ranks.1, upper)];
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

pub fn add_output_rules(interface: &mut Interface, model: &Model, at: usize, own: Parameter) {
    let output = &model.outputs[at];
    if let Some(count) = &output.tensor_count {
        if let Some(other) = &count.derived_from {
            let text = equal_lengths(interface, &own, other).unwrap_or(format!("len({}) == {other}", own.name));
            if model.is_unresolved(&format!("outputs[{at}].tensor_count.derived_from")) {
                interface.assumptions.extend(interface.parse(&text));
            } else {
                interface.add_rule(&text, &count.source, Status::Unknown);
            }
        }
        if count.derived_from.is_none() || model.is_unresolved(&format!("outputs[{at}].tensor_count.derived_from")) {
            interface.doubts.push(format!("the length of {} is a guess: the model has no rule for it", own.name));
        }
    }
    format_rule(&own).inspect(|text| interface.add_rule(text, &output.source, Status::Unknown));
    if let Some(text) = dtype_rule(interface, &own, &output.dtype) {
        interface.add_rule(&text, &output.source, Status::Unknown);
    }
    match &output.shape {
        OutputShape::SameAsInput { input, source } => {
            interface.add_rule(&agrees(interface, &own, input, true, shape_of), source, Status::Unknown);
        }
        OutputShape::Derived { expr: Some(shape), bindings, source, .. } => {
            match derived(interface, &own, shape, bindings) {
                Ok(expr) => {
                    let text = format!("{}.shape == {shape}", own.name);
                    interface.rules.push(Rule { expr, text, source: source.clone(), status: Status::Unknown });
                }
                Err(error) => interface.doubts.push(format!("the shape rule at {source} is not understood: {error}")),
            }
        }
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
