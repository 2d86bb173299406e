//! Sums and differences, element by element. `out[i]` may be the tensor at position `i` of any input.

use super::formulas::{ADD, ADD_SCALED, SUB, SUB_SCALED};
use super::lists::{Lists, NARROW_INTEGERS, WITH_INT32, at_most_fifty};
use crate::ops::prelude::*;

/// Plans `out[i] = x1[i] + alpha * x2[i]`, where `alpha` is a tensor.
pub fn aclnnForeachAddList(card: &Card, x1: List<In>, x2: List<In>, alpha: In, out: List<Out>) -> Result<Plan> {
    Lists::check(card, [x1, x2], WITH_INT32, out)?.plan_with_tensor(card, alpha, false, ADD_SCALED)
}

/// Plans `out[i] = x1[i] + alpha * x2[i]`.
pub fn aclnnForeachAddListV2(card: &Card, x1: List<In>, x2: List<In>, alpha: Scalar, out: List<Out>) -> Result<Plan> {
    at_most_fifty(card, &out);
    Lists::check(card, [x1, x2], WITH_INT32.and(NARROW_INTEGERS), out)?.plan_with_scalar(card, alpha, false, ADD_SCALED)
}

/// Plans `out[i] = x[i] + scalar`, where `scalar` is a tensor.
pub fn aclnnForeachAddScalar(card: &Card, x: List<In>, scalar: In, out: Const<List<Out>>) -> Result<Plan> {
    at_most_fifty(card, &out);
    Lists::direct(card, [x], WITH_INT32.and_if(card.is(A2), NARROW_INTEGERS), out)?.plan_with_tensor(
        card,
        scalar,
        card.is(P950),
        ADD,
    )
}

/// Plans `out[i] = x[i] + scalar`.
pub fn aclnnForeachAddScalarV2(card: &Card, x: List<In>, scalar: Scalar, out: List<Out>) -> Result<Plan> {
    at_most_fifty(card, &out);
    validate::same_length(&out, &x).map_err(validate::as_null_pointer)?;
    Lists::check(card, [x], WITH_INT32.and_if(card.is(A2), NARROW_INTEGERS), out)?
        .written_directly(card)
        .plan_with_scalar(card, scalar, card.is(P950), ADD)
}

/// Plans `out[i] = x[i] + scalars[i]`.
pub fn aclnnForeachAddScalarList(card: &Card, x: List<In>, scalars: Scalars, out: Const<List<Out>>) -> Result<Plan> {
    Lists::direct(card, [x], WITH_INT32, out)?.plan_with_scalars(card, scalars, ADD)
}

/// Plans `out[i] = x1[i] - alpha * x2[i]`, where `alpha` is a tensor.
pub fn aclnnForeachSubList(card: &Card, x1: List<In>, x2: List<In>, alpha: In, out: Const<List<Out>>) -> Result<Plan> {
    validate::listed_for(card, A2);
    Lists::direct(card, [x1, x2], WITH_INT32.and_if(card.is(A2), NARROW_INTEGERS), out)?
        .plan_with_tensor(card, alpha, false, SUB_SCALED)
}

/// Plans `out[i] = x1[i] - alpha * x2[i]`.
pub fn aclnnForeachSubListV2(card: &Card, x1: List<In>, x2: List<In>, alpha: Scalar, out: List<Out>) -> Result<Plan> {
    let lists = Lists::check(card, [x1, x2], WITH_INT32.and(NARROW_INTEGERS), out)?.written_directly(card);
    let alpha = lists.scalar(alpha, false)?;
    validate::type_in("x1[0]", lists.dtype, WITH_INT32.and_if(card.is(A2), NARROW_INTEGERS))
        .map_err(validate::in_planning)?;
    lists.plan(card, |_| Some(Source::Exact(alpha)), SUB_SCALED)
}

/// Plans `out[i] = x[i] - scalar`, where `scalar` is a tensor.
pub fn aclnnForeachSubScalar(card: &Card, x: List<In>, scalar: In, out: Const<List<Out>>) -> Result<Plan> {
    validate::listed_for(card, A2);
    Lists::direct(card, [x], WITH_INT32, out)?.plan_with_tensor(card, scalar, false, SUB)
}

/// Plans `out[i] = x[i] - scalar`.
pub fn aclnnForeachSubScalarV2(card: &Card, x: List<In>, scalar: Scalar, out: List<Out>) -> Result<Plan> {
    zip(&*out, &*x).try_for_each(|(out, x)| validate::same_format(out, x))?;
    Lists::check(card, [x], WITH_INT32, out)?.written_directly(card).plan_with_scalar(card, scalar, false, SUB)
}

/// Plans `out[i] = x[i] - scalars[i]`.
pub fn aclnnForeachSubScalarList(card: &Card, x: List<In>, scalars: Scalars, out: Const<List<Out>>) -> Result<Plan> {
    Lists::direct(card, [x], WITH_INT32, out)?.plan_with_scalars(card, scalars, SUB)
}
