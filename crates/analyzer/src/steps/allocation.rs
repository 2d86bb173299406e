//! The shape of an output that no inference gives, from the tensor that the code allocates for it before the launch.

use anyhow::Result;

use super::aclnn::Api;
use super::entry_point::run;
use super::facts::Facts;
use super::launch::as_tensor;
use crate::cpp::source::Site;
use crate::eval::{Launch, World, origins};
use crate::symbolic::tidy::settle;
use crate::symbolic::*;

/// For each output, its shape over the registration's names, if the launches that size it all give it the same one.
pub fn allocated_shapes(world: &World, api: &Api) -> Result<Vec<Option<(Term, Site)>>> {
    let launches = || api.all().flat_map(|entry| entry.launches.iter().map(move |launch| (entry, launch)));
    // The level-0 function, run for any arguments, says more than its run for those of one entry point.
    let mut alone = Vec::new();
    let mut functions: Vec<_> = launches().filter_map(|(_, launch)| launch.function.as_ref()).collect();
    functions.dedup_by(|a, b| std::sync::Arc::ptr_eq(a, b));
    for function in functions {
        alone.extend(run(world, function)?.launches);
    }
    let nothing = Facts::default();
    let shape = |at: usize| {
        let general = agreed(alone.iter().map(|launch| shape_at(world, launch, at, &nothing)));
        general.or_else(|| {
            let sized = launches().map(|(entry, launch)| (launch, shape_at(world, launch, at, &entry.demands.facts)));
            let mut sized: Vec<_> = sized.collect();
            // A launch that trusts its caller contradicts no formula, but it may be outside a special case.
            if sized.iter().any(|(launch, shape)| shape.is_some() && fixes_no_argument(world, launch)) {
                sized.retain(|(launch, shape)| shape.is_some() || !borrows_shape(launch, at));
            }
            agreed(sized.into_iter().map(|(_, shape)| shape))
        })
    };
    Ok((0..world.outputs.len()).map(shape).collect())
}

fn agreed(mut shapes: impl Iterator<Item = Option<(Term, Site)>>) -> Option<(Term, Site)> {
    let first = shapes.next()??;
    shapes.all(|other| other.is_some_and(|(shape, _)| shape == first.0)).then_some(first)
}

/// Whether every input and attribute comes from the entry point's caller.
fn fixes_no_argument(world: &World, launch: &Launch) -> bool {
    (launch.inputs.len(), launch.attributes.len()) == (world.inputs.len(), world.attributes.len())
        && launch.inputs.iter().chain(&launch.attributes).all(|argument| argument.find(&is_subject).is_some())
}

/// Whether the output is sized after a tensor of the caller's that is no input.
fn borrows_shape(launch: &Launch, at: usize) -> bool {
    let inputs: Vec<Term> = launch.inputs.iter().flat_map(origins).collect();
    let is_lender = |part: &Term| matches!(part.op(), Op::Tensor(_)) && !inputs.contains(part);
    launch.outputs.get(at).is_some_and(|output| property(Op::ShapeOf, output).find(&is_lender).is_some())
}

/// What the launch's arguments are made of, each part with what the registration calls it.
fn counterparts(world: &World, launch: &Launch) -> Vec<(Term, Term)> {
    let mut pairs = Vec::new();
    for (slot, argument) in world.inputs.iter().zip(&launch.inputs) {
        let (tensor, subject) = (as_tensor(argument), slot.term(false));
        let properties = [Op::ShapeOf, Op::FormatOf, Op::DtypeOf, Op::DataOf];
        pairs.extend(properties.map(|op| (property(op.clone(), &tensor), property(op, &subject))));
        pairs.extend(matches!(tensor.op(), Op::TensorList(_)).then_some((tensor, subject.clone())));
        pairs.push((truth(argument), property(Op::Present, &subject)));
    }
    for ((name, sort), argument) in world.attributes.iter().zip(&launch.attributes) {
        pairs.push((when_given(argument).clone(), Term::leaf(Op::Param(name.clone(), *sort))));
        pairs.extend(
            argument.is(&Op::Ite).then(|| (truth(argument), boolean(true))).filter(|(given, _)| given.is(&Op::Present)),
        );
    }
    let members = pairs.iter().filter(|(given, _)| given.is(&Op::List)).flat_map(|(given, own)| {
        given.args().iter().zip(0..).map(move |(member, at)| (member.clone(), index(own, &int(at))))
    });
    let members: Vec<_> = members.collect();
    pairs.extend(members);
    pairs.retain(|(given, _)| !given.is_opaque() && given.find(&is_subject).is_some());
    pairs
}

fn shape_at(world: &World, launch: &Launch, at: usize, facts: &Facts) -> Option<(Term, Site)> {
    let pairs = counterparts(world, launch);
    let counterpart = |part: &Term| pairs.iter().find(|(given, _)| given == part).map(|(_, own)| own.clone());
    let is_known = |term: &Term| {
        let is_foreign = |part: &Term| is_subject(part) || matches!(part.op(), Op::Computed(_) | Op::Unknown(_));
        !has_stray(term, &|part| counterpart(part).is_some(), &is_foreign)
    };
    // The caller's own output may lend its shape, which the entry point's checks then settle.
    let settled = property(Op::ShapeOf, launch.outputs.get(at)?).rewrite(&|part| match part.parts() {
        _ if counterpart(part).is_some() => Some(part.clone()),
        (Op::ShapeOf, [tensor]) => {
            let whole = facts.equal_shapes(tensor).into_iter().map(|(shape, _)| shape).find(is_known);
            whole.or_else(|| Some(facts.shape_by_dimensions(tensor, &is_known)?.0))
        }
        _ => None,
    });
    is_known(&settled).then(|| (settle(&allocatable(&settled.rewrite(&counterpart))), launch.site.clone()))
}

/// Whether a part that `is_foreign` lies outside all those that are `covered`.
fn has_stray(term: &Term, covered: &dyn Fn(&Term) -> bool, is_foreign: &dyn Fn(&Term) -> bool) -> bool {
    !covered(term) && (is_foreign(term) || term.args().iter().any(|arg| has_stray(arg, covered, is_foreign)))
}

/// No tensor is allocated with a size of -1, so a branch that leaves one so does not get this far.
fn allocatable(shape: &Term) -> Term {
    shape.rewrite(&|part| match part.parts() {
        (Op::Ite, [_, size, open] | [_, open, size]) if *open == int(-1) => Some(allocatable(size)),
        _ => None,
    })
}
