//! The model's inputs and attributes, from the registration and the facts.

use super::bounds::{Bounds, rank_range};
use super::domain::value_domain;
use super::entry_point::EntryPoint;
use super::facts::{Fact, Facts, cited};
use super::measures::{self, is_output};
use super::notes::Notes;
use super::registration::{Registration, Slot};
use crate::cpp::source::Site;
use crate::eval::World;
use crate::model::{Attribute, Dtype, Input, InputShape, MAX_TENSOR_COUNT, ParamType, Rank, TensorCount};
use crate::symbolic::{Op, Term, is_subject, len};

/// The earliest input that an input agrees with, and the check that says so.
type Leader<'f> = Option<(usize, &'f Site)>;

pub fn describe(
    world: &World,
    registration: &Registration,
    facts: &Facts,
    primary: Option<&EntryPoint>,
    notes: &mut Notes,
) -> Vec<Input> {
    let subjects: Vec<Term> = world.inputs.iter().map(|slot| slot.term(false)).collect();
    let lists: Vec<Term> =
        subjects.iter().filter(|subject| matches!(subject.op(), Op::TensorList(_))).cloned().collect();
    let same_rank: Vec<Leader> = (0..subjects.len())
        .map(|at| leader(&subjects[..at], &facts.equal_ranks(&subjects[at]), measures::rank))
        .collect();
    let same_shape: Vec<Leader> = (0..subjects.len())
        .map(|at| leader(&subjects[..at], &facts.equal_shapes(&subjects[at]), measures::shape))
        .collect();
    let mut constraints = constraints(facts, &subjects, &same_rank, &same_shape, notes);
    let mut inputs = Vec::new();
    for (at, (slot, subject)) in registration.inputs.iter().zip(&subjects).enumerate() {
        let field = |name: &str| format!("inputs[{at}].{name}");
        note_doubts(slot, &format!("inputs[{at}]"), notes);
        let name_of = |at: usize| registration.inputs[at].name.to_string();
        let rank = match same_rank[at].or(same_shape[at]) {
            Some((leader, site)) => Rank::Sync { sync_with: name_of(leader), source: notes.cite(site) },
            None => {
                let bounds = facts.ranks(subject).unwrap_or_default();
                if bounds.most.is_none() {
                    let reason = "no unconditional check limits the rank, so the limit of aclnn tensors is used";
                    notes.leave_open(field("rank.max"), reason, &slot.site);
                }
                Rank::Range(rank_range(&bounds, notes))
            }
        };
        if slot.value_depend.is_some() {
            constraints[at].insert(0, format!("ValueDepend({})  # {}", slot.name, notes.cite(&slot.site)));
        }
        let shape = match same_shape[at] {
            Some((leader, site)) => InputShape::Sync { sync_with: name_of(leader), source: notes.cite(site) },
            None => InputShape::Constraints { constraints: std::mem::take(&mut constraints[at]) },
        };
        let is_list = slot.param_type == ParamType::Dynamic;
        let tensor_count = is_list
            .then(|| tensor_count(slot, facts.counts(subject).unwrap_or_default(), &field("tensor_count"), notes));
        let mut uniform = |name: &str, property, fallback: bool| {
            let checked = facts.uniform(subject, property, &lists).is_some();
            if !checked {
                notes.leave_open(field(name), "no check compares the tensors of the list", &slot.site);
            }
            checked || fallback
        };
        inputs.push(Input {
            name: slot.name.to_string(),
            param_type: slot.param_type,
            tensor_count,
            same_shape: is_list.then(|| uniform("same_shape", measures::shape, false)),
            same_dtype: is_list.then(|| uniform("same_dtype", measures::dtype, true)),
            dtype: match registration.inputs[..at].iter().find(|earlier| slot.always_has_dtype_of(earlier)) {
                Some(earlier) => Dtype::Sync { sync_with: earlier.name.to_string() },
                None => Dtype::Values { values: slot.dtype_names() },
            },
            aclnn_dtypes: primary.and_then(|primary| primary.dtypes_of_input(at, notes)),
            formats: slot.format_names(),
            value_depend: slot.value_depend,
            rank,
            shape,
            value_domain: value_domain(world.op_name, registration, at),
            source: notes.cite(&slot.site),
        });
    }
    inputs
}

pub fn note_doubts(slot: &Slot, field: &str, notes: &mut Notes) {
    if let Some(doubt) = slot.param_type_doubt {
        notes.leave_open(format!("{field}.param_type"), doubt, &slot.site);
    }
    if slot.dtypes.is_empty() {
        notes.leave_open(format!("{field}.dtype"), "the dtype list is missing or cannot be evaluated", &slot.site);
    }
}

fn leader<'f>(earlier: &[Term], equal: &[(Term, Option<&'f Site>)], property: fn(&Term) -> Term) -> Leader<'f> {
    let linked = |(at, other): (usize, &Term)| Some((at, equal.iter().find(|(term, _)| *term == property(other))?.1?));
    earlier.iter().enumerate().find_map(linked)
}

fn tensor_count(slot: &Slot, bounds: Bounds, field: &str, notes: &mut Notes) -> TensorCount {
    if bounds.most.is_none() {
        notes.leave_open(
            format!("{field}.max"),
            "no check limits the length of the list, so Ascend C's limit is used",
            &slot.site,
        );
    }
    let capped = |count: i64| (count as u32).clamp(1, MAX_TENSOR_COUNT);
    TensorCount {
        param: format!("{}_count", slot.name),
        min: bounds.least.map_or(1, |(count, _)| capped(count)),
        max: bounds.most.map_or(MAX_TENSOR_COUNT, |(count, _)| capped(count)),
        source: notes.cite(bounds.most.or(bounds.least).map_or(&slot.site, |(_, site)| site)),
    }
}

/// Files each fact about shapes or list lengths under the last input that it measures, or under that one's leader.
fn constraints(
    facts: &Facts,
    subjects: &[Term],
    same_rank: &[Leader],
    same_shape: &[Leader],
    notes: &mut Notes,
) -> Vec<Vec<String>> {
    let mut filed = vec![Vec::new(); subjects.len()];
    let range = |bounds: Option<Bounds>, least: u32| {
        let bounds = bounds.unwrap_or_default();
        (bounds.least.map_or(least, |(own, _)| own as u32), bounds.most.map(|(most, _)| most as u32))
    };
    // What the model records: for a rank in sync, the range of its leader.
    let recorded = |at: usize| {
        let counts = range(facts.counts(&subjects[at]), 1);
        let leader = &subjects[same_rank[at].map_or(at, |(leader, _)| leader)];
        (range(facts.ranks(leader), 0), (counts.0, Some(counts.1.unwrap_or(MAX_TENSOR_COUNT).min(MAX_TENSOR_COUNT))))
    };
    let ranges: Vec<_> = (0..subjects.len()).map(recorded).collect();
    for fact in facts.0.iter().filter(|fact| fact.condition.find(&is_output).is_none()) {
        let shapes = fact.condition.collect(&|part| part.is(&Op::ShapeOf));
        let measures = |subject: &Term| {
            let counted = matches!(subject.op(), Op::TensorList(_))
                && shapes.is_empty()
                && fact.condition.find(&|part| part.is(&Op::All)).is_none();
            shapes.iter().any(|shape| shape.contains(subject)) || (counted && fact.condition.contains(&len(subject)))
        };
        let Some(at) = subjects.iter().rposition(measures) else { continue };
        let subject = &subjects[at];
        let group = |leaders: &[Leader], property: fn(&Term) -> Term| -> Vec<Term> {
            let head = |at: usize| leaders[at].map_or(at, |(leader, _)| leader);
            (0..subjects.len())
                .filter(|&other| head(other) == head(at))
                .map(|other| property(&subjects[other]))
                .collect()
        };
        let synced = [group(same_rank, measures::rank), group(same_shape, measures::shape)].concat();
        let (ranks, counts) = &ranges[at];
        let is_recorded = fact.follows_from(subject, &measures::rank(subject), ranks.0, ranks.1)
            || fact.follows_from(subject, &len(subject), counts.0, counts.1)
            || fact.is_recorded_link(subject, &synced);
        if !is_recorded {
            let mut home = at;
            while let Some((leader, _)) = same_shape[home] {
                home = leader;
            }
            filed[home].extend(cited(fact, notes));
        }
    }
    filed
}

pub fn describe_attributes(registration: &Registration, facts: &Facts, notes: &mut Notes) -> Vec<Attribute> {
    let mut attributes = Vec::new();
    for (at, attribute) in registration.attributes.iter().enumerate() {
        let subject = Term::leaf(Op::Param(attribute.name.clone(), attribute.sort()));
        let restricts = |fact: &&Fact| {
            let subjects = fact.condition.collect(&is_subject);
            subjects.contains(&subject) && !subjects.iter().any(is_output)
        };
        let checks: Vec<String> = facts.0.iter().filter(restricts).filter_map(|fact| cited(fact, notes)).collect();
        if attribute.kind.is_none() {
            notes.leave_open(format!("attributes[{at}].type"), "no type is declared", &attribute.site);
        }
        if attribute.default.is_none() {
            notes.leave_open(format!("attributes[{at}].default"), "the default cannot be evaluated", &attribute.site);
        }
        attributes.push(Attribute {
            name: attribute.name.to_string(),
            kind: attribute.kind.clone().unwrap_or_else(|| "unknown".to_owned()),
            range: if checks.is_empty() { "any".to_owned() } else { checks.join("\n") },
            default: attribute.default.clone().unwrap_or_default(),
            source: notes.cite(&attribute.site),
        });
    }
    attributes
}
