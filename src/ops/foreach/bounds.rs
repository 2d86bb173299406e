//! Maxima, minima and powers.

use super::formulas::{Arithmetic, MAXIMUM, MINIMUM, POW, POW_OF_SCALAR};
use super::lists::{Lists, WITH_INT32};
use crate::ops::prelude::*;

/// Plans `out[i] = max(x1[i], x2[i])`.
pub fn aclnnForeachMaximumList(card: &Card, x1: List<In>, x2: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    Lists::direct(card, [x1, x2], WITH_INT32, out)?.plan(card, |_| None, MAXIMUM)
}

/// Plans `out[i] = max(x[i], scalar)`, where `scalar` is a tensor.
pub fn aclnnForeachMaximumScalar(card: &Card, x: List<In>, scalar: In, out: Const<List<Out>>) -> Result<Plan> {
    validate::listed_for(card, A2);
    Lists::direct(card, [x], WITH_INT32, out)?.plan_with_tensor(card, scalar, false, MAXIMUM)
}

/// Plans `out[i] = max(x[i], scalar)`.
pub fn aclnnForeachMaximumScalarV2(card: &Card, x: List<In>, scalar: Scalar, out: List<Out>) -> Result<Plan> {
    bounded(card, x, scalar, out, MAXIMUM)
}

/// Plans `out[i] = max(x[i], scalars[i])`.
pub fn aclnnForeachMaximumScalarList(
    card: &Card,
    x: List<In>,
    scalars: Scalars,
    out: Const<List<Out>>,
) -> Result<Plan> {
    Lists::direct(card, [x], WITH_INT32, out)?.plan_with_scalars(card, scalars, MAXIMUM)
}

/// Plans `out[i] = min(x1[i], x2[i])`.
pub fn aclnnForeachMinimumList(card: &Card, x1: List<In>, x2: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    Lists::direct(card, [x1, x2], WITH_INT32, out)?.plan(card, |_| None, MINIMUM)
}

/// Plans `out[i] = min(x[i], scalar)`, where `scalar` is a tensor.
pub fn aclnnForeachMinimumScalar(card: &Card, x: List<In>, scalar: In, out: Const<List<Out>>) -> Result<Plan> {
    validate::listed_for(card, A2);
    Lists::direct(card, [x], WITH_INT32, out)?.plan_with_tensor(card, scalar, false, MINIMUM)
}

/// Plans `out[i] = min(x[i], scalar)`.
pub fn aclnnForeachMinimumScalarV2(card: &Card, x: List<In>, scalar: Scalar, out: List<Out>) -> Result<Plan> {
    bounded(card, x, scalar, out, MINIMUM)
}

/// Plans `out[i] = min(x[i], scalars[i])`.
pub fn aclnnForeachMinimumScalarList(
    card: &Card,
    x: List<In>,
    scalars: Scalars,
    out: Const<List<Out>>,
) -> Result<Plan> {
    Lists::direct(card, [x], WITH_INT32, out)?.plan_with_scalars(card, scalars, MINIMUM)
}

/// Plans `out[i] = x1[i] ^ x2[i]`.
pub fn aclnnForeachPowList(card: &Card, x1: List<In>, x2: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    Lists::direct(card, [x1, x2], WITH_INT32, out)?.plan(card, |_| None, POW)
}

/// Plans `out[i] = x[i] ^ scalar`, where `scalar` is a tensor.
pub fn aclnnForeachPowScalar(card: &Card, x: List<In>, scalar: In, out: Const<List<Out>>) -> Result<Plan> {
    validate::listed_for(card, A2);
    Lists::direct(card, [x], WITH_INT32, out)?.plan_with_tensor(card, scalar, false, POW)
}

/// Plans `out[i] = x[i] ^ scalar`.
pub fn aclnnForeachPowScalarV2(card: &Card, x: List<In>, scalar: Scalar, out: List<Out>) -> Result<Plan> {
    Lists::check(card, [x], WITH_INT32, out)?.written_directly(card).plan_with_scalar(card, scalar, false, POW)
}

/// Plans `out[i] = x[i] ^ scalars[i]`.
pub fn aclnnForeachPowScalarList(card: &Card, x: List<In>, scalars: Scalars, out: Const<List<Out>>) -> Result<Plan> {
    Lists::direct(card, [x], WITH_INT32, out)?.plan_with_scalars(card, scalars, POW)
}

/// Plans `out[i] = scalar ^ x[i]`.
pub fn aclnnForeachPowScalarAndTensor(card: &Card, scalar: Scalar, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    let lists = Lists::direct(card, [x], WITH_INT32, out)?;
    let kinds: &[_] = if lists.dtype == ACL_INT32 { &[ACL_INT64] } else { &[ACL_FLOAT, ACL_DOUBLE] };
    validate::type_in(scalar.name, scalar.dtype, Dtypes::of(kinds))?;
    lists.plan_with_scalar(card, scalar, true, POW_OF_SCALAR)
}

/// A bound that has to be converted must lie in the finite range of the tensors' type.
fn bounded(card: &Card, x: List<In>, bound: Scalar, out: List<Out>, formula: Arithmetic) -> Result<Plan> {
    let lists = Lists::check(card, [x], WITH_INT32, out)?.written_directly(card);
    if lists.count() > 0
        && bound.dtype != lists.dtype
        && !value_of::<f64>(bound)?.is_nan()
        && let Some(range) = validate::finite_range(lists.dtype)
    {
        validate::within(bound.name, value_of(bound)?, range)?;
    }
    lists.plan_with_scalar(card, bound, false, formula)
}
