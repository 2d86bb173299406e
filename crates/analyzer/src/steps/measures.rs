//! The quantities of an input or an output that facts are about.

use crate::eval::World;
use crate::model::ParamType;
use crate::symbolic::*;

/// What a list's members are called in a fact about each of them. A single tensor is its own member.
pub fn member(subject: &Term) -> Term {
    match subject.op() {
        Op::TensorList(name) => Term::leaf(Op::Tensor(name.clone())),
        _ => subject.clone(),
    }
}

pub fn shape(subject: &Term) -> Term {
    property(Op::ShapeOf, &member(subject))
}

pub fn rank(subject: &Term) -> Term {
    len(&shape(subject))
}

/// That the rank of a tensor, or of each of a list, is `least` or more.
pub fn rank_at_least(subject: &Term, least: i64) -> Term {
    each_rank(subject, |rank| not(&lt(rank, &int(least))))
}

pub fn rank_at_most(subject: &Term, most: i64) -> Term {
    each_rank(subject, |rank| lt(rank, &int(most + 1)))
}

fn each_rank(subject: &Term, claim: impl Fn(&Term) -> Term) -> Term {
    let of = |tensor: &Term| claim(&len(&property(Op::ShapeOf, tensor)));
    let at = Term::leaf(Op::Var(0, true));
    match subject.op() {
        Op::TensorList(_) => all(&at, &int(0), &len(subject), &of(&index(subject, &at))),
        _ => of(subject),
    }
}

pub fn dtype(subject: &Term) -> Term {
    property(Op::DtypeOf, &member(subject))
}

/// That an input is left out, which only an optional one can be.
pub fn absent(world: &World, input: &Term) -> Term {
    let is_optional =
        world.inputs.iter().any(|slot| slot.term(false) == *input && slot.param_type == ParamType::Optional);
    if is_optional { not(&property(Op::Present, input)) } else { boolean(false) }
}

pub fn is_output(term: &Term) -> bool {
    matches!(term.op(), Op::Tensor(name) | Op::TensorList(name) if name.is_output)
}
