//! The case files of the vendor's white-box test workflow, which tests an operator's kernel by its registration.

use aclsim_analyzer::model::{Model, ParamType, ValueDomain};
use anyhow::Result;
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::interface::{Interface, Kind, Parameter};
use super::suite::{Draft, Purpose, Suite};
use super::ttk::{self, DataRange, Descriptor, MappedCase};
use super::value::{Tensor, Value};

pub struct Files {
    /// Each file's name and text.
    pub files: Vec<(String, String)>,
    pub notes: Vec<String>,
}

fn pretty(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value)? + "\n")
}

pub fn files(model: &Model, interface: &Interface, suite: &Suite) -> Result<Files> {
    // The workflow has no status by which to say that a size is only a guess.
    let (shaped, shapeless): (Vec<&Draft>, Vec<&Draft>) = suite.legal.iter().partition(|draft| draft.is_settled);
    let cases = shaped.into_iter().map(|draft| mapped(model, interface, draft));
    // The workflow's JSON has no way to leave an input out; TTK's CSV has.
    let (complete, partial): (Vec<_>, Vec<_>) = cases.partition(|case| case.inputs.values().all(Descriptor::is_given));
    let (empty, filled): (Vec<_>, Vec<_>) =
        complete.into_iter().partition(|case| case.inputs.values().any(Descriptor::is_empty));
    let path = named(&filled, "path", |at| format!("case{at:05}"));
    let shape = named(&filled, "shape", |at| format!("low_case_{at:02}"));
    let low = [shape.clone(), named(&empty, "empty", |at| format!("low_case_empty_{at:02}"))].concat();
    let inputs = interface.parameters.iter().take(model.inputs.len());
    let policy: IndexMap<&str, Vec<DataRange>> = inputs.map(|input| (&*input.name, data_ranges(input))).collect();
    let high: Vec<MappedCase> =
        low.iter().cloned().chain(low.iter().flat_map(|case| variants(case, &policy))).collect();
    let policy: IndexMap<_, _> = policy
        .iter()
        .map(|(name, ranges)| (name, json!({"participates": !ranges.is_empty(), "supported": ranges})))
        .collect();

    let op_name = model.snake_case_type();
    let mut files = vec![
        ("S5_mapped_cases_path.json".to_owned(), pretty(&path)?),
        ("S5_mapped_cases_network.json".to_owned(), pretty(&json!([]))?),
        ("S5_mapped_cases_low_shape.json".to_owned(), pretty(&shape)?),
        (
            "S5_data_range_policy.json".to_owned(),
            pretty(&json!({"version": 1, "mode": "per_input_cyclic", "inputs": policy}))?,
        ),
        ("S5_cases_low.json".to_owned(), pretty(&low)?),
        ("S5_cases_high.json".to_owned(), pretty(&high)?),
    ];
    let partial = named(&partial, "shape", |at| format!("optional_case_{at:02}"));
    let has_optional_input = model.inputs.iter().any(|input| input.param_type == ParamType::Optional);
    for (level, cases) in
        [("low", &low), ("high", &high), ("optional", &partial)].iter().take(2 + usize::from(has_optional_input))
    {
        files.push((format!("ttk_{op_name}_cases_{level}.csv"), ttk::csv(&op_name, cases)?));
    }
    let mut notes =
        vec![format!("{} low and {} high cases, and {} that leave an input out", low.len(), high.len(), partial.len())];
    notes.extend(
        (!shapeless.is_empty())
            .then(|| format!("{} cases are left out: an output has no known shape", shapeless.len())),
    );
    files.retain(|_| !low.is_empty() || !partial.is_empty());
    Ok(Files { files, notes })
}

fn named(cases: &[MappedCase], source: &'static str, id: impl Fn(usize) -> String) -> Vec<MappedCase> {
    cases.iter().enumerate().map(|(at, case)| MappedCase { id: id(at), source, ..case.clone() }).collect()
}

fn mapped(model: &Model, interface: &Interface, draft: &Draft) -> MappedCase {
    let covers = if let Purpose::Covers(goal) = &draft.purpose { goal.as_str() } else { "" };
    let mut case = MappedCase { meta: IndexMap::from([("aclsim_covers", covers.into())]), ..MappedCase::default() };
    let arguments = || interface.parameters.iter().zip(&draft.arguments);
    for (input, (parameter, value)) in model.inputs.iter().zip(arguments()) {
        let descriptor =
            Descriptor { value_domain: input.value_domain.clone(), ..describe(parameter, value, input.param_type) };
        case.inputs.insert(input.name.clone(), descriptor.with_range(DataRange::Normal));
        // TTK takes the values of such an input from the attributes.
        let values =
            value.tensors().next().and_then(|tensor| tensor.values.as_ref()).filter(|_| input.value_depend.is_some());
        case.params.extend(values.map(|values| (input.name.clone(), values.iter().map(Value::to_json).collect())));
    }
    case.params.extend(
        arguments().filter(|(own, _)| own.kind != Kind::Tensor).map(|(own, value)| (own.name.clone(), value.to_json())),
    );
    let mut results = arguments().filter(|(own, _)| own.is_output);
    for output in &model.outputs {
        let found = if output.inplace == Some(true) {
            arguments().find(|(own, _)| own.name == output.name)
        } else {
            results.next()
        };
        let Some((parameter, value)) = found else { continue };
        let mut descriptor =
            Descriptor { present: Some(*value != Value::None), ..describe(parameter, value, output.param_type) };
        descriptor.shape = descriptor.shape.or((!parameter.is_list).then(Vec::new));
        case.outputs.insert(output.name.clone(), descriptor);
    }
    case
}

fn describe(parameter: &Parameter, value: &Value, param_type: ParamType) -> Descriptor {
    let single = |tensor: &Tensor| Descriptor {
        shape: Some(tensor.shape.clone()),
        ..Descriptor::new(&tensor.dtype, tensor.format.trim_start_matches("FORMAT_"))
    };
    let absent = || Descriptor::new(parameter.dtypes.first().map_or("float32", String::as_str), "ND");
    let first = Descriptor { param_type: Some(param_type), ..value.tensors().next().map_or_else(absent, single) };
    if !parameter.is_list {
        return first;
    }
    let tensors: Vec<Descriptor> = value.tensors().map(single).collect();
    Descriptor { kind: "tensor_list", shape: None, tensor_count: Some(tensors.len()), tensors: Some(tensors), ..first }
}

/// The kinds of data that suit an input. Integers may be indices, and values that a rule reads are chosen already.
fn data_ranges(input: &Parameter) -> Vec<DataRange> {
    let is_float = input.dtypes.iter().any(|dtype| dtype.contains("float") || dtype == "double");
    let is_inside = |range: &DataRange| {
        let [low, high] = range.bounds("float32", None);
        match input.domain {
            None => true,
            Some(ValueDomain::Positive) => low > 0.0,
            Some(ValueDomain::NonNegative) => low >= 0.0,
            Some(ValueDomain::NonZero) => low > 0.0 || high < 0.0,
            Some(ValueDomain::Range { min, max }) => low >= min && max.is_none_or(|max| high <= max),
        }
    };
    DataRange::UNUSUAL.into_iter().filter(|range| is_float && !input.has_values && is_inside(range)).collect()
}

/// The case with each input taking its kinds of data by turns.
fn variants(case: &MappedCase, policy: &IndexMap<&str, Vec<DataRange>>) -> Vec<MappedCase> {
    let variant = |turn: usize| {
        let mut variant = MappedCase { id: format!("{}_range{turn:02}", case.id), source: "range", ..case.clone() };
        variant.meta.extend([("base_id", Json::from(&*case.id)), ("variant_kind", "range".into())]);
        for (input, ranges) in variant.inputs.values_mut().zip(policy.values()).filter(|(_, ranges)| !ranges.is_empty())
        {
            *input = input.clone().with_range(ranges[turn % ranges.len()]);
        }
        variant
    };
    (0..policy.values().map(Vec::len).max().unwrap_or(0)).map(variant).collect()
}
