//! Products and quotients, alone or added to a third list.

use super::formulas::{ADDCDIV, ADDCMUL, DIV, LERP, MUL};
use super::lists::{FLOATS, Lists, NARROW_INTEGERS, WITH_INT32, at_most_fifty};
use crate::ops::prelude::*;

/// Plans `out[i] = x1[i] * x2[i]`.
pub fn aclnnForeachMulList(card: &Card, x1: List<In>, x2: List<In>, out: List<Out>) -> Result<Plan> {
    Lists::check(card, [x1, x2], WITH_INT32.and(NARROW_INTEGERS), out)?.plan(card, |_| None, MUL)
}

/// Plans `out[i] = x[i] * scalar`, where `scalar` is a tensor.
pub fn aclnnForeachMulScalar(card: &Card, x: List<In>, scalar: In, out: Const<List<Out>>) -> Result<Plan> {
    at_most_fifty(card, &out);
    Lists::direct(card, [x], WITH_INT32, out)?.plan_with_tensor(card, scalar, card.is(P950), MUL)
}

/// Plans `out[i] = x[i] * scalar`.
pub fn aclnnForeachMulScalarV2(card: &Card, x: List<In>, scalar: Scalar, out: List<Out>) -> Result<Plan> {
    at_most_fifty(card, &out);
    Lists::check(card, [x], WITH_INT32, out)?.written_directly(card).plan_with_scalar(card, scalar, card.is(P950), MUL)
}

/// Plans `out[i] = x[i] * scalars[i]`.
pub fn aclnnForeachMulScalarList(card: &Card, x: List<In>, scalars: Scalars, out: Const<List<Out>>) -> Result<Plan> {
    at_most_fifty(card, &out);
    Lists::direct(card, [x], WITH_INT32, out)?.plan_with_scalars(card, scalars, MUL)
}

/// Plans `out[i] = x1[i] / x2[i]`.
pub fn aclnnForeachDivList(card: &Card, x1: List<In>, x2: List<In>, out: List<Out>) -> Result<Plan> {
    Lists::check(card, [x1, x2], FLOATS, out)?.plan(card, |_| None, DIV)
}

/// Plans `out[i] = x[i] / scalar`, where `scalar` is a tensor.
pub fn aclnnForeachDivScalar(card: &Card, x: List<In>, scalar: In, out: List<Out>) -> Result<Plan> {
    Lists::check(card, [x], FLOATS, out)?.plan_with_tensor(card, scalar, false, DIV)
}

/// Plans `out[i] = x[i] / scalar`.
pub fn aclnnForeachDivScalarV2(card: &Card, x: List<In>, scalar: Scalar, out: List<Out>) -> Result<Plan> {
    Lists::check(card, [x], FLOATS, out)?.plan_with_scalar(card, scalar, false, DIV)
}

/// Plans `out[i] = x[i] / scalars[i]`.
pub fn aclnnForeachDivScalarList(card: &Card, x: List<In>, scalars: Scalars, out: Const<List<Out>>) -> Result<Plan> {
    at_most_fifty(card, &out);
    Lists::direct(card, [x], FLOATS, out)?.plan_with_scalars(card, scalars, DIV)
}

/// Plans `out[i] = x1[i] + scalar * x2[i] * x3[i]`, where `scalar` is a tensor.
pub fn aclnnForeachAddcmulScalar(
    card: &Card,
    x1: List<In>,
    x2: List<In>,
    x3: List<In>,
    scalar: In,
    out: Const<List<Out>>,
) -> Result<Plan> {
    at_most_fifty(card, &out);
    Lists::direct(card, [x1, x2, x3], WITH_INT32, out)?.plan_with_tensor(card, scalar, card.is(P950), ADDCMUL)
}

/// Plans `out[i] = x1[i] + scalar * x2[i] * x3[i]`.
pub fn aclnnForeachAddcmulScalarV2(
    card: &Card,
    x1: List<In>,
    x2: List<In>,
    x3: List<In>,
    scalar: Scalar,
    out: List<Out>,
) -> Result<Plan> {
    at_most_fifty(card, &out);
    let lists = Lists::check(card, [x1, x2, x3], WITH_INT32, out)?.written_directly(card);
    lists.plan_with_scalar(card, scalar, card.is(P950), ADDCMUL)
}

/// Plans `out[i] = x1[i] + scalars[i] * x2[i] * x3[i]`, where `scalars` is a tensor of their type.
pub fn aclnnForeachAddcmulScalarList(
    card: &Card,
    x1: List<In>,
    x2: List<In>,
    x3: List<In>,
    scalars: In,
    out: Const<List<Out>>,
) -> Result<Plan> {
    Lists::direct(card, [x1, x2, x3], WITH_INT32, out)?.plan_with_elements(card, scalars, ADDCMUL)
}

/// Plans `out[i] = x1[i] + scalars[i] * x2[i] * x3[i]`, where `scalars` is a tensor of their type.
pub fn aclnnForeachAddcmulList(
    card: &Card,
    x1: List<In>,
    x2: List<In>,
    x3: List<In>,
    scalars: In,
    out: Const<List<Out>>,
) -> Result<Plan> {
    Lists::direct(card, [x1, x2, x3], WITH_INT32, out)?.plan_with_elements(card, scalars, ADDCMUL)
}

/// Plans `out[i] = x1[i] + scalar * x2[i] / x3[i]`, where `scalar` is a tensor.
pub fn aclnnForeachAddcdivScalar(
    card: &Card,
    x1: List<In>,
    x2: List<In>,
    x3: List<In>,
    scalar: In,
    out: List<Out>,
) -> Result<Plan> {
    Lists::check(card, [x1, x2, x3], FLOATS, out)?.plan_with_tensor(card, scalar, false, ADDCDIV)
}

/// Plans `out[i] = x1[i] + scalar * x2[i] / x3[i]`.
pub fn aclnnForeachAddcdivScalarV2(
    card: &Card,
    x1: List<In>,
    x2: List<In>,
    x3: List<In>,
    scalar: Scalar,
    out: List<Out>,
) -> Result<Plan> {
    Lists::check(card, [x1, x2, x3], FLOATS, out)?.written_directly(card).plan_with_scalar(card, scalar, false, ADDCDIV)
}

/// Plans `out[i] = x1[i] + scalars[i] * x2[i] / x3[i]`, where `scalars` is a tensor of their type.
pub fn aclnnForeachAddcdivScalarList(
    card: &Card,
    x1: List<In>,
    x2: List<In>,
    x3: List<In>,
    scalars: In,
    out: List<Out>,
) -> Result<Plan> {
    Lists::check(card, [x1, x2, x3], FLOATS, out)?.plan_with_elements(card, scalars, ADDCDIV)
}

/// Plans `out[i] = x1[i] + scalars[i] * x2[i] / x3[i]`, where `scalars` is a tensor of their type.
pub fn aclnnForeachAddcdivList(
    card: &Card,
    x1: List<In>,
    x2: List<In>,
    x3: List<In>,
    scalars: In,
    out: Const<List<Out>>,
) -> Result<Plan> {
    Lists::direct(card, [x1, x2, x3], FLOATS, out)?.plan_with_elements(card, scalars, ADDCDIV)
}

/// Plans `out[i] = x1[i] + weight[i] * (x2[i] - x1[i])`.
pub fn aclnnForeachLerpList(card: &Card, x1: List<In>, x2: List<In>, weight: List<In>, out: List<Out>) -> Result<Plan> {
    Lists::check(card, [x1, x2, weight], FLOATS, out)?.plan(card, |_| None, LERP)
}

/// Plans `out[i] = x1[i] + weight * (x2[i] - x1[i])`.
pub fn aclnnForeachLerpScalar(card: &Card, x1: List<In>, x2: List<In>, weight: Scalar, out: List<Out>) -> Result<Plan> {
    at_most_fifty(card, &out);
    let lists = Lists::check(card, [x1, x2], FLOATS, out)?;
    if lists.count() > 0 {
        validate::type_in(weight.name, weight.dtype, Dtypes::of(&[ACL_FLOAT, ACL_DOUBLE]))?;
    }
    lists.plan_with_scalar(card, weight, true, LERP)
}
