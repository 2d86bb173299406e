//! The cross entropy of two classes, from probabilities or from logits.

use super::reduction::{NONE, Terms, check_reduction, divisor, reduced};
use crate::ops::activation::sigmoid::sigmoid;
use crate::ops::activation::smooth::softplus;
use crate::ops::prelude::*;
use crate::validate::check_mixed;

/// Plans `out = -weight * (target * ln(self) + (1 - target) * ln(1 - self))`, or for `reduction` 1 their mean and for 2
/// their sum. A logarithm is at least -100. `weight` is optional. A null gives 561103.
pub fn aclnnBinaryCrossEntropy(
    card: &Card,
    self_: In,
    target: In,
    weight: Option<In>,
    reduction: i64,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_mixed(&[&self_, &target, &out], Dtypes::core_floats(card))?;
    if let Some(weight) = &weight {
        validate::typed_like(&self_, &[&target, weight, &out])?;
    }
    validate::shape_is(&target, self_.dims())?;
    check_reduction(reduction)?;
    if !self_.is_empty() {
        validate::shape_fits(&out, reduced(reduction, self_.dims()))?;
        validate::same_dtype(&target, &self_).and(validate::same_dtype(&out, &self_)).map_err(validate::in_planning)?;
        weight.iter().try_for_each(|weight| stretches_to(weight, &self_)).map_err(validate::in_planning)?;
    }
    let logarithm = |value: f32| if value < -100.0 { -100.0 } else { value };
    let inputs = [self_.clone().into(), target.into(), or_constant(weight, 1.0)];
    Terms::new(self_.dtype(), self_.dims(), reduction).plan(card, inputs, out, move |[x, y, weight]| {
        weight * ((y - 1.0) * logarithm((-x).ln_1p()) - y * logarithm(x.ln()))
    })
}

/// Plans `out` = the gradient of `aclnnBinaryCrossEntropy` by `self`.
pub fn aclnnBinaryCrossEntropyBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    target: In,
    weightOptional: Option<In>,
    reduction: i64,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let inputs: Vec<_> = [&*self_, &gradOutput, &target].into_iter().chain(weightOptional.as_deref()).collect();
    [&target].into_iter().chain(&weightOptional).try_for_each(|input| validate::same_format(input, &self_))?;
    let Some(dtype) = check_backward(card, &inputs, reduction, &out)? else { return Ok(Plan::empty()) };
    let count = divisor(reduction, self_.dims());
    let formula = formula!([f32], |dy, x, y, weight| dy * (x - y) / ((1.0 - x) * x).max(1e-12) * weight / count);
    map(card, dtype, [gradOutput.into(), self_.into(), target.into(), or_constant(weightOptional, 1.0)], [out], formula)
}

/// Plans `out = -weight * (posWeight * target * ln(sigmoid(self)) + (1 - target) * ln(sigmoid(-self)))`, or for
/// `reduction` 1 their mean and for 2 their sum.
pub fn aclnnBinaryCrossEntropyWithLogits(
    card: &Card,
    self_: In,
    target: In,
    weightOptional: Option<In>,
    posWeightOptional: Option<In>,
    reduction: i64,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check_mixed(&[&self_, &target], Dtypes::core_floats(card))?;
    validate::same_dtype(&out, &target)?;
    check_reduction(reduction)?;
    validate::keeps_shape(&self_, &target)?;
    let weights = || weightOptional.iter().chain(&posWeightOptional);
    weights().try_for_each(|weight| validate::rank_at_most(weight, 8))?;
    if self_.is_empty() && reduction == NONE {
        return Ok(Plan::empty());
    }
    if !self_.is_empty() {
        weights().try_for_each(|weight| validate::broadcast(weight, &target).map(drop))?;
        if reduction == NONE {
            validate::shape_is(&out, self_.dims())?;
        }
        // The result has the shape of `self`, whatever the weights broadcast to.
        for weight in weights() {
            stretches_to(weight, &self_)
                .and(validate::dtype_in(weight, Dtypes::CONVERTIBLE))
                .map_err(validate::in_planning)?;
        }
        validate::result_fits(reduced(reduction, self_.dims()), &out)?;
    }
    let inputs =
        [self_.clone().into(), target.into(), or_constant(weightOptional, 1.0), or_constant(posWeightOptional, 1.0)];
    Terms::new(dtype, self_.dims(), reduction).plan(card, inputs, out, |[x, y, weight, positive]| {
        weight * ((1.0 - y) * softplus(x) + positive * y * softplus(-x))
    })
}

/// Plans `out` = the gradient of `aclnnBinaryCrossEntropyWithLogits` by `self`.
pub fn aclnnBinaryCrossEntropyWithLogitsBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    target: In,
    weightOptional: Option<In>,
    posWeightOptional: Option<In>,
    reduction: i64,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let slope = |x: f32, y: f32, positive: f32| (1.0 - y) * sigmoid(x) - positive * y * sigmoid(-x);
    logits_backward(card, [gradOutput, self_, target], [weightOptional, posWeightOptional], reduction, out, slope)
}

/// Plans `gradTarget` = the gradient of `aclnnBinaryCrossEntropyWithLogits` by `target`.
pub fn aclnnBinaryCrossEntropyWithLogitsTargetBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    target: In,
    weightOptional: Option<In>,
    posWeightOptional: Option<In>,
    reduction: i64,
    gradTarget: Out,
) -> Result<Plan> {
    validate::listed_for(card, A2);
    let slope = |x: f32, _, positive: f32| positive * softplus(-x) - softplus(x);
    logits_backward(
        card,
        [gradOutput, self_, target],
        [weightOptional, posWeightOptional],
        reduction,
        gradTarget,
        slope,
    )
}

/// `slope` gets a logit, its target and the weight of the positive class.
fn logits_backward(
    card: &Card,
    [gradient, input, target]: [In; 3],
    [weight, positive]: [Option<In>; 2],
    reduction: i64,
    out: Out,
    slope: fn(f32, f32, f32) -> f32,
) -> Result<Plan> {
    let inputs: Vec<_> =
        [&*input, &gradient, &target].into_iter().chain(weight.as_deref()).chain(positive.as_deref()).collect();
    validate::same_dtype(&out, &target)?;
    validate::same_format(&target, &input)?;
    validate::same_format(&out, &input)?;
    let Some(dtype) = check_backward(card, &inputs, reduction, &out)? else { return Ok(Plan::empty()) };
    validate::shape_is(&target, input.dims())?;
    let count = divisor(reduction, input.dims());
    let formula = formula!([f32], |dy, x, y, weight, positive| slope(x, y, positive) * dy * weight / count);
    map(
        card,
        dtype,
        [gradient.into(), input.into(), target.into(), or_constant(weight, 1.0), or_constant(positive, 1.0)],
        [out],
        formula,
    )
}

/// The first input is `self`. Gives the type to compute in, unless there is nothing to do.
fn check_backward(card: &Card, inputs: &[&Operand], reduction: i64, out: &Operand) -> Result<Option<DataType>> {
    inputs.iter().chain([&out]).try_for_each(|operand| validate::rank_at_most(operand, 8))?;
    let dtype = check_mixed(inputs, Dtypes::core_floats(card))?;
    validate::dtype_in(out, Dtypes::core_floats(card))?;
    check_reduction(reduction)?;
    if inputs[0].is_empty() {
        return Ok(None);
    }
    validate::shape_is(out, inputs[0].dims())?;
    inputs.iter().try_for_each(|input| stretches_to(input, inputs[0]))?;
    Ok(Some(dtype))
}

fn stretches_to(operand: &Operand, model: &Operand) -> Result<()> {
    validate::require(validate::broadcast(operand, model)?[..] == *model.dims(), || {
        format!(
            "{} has shape {:?}; it must broadcast to {:?}, that of {}",
            operand.name,
            operand.dims(),
            model.dims(),
            model.name
        )
    })
}
