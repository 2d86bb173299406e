//! Drafts as cases, with what the search does not choose: ranges of values, and views.

use aclsim_analyzer::model::ValueDomain;
use serde_json::{Number, Value as Json};

use super::interface::{Interface, Kind, Parameter};
use super::suite::{Draft, Purpose, Suite};
use super::value::{Tensor, Value};
use crate::case::{self, Argument, Case, Scalar, Status, dense_strides};
use crate::dtype::{Dtype, case_name};

/// Where a domain is open, values go this far from zero, and this near to it.
const FAR: f64 = 10.0;
const NEAR: f64 = 0.0625;

/// Makes a contiguous tensor a view.
type View = fn(&mut case::Tensor, &[i64]);

const VIEWS: [(&str, View); 3] = [
    ("views at an offset", |tensor, shape| {
        (tensor.offset, tensor.storage) = (Some(3), Some(vec![shape.iter().product::<i64>() + 5]));
    }),
    ("views with gaps", |tensor, shape| {
        let storage: Vec<i64> = shape.iter().map(|size| size + 1).collect();
        (tensor.strides, tensor.storage) = (Some(dense_strides(&storage)), Some(storage));
    }),
    ("transposed views", |tensor, shape| {
        let storage: Vec<i64> = shape.iter().rev().copied().collect();
        (tensor.strides, tensor.storage) = (Some(dense_strides(&storage).into_iter().rev().collect()), Some(storage));
    }),
];

pub fn cases(interface: &Interface, suite: &Suite, soc: Option<&str>, takes_views: bool) -> Vec<Case<Argument>> {
    let render = |(number, draft): (usize, &Draft)| case(interface, draft, soc, number);
    let mut cases: Vec<_> = suite.legal.iter().enumerate().map(render).collect();
    // The model says nothing about strides, and phase one never reads elements: no status is claimed for either.
    let variant = |draft: &Draft, purpose| render((0, &Draft { purpose, status: Status::Unknown, ..draft.clone() }));
    let plain = || suite.legal.iter().filter(|draft| draft.status == suite.legal[0].status);
    let worth_of_views = |draft: &&Draft| {
        let shapes = || draft.arguments.iter().flat_map(Value::tensors).map(|tensor| &tensor.shape);
        let is_handy = shapes().all(|shape| shape.len() <= 4 && !shape.contains(&0));
        (is_handy, shapes().filter(|shape| shape.iter().filter(|&&size| size > 1).count() > 1).count())
    };
    if let Some(draft) = plain().max_by_key(worth_of_views).filter(|_| takes_views) {
        for (name, view) in VIEWS {
            let mut case = variant(draft, Purpose::Covers(name.to_owned()));
            for tensor in case.args.values_mut().flat_map(tensors) {
                tensor.shape.clone().inspect(|shape| view(tensor, shape));
            }
            cases.push(case);
        }
    }
    cases.extend(suite.illegal.iter().enumerate().map(render));
    for (at, parameter) in interface.parameters.iter().enumerate().filter(|(_, parameter)| !parameter.has_values) {
        let Some((rule, outside)) = parameter.domain.as_ref().map(violation) else { continue };
        let can_hold_it = |draft: &&Draft| draft.arguments[at].tensors().any(|tensor| range(tensor, outside).is_some());
        if let Some(draft) = plain().find(can_hold_it) {
            let mut case = variant(draft, Purpose::Breaks(format!("the values of {} are {rule}", parameter.name)));
            case.args.insert(parameter.name.clone(), argument(parameter, &draft.arguments[at], false, Some(outside)));
            cases.push(case);
        }
    }
    cases
}

fn tensors(argument: &mut Argument) -> Vec<&mut case::Tensor> {
    match argument {
        Argument::Tensor(tensor) => vec![tensor],
        Argument::List(members) => members.iter_mut().flat_map(tensors).collect(),
        _ => Vec::new(),
    }
}

/// The ranges that legal cases take by turns: the whole domain and its edges, or its two halves.
pub fn stretches(domain: &ValueDomain) -> Vec<[f64; 2]> {
    match *domain {
        ValueDomain::Positive => vec![[NEAR, FAR]],
        ValueDomain::NonNegative => vec![[0.0, FAR], [0.0, 0.0]],
        ValueDomain::NonZero => vec![[NEAR, FAR], [-FAR, -NEAR]],
        ValueDomain::Range { min, max: Some(max) } => vec![[min, max], [min, min], [max, max]],
        ValueDomain::Range { min, max: None } => vec![[min, FAR.max(min)], [min, min]],
    }
}

/// The domain in words, and a range outside it.
fn violation(domain: &ValueDomain) -> (String, [f64; 2]) {
    match *domain {
        ValueDomain::Positive => ("positive".to_owned(), [-FAR, 0.0]),
        ValueDomain::NonNegative => ("not negative".to_owned(), [-FAR, -NEAR]),
        ValueDomain::NonZero => ("not zero".to_owned(), [0.0, 0.0]),
        ValueDomain::Range { min, max } => {
            (max.map_or(format!("at least {min}"), |max| format!("from {min} to {max}")), [min - FAR, min - NEAR])
        }
    }
}

/// The part of a range that the tensor's dtype can hold, if any.
fn range(tensor: &Tensor, [low, high]: [f64; 2]) -> Option<[Number; 2]> {
    match Dtype::in_model(&tensor.dtype).filter(|dtype| dtype.is_integer()).map(Dtype::bounds) {
        Some((least, most)) => {
            let (low, high) = ((low.ceil() as i128).max(least), (high.floor() as i128).min(most));
            (low <= high).then_some([Number::from_i128(low)?, Number::from_i128(high)?])
        }
        None => Some([Number::from_f64(low)?, Number::from_f64(high)?]),
    }
}

fn case(interface: &Interface, draft: &Draft, soc: Option<&str>, number: usize) -> Case<Argument> {
    let args = interface.parameters.iter().zip(&draft.arguments).enumerate().map(|(at, (parameter, value))| {
        let mut stretches = parameter.domain.as_ref().map(stretches).unwrap_or_default();
        stretches.retain(|&stretch| value.tensors().all(|tensor| range(tensor, stretch).is_some()));
        let stretch = number.checked_rem(stretches.len()).map(|turn| stretches[turn]);
        (parameter.name.clone(), argument(parameter, value, draft.shapeless.contains(&at), stretch))
    });
    let (covers, breaks) = match draft.purpose.clone() {
        Purpose::Covers(goal) => (Some(goal), None),
        Purpose::Breaks(rule) => (None, Some(rule)),
    };
    let (op, soc, source) = (interface.name.clone(), soc.map(str::to_owned), Some(draft.source.clone()));
    Case {
        op,
        soc,
        source,
        covers,
        breaks,
        args: args.collect(),
        status: draft.status,
        signature: interface.signature.clone(),
        for_aclsim: Default::default(),
    }
}

fn argument(parameter: &Parameter, value: &Value, is_shapeless: bool, stretch: Option<[f64; 2]>) -> Argument {
    match value {
        Value::List(members) => {
            Argument::List(members.iter().map(|member| argument(parameter, member, is_shapeless, stretch)).collect())
        }
        Value::Tensor(scalar) if parameter.kind == Kind::Scalar => Argument::Scalar(Scalar {
            value: value.number().as_ref().map_or(Json::Null, Value::to_json),
            dtype: case_name(&scalar.dtype),
        }),
        Value::Tensor(tensor) => Argument::Tensor(case::Tensor {
            shape: (!is_shapeless).then(|| tensor.shape.clone()),
            dtype: case_name(&tensor.dtype),
            format: tensor.format.trim_start_matches("FORMAT_").to_owned(),
            range: stretch.filter(|_| tensor.values.is_none()).and_then(|stretch| range(tensor, stretch)),
            values: tensor.values.as_ref().map(|values| values.iter().map(Value::to_json).collect()),
            ..case::Tensor::default()
        }),
        Value::Text(dtype) if parameter.kind == Kind::Dtype => Argument::Plain(case_name(dtype).into()),
        _ => Argument::Plain(value.to_json()),
    }
}
