//! Functions of one list.

use super::lists::{FLOATS, Lists, NARROW_INTEGERS, WITH_INT32, at_most_fifty};
use crate::ops::activation::sigmoid::sigmoid;
use crate::ops::prelude::*;

/// Plans `out[i] = |x[i]|`.
pub fn aclnnForeachAbs(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::abs)
}

/// Plans `out[i] = acos(x[i])`.
pub fn aclnnForeachAcos(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::acos)
}

/// Plans `out[i] = asin(x[i])`.
pub fn aclnnForeachAsin(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::asin)
}

/// Plans `out[i] = atan(x[i])`.
pub fn aclnnForeachAtan(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::atan)
}

/// Plans `out[i] = cos(x[i])`.
pub fn aclnnForeachCos(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::cos)
}

/// Plans `out[i] = cosh(x[i])`.
pub fn aclnnForeachCosh(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::cosh)
}

/// Plans `out[i] = erf(x[i])`.
pub fn aclnnForeachErf(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, libm::erff)
}

/// Plans `out[i] = 1 - erf(x[i])`.
pub fn aclnnForeachErfc(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, libm::erfcf)
}

/// Plans `out[i] = ln(x[i])`.
pub fn aclnnForeachLog(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::ln)
}

/// Plans `out[i] = log10(x[i])`.
pub fn aclnnForeachLog10(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::log10)
}

/// Plans `out[i] = ln(1 + x[i])`.
pub fn aclnnForeachLog1p(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::ln_1p)
}

/// Plans `out[i] = log2(x[i])`.
pub fn aclnnForeachLog2(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::log2)
}

/// Plans `out[i] = 1 / x[i]`.
pub fn aclnnForeachReciprocal(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::recip)
}

/// Plans `out[i] = sigmoid(x[i])`.
pub fn aclnnForeachSigmoid(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, sigmoid)
}

/// Plans `out[i] = sin(x[i])`.
pub fn aclnnForeachSin(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::sin)
}

/// Plans `out[i] = sinh(x[i])`.
pub fn aclnnForeachSinh(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::sinh)
}

/// Plans `out[i] = tan(x[i])`.
pub fn aclnnForeachTan(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::tan)
}

/// Plans `out[i] = tanh(x[i])`.
pub fn aclnnForeachTanh(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::direct(card, [x], FLOATS, out)?, f32::tanh)
}

/// Plans `out[i] = exp(x[i])`. Integer results are rounded, and saturate.
pub fn aclnnForeachExp(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::generated(card, [x], FLOATS.and_if(card.is(A2), NARROW_INTEGERS), out)?, f32::exp)
}

/// Plans `out[i] = exp(x[i]) - 1`. Integer results are rounded, and saturate.
pub fn aclnnForeachExpm1(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    applied(card, Lists::generated(card, [x], FLOATS.and_if(card.is(A2), NARROW_INTEGERS), out)?, f32::exp_m1)
}

/// Plans `out[i] = sqrt(x[i])`.
pub fn aclnnForeachSqrt(card: &Card, x: List<In>, out: List<Out>) -> Result<Plan> {
    at_most_fifty(card, &out);
    Lists::check(card, [x], FLOATS, out)?.plan(card, |_| None, formula!([f32], |x| x.sqrt()))
}

/// Plans `out[i] = -x[i]`.
pub fn aclnnForeachNeg(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    Lists::direct(card, [x], WITH_INT32.and_if(card.is(A2), NARROW_INTEGERS), out)?.plan(
        card,
        |_| None,
        formula!([f32, i64], |x| -x),
    )
}

/// Plans `out[i] = x[i] / |x[i]|`, which is 0 for 0 and for NaN.
pub fn aclnnForeachSign(card: &Card, x: List<In>, out: Const<List<Out>>) -> Result<Plan> {
    let formula = formula!([f32, i64], |x| T::from(i8::from(x > T::default()) - i8::from(x < T::default())));
    Lists::direct(card, [x], WITH_INT32.and(&[ACL_INT8, ACL_INT64]), out)?.plan(card, |_| None, formula)
}

pub(super) fn applied(card: &Card, lists: Lists<1>, function: fn(f32) -> f32) -> Result<Plan> {
    let largest = match lists.dtype {
        ACL_INT8 => i8::MAX.into(),
        ACL_UINT8 => u8::MAX.into(),
        _ => i64::from(i16::MAX),
    };
    let integers = formula!([i64], |x| (function(x as f32).round_ties_even() as i64).min(largest));
    lists.plan(card, |_| None, |lane| formula!([f32], |x| function(x)).or(integers)(lane))
}
