//! A formula for each output's shape: from inference, or else from what other code shows.

use anyhow::Result;

use super::aclnn::Api;
use super::allocation::allocated_shapes;
use super::bounds::Bounds;
use super::callbacks::{self, Run};
use super::facts::Facts;
use super::measures::{is_output, rank, shape};
use super::registration::{Registration, Slot};
use crate::cpp::source::Site;
use crate::eval::{Phase, World};
use crate::model::ParamType;
use crate::symbolic::render::python;
use crate::symbolic::tidy::{formula, settle};
use crate::symbolic::*;

/// Inference is run for each rank of an input only if it has this few.
const MAX_RANKS_TRIED: i64 = 4;

/// An output's shape and the lines that give it, or why there is no formula.
pub type ShapeRule = Result<(Term, Site), (String, Site)>;

pub fn inferred(registration: &Registration, shapes: Option<&Run>) -> Vec<ShapeRule> {
    let rule = |(at, slot): (usize, &Slot)| {
        let (value, site) = written(shapes, at, slot.param_type == ParamType::Dynamic, &slot.site, "shape")?;
        let settled = settle(&value);
        match formula(&settled) {
            Ok(_) => Ok((settled, site)),
            Err(reason) => Err((format!("{reason}{}", dependencies(&value)), site)),
        }
    };
    registration.outputs.iter().enumerate().map(rule).collect()
}

fn dependencies(value: &Term) -> String {
    let names: Vec<String> = value.collect(&is_subject).iter().filter_map(python).collect();
    if names.is_empty() { String::new() } else { format!("; the rest is worked out from {}", names.join(", ")) }
}

/// A rule from checks that compare the output's shape, or each of its dimensions, with the inputs'.
fn checked_shape(facts: &Facts, subject: &Term) -> Option<(Term, Site)> {
    let is_known = |term: &Term| term.find(&is_output).is_none() && formula(term).is_ok();
    let whole = facts.equal_shapes(subject).into_iter().map(|(shape, site)| (settle(&shape), site));
    let mut whole = whole
        .filter_map(|(shape, site)| Some((shape, site?)))
        .filter(|(shape, _)| is_sequence(shape) && is_known(shape));
    whole.next().or_else(|| facts.shape_by_dimensions(subject, &is_known)).map(|(shape, site)| (shape, site.clone()))
}

/// An output that goes with an optional input is checked only where that is given.
fn checked_if_given(facts: &Facts, subject: &Term, world: &World) -> Option<(Term, Site)> {
    world.inputs.iter().filter(|slot| slot.param_type == ParamType::Optional).find_map(|slot| {
        let (present, mut given) = (property(Op::Present, &slot.term(false)), Facts::default());
        for fact in facts.0.iter().filter(|fact| fact.condition.contains(subject)) {
            given.add(fact.condition.replace(&present, &boolean(true)), &fact.site);
        }
        checked_shape(&given, subject).map(|(shape, site)| (ite(&present, &shape, &null()), site))
    })
}

/// What an inference leaves in an output and where it does so, or why there is nothing.
pub fn written(
    run: Option<&Run>,
    at: usize,
    is_list: bool,
    declared: &Site,
    what: &str,
) -> Result<(Term, Site), (String, Site)> {
    let run = run.ok_or_else(|| (format!("no {what} inference is registered"), declared.clone()))?;
    let (value, site) = &run.outcome.outputs[at];
    match (&run.outcome.stopped, site, value.op()) {
        (Some(reason), ..) => Err((reason.clone(), run.site.clone())),
        (_, _, Op::Unknown(reason)) => Err((reason.to_string(), run.site.clone())),
        (_, None, _) => Err((format!("the inference does not set its {what}"), run.site.clone())),
        (_, Some(site), _) => Ok((if is_list { as_list(value) } else { value.clone() }, site.clone())),
    }
}

/// The members written to a list of outputs.
fn as_list(value: &Term) -> Term {
    match value.parts() {
        (Op::Ite, [condition, a, b]) => ite(condition, &as_list(a), &as_list(b)),
        _ => written_prefix(value).unwrap_or_else(|| value.clone()),
    }
}

/// Code that has no closed form for any rank often has one for each of the few ranks that an input may have.
pub fn complete_rank_by_rank(
    rules: &mut [ShapeRule],
    world: &World,
    registration: &Registration,
    facts: &Facts,
) -> Result<()> {
    let required = world.inputs.iter().filter(|slot| slot.param_type == ParamType::Required);
    for subject in required.map(|slot| slot.term(false)) {
        if rules.iter().all(Result::is_ok) {
            break;
        }
        let Some(Bounds { least, most: Some((most, _)) }) = facts.ranks(&subject) else { continue };
        let least = least.map_or(0, |(least, _)| least);
        let mut by_rank = Vec::new();
        for own in (least..=most).rev().filter(|_| most - least < MAX_RANKS_TRIED) {
            let has_rank = eq(&rank(&subject), &int(own));
            let run = callbacks::run(world, registration, Phase::Shapes, &has_rank)?;
            by_rank.push((has_rank, inferred(registration, run.as_ref())));
        }
        for (at, rule) in rules.iter_mut().enumerate().filter(|(_, rule)| rule.is_err()) {
            let mut arms = by_rank.iter().map(|(has_rank, rules)| Some((has_rank, rules[at].as_ref().ok()?)));
            let Some(Some((_, (last, site)))) = arms.next() else { continue };
            let joined =
                arms.try_fold(last.clone(), |rest, arm| arm.map(|(has_rank, (own, _))| ite(has_rank, own, &rest)));
            if let Some(joined) = joined.filter(|joined| formula(joined).is_ok()) {
                *rule = Ok((joined, site.clone()));
            }
        }
    }
    Ok(())
}

/// Where inference gives no formula, a check may, or the code that allocates the output.
pub fn complete(rules: &mut [ShapeRule], world: &World, api: &Api, facts: &Facts) -> Result<()> {
    if rules.iter().all(Result::is_ok) {
        return Ok(());
    }
    let allocated = allocated_shapes(world, api)?;
    for ((rule, slot), allocated) in
        rules.iter_mut().zip(&world.outputs).zip(allocated).filter(|((rule, _), _)| rule.is_err())
    {
        let allocated = allocated.filter(|(shape, _)| slot.param_type != ParamType::Dynamic && formula(shape).is_ok());
        // An output that has an input's name is that input.
        let namesake = world.inputs.iter().find(|input| input.name == slot.name).zip(rule.as_ref().err());
        let overwritten = namesake.map(|(input, (_, site))| (shape(&input.term(false)), site.clone()));
        if let Some(found) = checked_shape(facts, &slot.term(true))
            .or(allocated)
            .or(overwritten)
            .or_else(|| checked_if_given(facts, &slot.term(true), world))
        {
            *rule = Ok(found);
        }
    }
    Ok(())
}
