//! The model's declared outputs: each one's shape rule, dtype rule and count.

use super::callbacks::Run;
use super::facts::Facts;
use super::inputs::note_doubts;
use super::notes::Notes;
use super::registration::{Registration, Slot};
use super::shape_rules::{ShapeRule, written};
use crate::cpp::source::Site;
use crate::eval::World;
use crate::model::{CountKind, DerivedCount, Dtype, Output, OutputShape, ParamType};
use crate::platform::dtype_name;
use crate::symbolic::render::python;
use crate::symbolic::tidy::{Formula, formula};
use crate::symbolic::*;

pub fn describe(
    world: &World,
    registration: &Registration,
    rules: &[ShapeRule],
    [shapes, dtypes]: [Option<&Run>; 2],
    facts: &Facts,
    notes: &mut Notes,
) -> Vec<Output> {
    let mut outputs = Vec::new();
    for (at, slot) in registration.outputs.iter().enumerate() {
        let (field, subject) = (format!("outputs[{at}]"), world.outputs[at].term(true));
        note_doubts(slot, &field, notes);
        let is_list = slot.param_type == ParamType::Dynamic;
        let inferred = written(shapes, at, is_list, &slot.site, "shape");
        let shape = shape_rule(&rules[at], is_list, notes).unwrap_or_else(|(reason, site)| {
            notes.leave_open(format!("{field}.shape.expr"), &reason, &site);
            let description = Some(format!("There is no formula, because {reason}."));
            OutputShape::Derived { expr: None, description, bindings: Vec::new(), source: notes.cite(&site) }
        });
        let inferred_dtype = written(dtypes, at, is_list, &slot.site, "dtype").ok();
        let tensor_count = is_list.then(|| {
            let lists = [inferred.as_ref().ok(), inferred_dtype.as_ref()];
            let looped = [shapes, dtypes].into_iter().flatten().flat_map(|run| &run.outcome.list_lengths);
            let looped =
                looped.filter(|(output, ..)| *output == at).map(|(_, count, site)| (count.clone(), site.clone()));
            let written = lists.into_iter().flatten().map(|(members, site)| (len(members), site.clone()));
            derived_count(facts, &subject, written.chain(looped), notes).unwrap_or_else(|| {
                notes.leave_open(
                    format!("{field}.tensor_count.derived_from"),
                    "nothing is seen to set the length of the list, so the likeliest source is named",
                    &slot.site,
                );
                let written = inferred.as_ref().ok().map(|(value, _)| value);
                let (derived_from, kind) = likeliest_count(world, registration, slot, written);
                DerivedCount { derived_from, kind, source: notes.cite(&slot.site) }
            })
        });
        outputs.push(Output {
            name: slot.name.to_string(),
            param_type: slot.param_type,
            tensor_count,
            dtype: dtype_rule(slot, registration, inferred_dtype, notes),
            formats: slot.format_names(),
            shape,
            inplace: None,
            source: notes.cite(&slot.site),
        });
    }
    outputs
}

/// The input whose `property` a value is: for a list, member by member.
fn copied_input(value: &Term, property: Op, is_list: bool) -> Option<String> {
    let (value, var) = match value.parts() {
        (Op::Each, [var, from, _, body]) if is_list && from.as_int() == Some(0) && len(body) == int(1) => {
            (index(body, &int(0)), Some(var))
        }
        _ if is_list => return None,
        _ => (value.clone(), None),
    };
    let tensor = value.args().first().filter(|_| value.is(&property))?;
    let source = match tensor.parts() {
        (Op::Index, [list, at]) if Some(at) == var || property == Op::DtypeOf => list,
        _ => tensor,
    };
    match source.op() {
        Op::Tensor(input) | Op::TensorList(input) if !input.is_output => Some(input.name.to_string()),
        _ => None,
    }
}

fn shape_rule(rule: &ShapeRule, is_list: bool, notes: &mut Notes) -> Result<OutputShape, (String, Site)> {
    let (shape, site) = rule.clone()?;
    // A check gives the shape of each member, and inference the shapes of all.
    if let Some(input) = copied_input(&shape, Op::ShapeOf, is_list).or_else(|| copied_input(&shape, Op::ShapeOf, false))
    {
        return Ok(OutputShape::SameAsInput { input, source: notes.cite(&site) });
    }
    let Formula { expr, bindings } = formula(&shape).map_err(|reason| (reason, site.clone()))?;
    Ok(OutputShape::Derived { expr: Some(expr), description: None, bindings, source: notes.cite(&site) })
}

/// A list of inputs that the shapes are made from, or that has the output's dtypes; else any; else a number.
fn likeliest_count(
    world: &World,
    registration: &Registration,
    output: &Slot,
    shapes: Option<&Term>,
) -> (Option<String>, Option<CountKind>) {
    let lists = registration.inputs.iter().zip(&world.inputs).filter(|(slot, _)| slot.param_type == ParamType::Dynamic);
    let list = lists.min_by_key(|(slot, own)| {
        (!shapes.is_some_and(|shapes| shapes.contains(&own.term(false))), !output.always_has_dtype_of(slot))
    });
    let counts = |name: &str| ["num", "count", "split"].iter().any(|word| name.to_ascii_lowercase().contains(word));
    let attributes = || registration.attributes.iter().map(|attribute| &attribute.name);
    match (list, attributes().find(|name| counts(name)), registration.inputs.first()) {
        (Some((input, _)), ..) | (_, None, Some(input)) => (Some(input.name.to_string()), None),
        (_, named, _) => (named.or(attributes().next()).map(|name| name.to_string()), Some(CountKind::Attribute)),
    }
}

fn derived_count(
    facts: &Facts,
    subject: &Term,
    counts: impl Iterator<Item = (Term, Site)>,
    notes: &mut Notes,
) -> Option<DerivedCount> {
    let checked = facts.equal_counts(subject).into_iter().filter_map(|(count, site)| Some((count, site?.clone())));
    counts.chain(checked).find_map(|(count, site)| {
        let (name, kind) = match &count.collect(&is_subject)[..] {
            [only] if !count.is_opaque() => match only.op() {
                Op::Tensor(input) | Op::TensorList(input) if !input.is_output => (input.name.clone(), None),
                Op::Param(attribute, _) => (attribute.clone(), Some(CountKind::Attribute)),
                _ => return None,
            },
            _ => return None,
        };
        Some(DerivedCount { derived_from: Some(name.to_string()), kind, source: notes.cite(&site) })
    })
}

/// The registered columns decide. The inference's rule is used where the registration lists mere sets.
fn dtype_rule(slot: &Slot, registration: &Registration, inferred: Option<(Term, Site)>, notes: &mut Notes) -> Dtype {
    let values = slot.dtype_names();
    let registered = match (&values[..], registration.inputs.iter().find(|input| slot.always_has_dtype_of(input))) {
        ([only], _) => Dtype::Fixed { fixed: only.clone() },
        (_, Some(input)) => Dtype::Sync { sync_with: input.name.to_string() },
        _ => Dtype::Values { values: values.clone() },
    };
    let Some((value, site)) = inferred else { return registered };
    let copied = copied_input(&value, Op::DtypeOf, slot.param_type == ParamType::Dynamic);
    let (rule, agrees) =
        match (value.op(), registration.inputs.iter().find(|input| Some(&*input.name) == copied.as_deref())) {
            (Op::Enum(name), _) => {
                let fixed = dtype_name(name).unwrap_or_default();
                let agrees = values.contains(&fixed) && (values.len() == 1 || !slot.has_columns);
                (Dtype::Fixed { fixed }, agrees)
            }
            (_, Some(input)) => {
                let as_sets = !(slot.has_columns && input.has_columns)
                    && input.dtype_names().iter().all(|name| values.contains(name));
                (Dtype::Sync { sync_with: input.name.to_string() }, as_sets || slot.always_has_dtype_of(input))
            }
            _ => return registered,
        };
    if !agrees {
        let (said, place) = (python(&value).unwrap_or_default(), notes.relative(&site.file.path));
        notes.warnings.push(format!(
            "dtype inference gives {} {said}, which the registered dtypes contradict ({place}:{})",
            slot.name, site.first
        ));
    }
    if agrees && matches!(registered, Dtype::Values { .. }) { rule } else { registered }
}
