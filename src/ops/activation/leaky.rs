//! Rectifiers whose negative side has a slope: a fixed, a learnt or a random one.

use crate::kernels::philox::{Draws, fraction};
use crate::ops::prelude::*;
use crate::validate::{check_alike, check_mixed};

/// Plans `out = self > 0 ? gradOutput : negativeSlope * gradOutput`, with broadcasting and type promotion.
pub fn aclnnLeakyReluBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    negativeSlope: Scalar,
    selfIsResult: bool,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check_mixed(&[&gradOutput, &self_], Dtypes::FLOATS.and_bfloat16(card))?;
    validate::type_in(negativeSlope.name, negativeSlope.dtype, Dtypes::BASIC.and_bfloat16(card))?;
    validate::broadcasts_to(&[&gradOutput, &self_], &out)?;
    if selfIsResult {
        validate::at_least("with selfIsResult, negativeSlope", value_of(negativeSlope)?, 0f64)?;
    }
    validate::can_hold(out.name, out.dtype(), "the gradient", dtype)?;
    let slope: f32 = value_of(negativeSlope)?;
    map(
        card,
        dtype,
        [gradOutput, self_],
        [out],
        formula!(floats, |dy, x| if x > 0.0 { dy } else { dy * T::from(slope) }),
    )
}

/// Plans `out = self > 0 ? self : weight * self`. `weight` has one element, or one for each index on axis 1.
pub fn aclnnPrelu(card: &Card, self_: In, weight: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check_mixed(&[&self_, &weight], Dtypes::core_floats(card))?;
    validate::dtype_in(&out, Dtypes::core_floats(card))?;
    validate::keeps_shape(&self_, &out)?;
    check_weight(&weight, &self_)?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let (inputs, out) = ([by_weight(&self_, &weight), aligned(&weight, &self_)], by_weight(&out, &weight));
    map(card, dtype, inputs, [out], formula!([f32], |x, slope| if x > 0.0 { x } else { x * slope }))
}

/// Plans the gradients of `aclnnPrelu` by `self` and by `weight`. `gradOutput` may be broadcast.
pub fn aclnnPreluBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    weight: In,
    gradInput: Out,
    gradWeight: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_alike(&self_, Dtypes::core_floats(card), &[&gradInput])?;
    validate::typed_like(&self_, &[&gradOutput, &weight, &gradWeight])?;
    check_weight(&weight, &self_)?;
    let count = [weight.element_count()];
    validate::shape_is(&gradWeight, if count == [1] { weight.dims() } else { &count })?;
    validate::broadcasts_to(&[&gradOutput, &self_], &gradInput)?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let [dy, x] = [gradOutput.broadcast_to(self_.dims()), self_.clone()].map(|input| by_weight(&input, &weight));
    let channels = 1..=if count == [1] { 0 } else { weight.rank() };
    let axes = Axes::along(x.dims(), &(0..x.rank()).filter(|axis| !channels.contains(axis)).collect::<Dims>());
    let formula = formula!([f32], |[dy, x, slope], [dx, dw]| {
        dw[0] = sum_of(dy, x, &|dy, x| if x > 0.0 { 0.0 } else { dy * x });
        fill(dx, zip(dy, x).map(|(&dy, &x)| if x > 0.0 { dy } else { dy * slope[0] }));
    });
    let outputs = [by_weight(&gradInput, &weight), gradWeight];
    rows(card, self_.dtype(), axes, [dy, x, aligned(&weight, &self_)], outputs, formula)
}

fn check_weight(weight: &In, input: &In) -> Result<()> {
    validate::rank_at_most(weight, 8)?;
    let (count, channels) = (weight.element_count(), input.dims().get(1).copied().unwrap_or(1));
    validate::require(count == 1 || count == channels, || {
        format!("weight has {count} elements; it must have 1 or {channels}, the channels of self")
    })
}

/// With its channels in the shape of `weight`, which as a view cannot always be flattened.
fn by_weight<T: Restride + Clone>(tensor: &T, weight: &In) -> T {
    if weight.element_count() == 1 { tensor.clone() } else { tensor.unflattened(1, weight.dims()) }
}

/// `weight` as it broadcasts to such a tensor.
fn aligned(weight: &In, input: &In) -> In {
    match weight.element_count() {
        1 => weight.broadcast_to(&[]),
        _ => (2..input.rank()).fold(weight.clone(), |weight, _| weight.unsqueezed(weight.rank())),
    }
}

/// Plans `out = self < 0 ? slope * self : self`. In `training` each slope is drawn from `lower` up to `upper`, and
/// `noise` gets the factors of all elements; otherwise the slope is the mean of the two, and `noise` is left alone.
#[doc(alias = "aclnn_rrelu_with_noise.h")]
pub fn aclnnRReluWithNoise(
    card: &Card,
    self_: In,
    noise: Const<InOut>,
    lower: Scalar,
    upper: Scalar,
    training: bool,
    seed: i64,
    offset: i64,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_alike(&self_, Dtypes::core_floats(card), &[&out])?;
    validate::same_dtype(&noise, &self_)?;
    for bound in [lower, upper] {
        validate::type_in(bound.name, bound.dtype, Dtypes::ALL_FLOATS)?;
    }
    let (dtype, count) = (self_.dtype(), self_.element_count());
    if training {
        validate::at_least("the number of elements of noise", noise.element_count(), count)?;
    }
    for operand in [&*self_, &noise] {
        validate::rank_at_most(operand, 32)?;
        validate::same_format(operand, &out)?;
    }
    if self_.is_empty() || noise.is_empty() {
        return Ok(Plan::empty());
    }
    let (lower, upper): (f32, f32) = (value_of(lower)?, value_of(upper)?);
    if !training {
        let slope = (lower + upper) / 2.0;
        return map(card, dtype, [self_], [out], formula!([f32], |x| if x > 0.0 { x } else { x * slope }));
    }
    // The surplus of a larger `noise` keeps its values.
    let (before, noise) = noise.split();
    let operands = (self_, (before.element_count() > count).then_some(before), [noise, out].map(Overwrites));
    whole(card, operands, move |(input, before, [mut noise, mut out])| {
        let (mut factors, mut results) = (zeroed::<f32>(noise.element_count())?, zeroed::<f32>(count)?);
        if let Some(before) = before {
            factors.copy_from_slice(&before.dense()?);
        }
        let slope = |word: u32| (lower + fraction(word, 23) * (upper - lower)).rounded(dtype);
        Draws::new(seed, offset).fill(0, &mut factors[..count], |words| words.map(slope));
        for ((factor, result), &x) in zip(&mut factors, &mut results).zip(&*input.dense::<f32>()?) {
            *factor = if x < 0.0 { *factor } else { 1.0 };
            *result = x * *factor;
        }
        noise.store(&factors)?;
        out.store(&results)
    })
}

/// Plans `aclnnRReluWithNoise` in place.
#[doc(alias = "aclnn_rrelu_with_noise.h")]
pub fn aclnnInplaceRReluWithNoise(
    card: &Card,
    self_: Const<InOut>,
    noise: Const<InOut>,
    lower: Scalar,
    upper: Scalar,
    training: bool,
    seed: i64,
    offset: i64,
) -> Result<Plan> {
    let (input, out) = self_.split();
    aclnnRReluWithNoise(card, input, noise, lower, upper, training, seed, offset, out)
}
