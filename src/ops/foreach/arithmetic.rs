//! Arithmetic, element by element. `out[i]` may be the tensor at position `i` of any input.

use super::lists::{Lists, at_most_fifty, check_generated, same_length};
use crate::base::status::ACLNN_ERR_PARAM_NULLPTR;
use crate::ops::elementwise::fused::lerp;
use crate::ops::prelude::*;

const FLOATS: Dtypes = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16, ACL_BF16]);
const WITH_INT32: Dtypes = FLOATS.and(&[ACL_INT32]);
const NARROW_INTEGERS: &[DataType] = &[ACL_INT16, ACL_INT8, ACL_UINT8];

/// Plans `out[i] = x1[i] + alpha * x2[i]`.
pub fn aclnnForeachAddListV2(card: &Card, x1: List<In>, x2: List<In>, alpha: Scalar, out: List<Out>) -> Result<Plan> {
    at_most_fifty(card, &out);
    let lists = Lists::check(card, [x1, x2], WITH_INT32.and(NARROW_INTEGERS), out)?;
    let alpha = lists.scalar(alpha, false)?;
    lists.plan(card, for_all(alpha), formula!([f32, i64], |a, b, alpha| a.plus(b.times(alpha))))
}

/// Plans `out[i] = x[i] + scalar`.
pub fn aclnnForeachAddScalarV2(card: &Card, x: List<In>, scalar: Scalar, out: List<Out>) -> Result<Plan> {
    at_most_fifty(card, &out);
    same_length(&out, &x).map_err(|error| error.with_status(ACLNN_ERR_PARAM_NULLPTR))?;
    let lists = Lists::check(card, [x], WITH_INT32.and_if(card.is(A2), NARROW_INTEGERS), out)?.written_directly(card);
    let scalar = lists.scalar(scalar, card.is(P950))?;
    lists.plan(card, for_all(scalar), formula!([f32, i64], |x, scalar| x.plus(scalar)))
}

/// Plans `out[i] = x1[i] * x2[i]`.
pub fn aclnnForeachMulList(card: &Card, x1: List<In>, x2: List<In>, out: List<Out>) -> Result<Plan> {
    let lists = Lists::check(card, [x1, x2], WITH_INT32.and(NARROW_INTEGERS), out)?;
    lists.plan(card, |_| None, formula!([f32, i64], |a, b| a.times(b)))
}

/// Plans `out[i] = x[i] * scalar`.
pub fn aclnnForeachMulScalarV2(card: &Card, x: List<In>, scalar: Scalar, out: List<Out>) -> Result<Plan> {
    at_most_fifty(card, &out);
    let lists = Lists::check(card, [x], WITH_INT32, out)?.written_directly(card);
    let scalar = lists.scalar(scalar, card.is(P950))?;
    lists.plan(card, for_all(scalar), formula!([f32, i64], |x, scalar| x.times(scalar)))
}

/// Plans `out[i] = x[i] / scalars[i]`.
pub fn aclnnForeachDivScalarList(card: &Card, x: List<In>, scalars: Scalars, out: Const<List<Out>>) -> Result<Plan> {
    at_most_fifty(card, &out);
    check_generated(card, &x, &out)?;
    same_length(&scalars, &x).map_err(validate::in_tiling)?;
    let (dtype, mut jobs) = (x[0].dtype(), Vec::new());
    for ((x, scalar), out) in zip(x.value, scalars.value).zip(out.value) {
        let out = validate::filled_from_start(card, out, x.dims()).map_err(validate::in_tiling)?;
        jobs.push(([x.into(), Source::Exact(scalar_as(scalar, ACL_FLOAT)?)], out));
    }
    Ok(map_each(card, dtype, jobs, formula!([f32], |x, scalar| x / scalar))?.with_reuse(Reuse::Generated))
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
    let scalar = lists.scalar(scalar, card.is(P950))?;
    lists.plan(card, for_all(scalar), formula!([f32, i64], |x, a, b, scalar| x.plus(a.times(b).times(scalar))))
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
    let lists = Lists::check(card, [x1, x2, x3], FLOATS, out)?;
    if lists.count() > 0 {
        validate::dtype_in(&scalars, Dtypes::of(&[lists.dtype]))
            .and(validate::rank_at_most(&scalars, 8))
            .and(validate::count_is(&scalars, lists.count()))
            .map_err(validate::in_planning)?;
        validate::taken_for_contiguous(card, &scalars);
    }
    let scalar_at = |mut position: usize| {
        let mut skipped = 0;
        for (length, stride) in zip(scalars.dims(), scalars.strides()).rev() {
            (skipped, position) = (skipped + position % length * stride, position / length);
        }
        Some(scalars.restrided(&[], &[], skipped).into())
    };
    lists.plan(card, scalar_at, formula!([f32], |x, a, b, scalar| x + a / b * scalar))
}

/// Plans `out[i] = x1[i] + weight * (x2[i] - x1[i])`.
pub fn aclnnForeachLerpScalar(card: &Card, x1: List<In>, x2: List<In>, weight: Scalar, out: List<Out>) -> Result<Plan> {
    at_most_fifty(card, &out);
    let lists = Lists::check(card, [x1, x2], FLOATS, out)?;
    if lists.count() > 0 {
        validate::type_in(weight.name, weight.dtype, Dtypes::of(&[ACL_FLOAT, ACL_DOUBLE]))?;
    }
    let weight = lists.scalar(weight, true)?;
    lists.plan(card, for_all(weight), formula!([f32], |start, end, weight| lerp(start, end, weight)))
}

/// Plans `out[i] = sqrt(x[i])`.
pub fn aclnnForeachSqrt(card: &Card, x: List<In>, out: List<Out>) -> Result<Plan> {
    at_most_fifty(card, &out);
    Lists::check(card, [x], FLOATS, out)?.plan(card, |_| None, formula!([f32], |x| x.sqrt()))
}

fn for_all(scalar: Element) -> impl Fn(usize) -> Option<Source> {
    move |_| Some(Source::Exact(scalar))
}
