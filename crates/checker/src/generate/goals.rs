//! What the legal cases are to cover, each as an expression that one of them makes true.

use std::collections::BTreeSet;

use super::expression::{Expr, Field, Function, Op};
use super::interface::{Interface, Kind, Parameter};
use super::value::Value;

/// The highest rank to cover where the model sets no limit, and where it does.
const OPEN_RANK: u32 = 4;
const HIGHEST_RANK: u32 = 8;
/// Pairs of dtypes are covered among this many parameters.
const PAIRED_PARAMETERS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// Needs no case of its own if an earlier one covers it.
    Dtypes,
    Empty,
    RankZero,
    Other,
}

pub struct Goal {
    pub text: String,
    pub topic: Topic,
}

pub fn goals(interface: &Interface) -> Vec<Goal> {
    let mut goals = Vec::new();
    let mut add = |topic, texts: Vec<String>| goals.extend(texts.into_iter().map(|text| Goal { text, topic }));
    for (at, parameter) in interface.parameters.iter().enumerate() {
        let (name, first) = (&parameter.name, parameter.first());
        if parameter.kind == Kind::Tensor && !parameter.is_output && !parameter.has_values {
            let (least, most) = parameter.ranks;
            for rank in least..=most.map_or(OPEN_RANK, |most| most.min(HIGHEST_RANK)).max(least) {
                add(
                    if rank == 0 { Topic::RankZero } else { Topic::Other },
                    vec![format!("len({first}.shape) == {rank}")],
                );
            }
            add(Topic::Empty, vec![format!("prod({first}.shape) == 0")]);
        }
        if parameter.is_list && !parameter.is_output && (parameter.has_dtype() || parameter.is_constrained) {
            let (least, most) = parameter.lengths;
            let lengths = BTreeSet::from([least, least.saturating_add(1).min(most), most]);
            add(Topic::Other, lengths.iter().map(|length| format!("len({name}) == {length}")).collect());
        }
        if parameter.is_list && parameter.kind == Kind::Tensor && !parameter.is_output {
            add(Topic::Other, vec![format!("len({name}) == 2 and {first}.shape != {name}[1].shape")]);
        }
        if parameter.formats.len() > 1 && !parameter.is_output {
            add(Topic::Dtypes, parameter.formats.iter().map(|format| format!("{first}.format == {format}")).collect());
        }
        if parameter.is_optional {
            add(Topic::Other, vec![format!("{name} is None")]);
        }
        add(Topic::Other, values(interface, at));
    }
    add(Topic::Dtypes, dtypes(interface));
    goals
}

/// Both truth values, each sign, and each constant that a rule singles out.
fn values(interface: &Interface, at: usize) -> Vec<String> {
    let parameter = &interface.parameters[at];
    let first = parameter.first();
    let relations: &[&str] = match parameter.kind {
        Kind::Bool => &["== False", "== True"],
        Kind::Int(..) if parameter.is_constrained => &["< 0", "== 0", "> 0"],
        Kind::Tensor if parameter.has_values && !parameter.is_list => {
            &[".values[0] < 0", ".values[0] == 0", ".values[0] > 0"]
        }
        _ => &[],
    };
    let spaced = |relation: &str| {
        if relation.starts_with('.') { format!("{first}{relation}") } else { format!("{first} {relation}") }
    };
    let mut texts: BTreeSet<String> = relations.iter().map(|relation| spaced(relation)).collect();
    for node in interface.conditions().flat_map(Expr::nodes).filter(|_| parameter.kind != Kind::Bool) {
        if let (Op::Equal | Op::In, [subject, constants]) = node.parts()
            && matches!(subject.parts(), (Op::Parameter(own), _) | (Op::Call(Function::Upper | Function::Lower), [Expr { op: Op::Parameter(own), .. }]) if *own == at)
        {
            let constants =
                if constants.op == Op::List { &constants.args[..] } else { std::slice::from_ref(constants) };
            texts.extend(constants.iter().filter_map(|constant| match &constant.op {
                Op::Constant(Value::Int(value)) => Some(format!("{first} == {value}")),
                Op::Constant(Value::Text(text)) => Some(format!("{first} == '{text}'")),
                _ => None,
            }));
        }
    }
    texts.into_iter().collect()
}

/// Every pair of dtypes of two parameters that no rule ties together, then every single one.
fn dtypes(interface: &Interface) -> Vec<String> {
    let follows_another = |at: usize| {
        interface.conditions().any(|condition| {
            // Looks through the loop over a list, and through the tests for an optional parameter.
            let mut claim = condition;
            while let (Op::Or, [.., next]) | (Op::Call(_), [next]) | (Op::Each(_), [next, ..]) = claim.parts() {
                claim = next;
            }
            let owners: Vec<usize> = claim.args.iter().filter_map(|side| side.owner(Field::Dtype)).collect();
            claim.op == Op::Equal && owners.contains(&at) && owners.iter().any(|&other| other < at)
        })
    };
    let parameters = interface.parameters.iter().enumerate();
    let free: Vec<&Parameter> =
        parameters.filter(|&(at, own)| own.dtypes.len() > 1 && !follows_another(at)).map(|(_, own)| own).collect();
    let choices = |own: &Parameter| -> Vec<String> {
        own.dtypes.iter().map(|dtype| format!("{}.dtype == {dtype}", own.first())).collect()
    };
    let mut texts = Vec::new();
    for (at, second) in free.iter().enumerate().take(PAIRED_PARAMETERS) {
        for first in free[..at].iter().flat_map(|first| choices(first)) {
            texts.extend(choices(second).iter().map(|second| format!("{first} and {second}")));
        }
    }
    texts.extend(free.into_iter().flat_map(choices));
    texts
}
