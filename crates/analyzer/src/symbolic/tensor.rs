//! Tensors, and what an entry point makes of them.

use super::{Op, Sort, Term, enumerator, int, is_sequence, ite, len, list, unknown};

/// A property of a tensor, such as `Op::ShapeOf`.
pub fn property(op: Op, tensor: &Term) -> Term {
    match tensor.parts() {
        (Op::Ite, [_, given, absent] | [_, absent, given]) if absent.is(&Op::Null) => property(op, given),
        (Op::Ite, [condition, a, b]) => ite(condition, &property(op.clone(), a), &property(op, b)),
        (Op::Variant, [origin, shape, dtype, format]) => match op {
            Op::ShapeOf => shape.clone(),
            Op::DtypeOf => dtype.clone(),
            Op::FormatOf => format.clone(),
            Op::DataOf if !is_tensor(origin) => as_array(origin),
            Op::ScalarOf if !is_tensor(origin) => super::index(&as_array(origin), &int(0)),
            _ if *shape == property(Op::ShapeOf, origin) => property(op, origin),
            _ => unknown("it depends on the elements of an intermediate tensor"),
        },
        (Op::Tensor(_) | Op::TensorList(_) | Op::Param(..), _) => Term::raw(op, vec![tensor.clone()]),
        (Op::Index, [tensors, _]) if matches!(tensors.op(), Op::TensorList(_)) => {
            Term::strict(op, vec![tensor.clone()])
        }
        (Op::Unknown(_), _) => tensor.clone(),
        _ => unknown("it depends on an intermediate tensor"),
    }
}

pub fn is_tensor(term: &Term) -> bool {
    match term.parts() {
        (Op::Ite, [_, a, b]) => is_tensor(a) || is_tensor(b),
        (Op::Index, [tensors, _]) => matches!(tensors.op(), Op::TensorList(_)),
        (op, _) => matches!(op, Op::Tensor(_) | Op::Computed(_) | Op::Variant),
    }
}

pub fn is_subject(term: &Term) -> bool {
    matches!(term.op(), Op::Tensor(_) | Op::TensorList(_) | Op::Param(..))
}

pub fn is_text(term: &Term) -> bool {
    matches!(term.op(), Op::Str(_) | Op::Param(_, Sort::Text) | Op::Apply("upper" | "lower"))
}

/// What a pointer that may be null points to where it is not.
pub fn when_given(pointer: &Term) -> &Term {
    match pointer.parts() {
        (Op::Ite, [_, given, absent] | [_, absent, given]) if absent.is(&Op::Null) => when_given(given),
        (Op::Boxed, [inner]) => inner,
        _ => pointer,
    }
}

/// The tensor with another shape, dtype or format.
pub fn with_property(tensor: &Term, changed: Op, value: Term) -> Term {
    if tensor.is_unknown() {
        return tensor.clone();
    }
    let origin = if tensor.is(&Op::Variant) { &tensor.args()[0] } else { tensor };
    let own = |op: Op| if op == changed { value.clone() } else { property(op, tensor) };
    Term::raw(Op::Variant, vec![origin.clone(), own(Op::ShapeOf), own(Op::DtypeOf), own(Op::FormatOf)])
}

/// The tensor that holds an array or a number of the host's.
pub fn host_tensor(contents: &Term, dtype: Term) -> Term {
    let shape = list(vec![len(&as_array(contents))]);
    Term::raw(Op::Variant, vec![contents.clone(), shape, dtype, enumerator("FORMAT_ND")])
}

fn as_array(contents: &Term) -> Term {
    if is_sequence(contents) || contents.is_unknown() { contents.clone() } else { list(vec![contents.clone()]) }
}
