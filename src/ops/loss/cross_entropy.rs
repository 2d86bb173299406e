//! The cross entropy of a softmax.

use crate::ops::prelude::*;

/// Plans `loss = -sum(labels * log(softmax(features)))` for each row, and `backprop = softmax(features) - labels`.
pub fn aclnnSoftmaxCrossEntropyWithLogits(
    card: &Card,
    features: In,
    labels: Mut<In>,
    loss: Out,
    backprop: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    for input in [&features, &labels] {
        validate::dtype_in(input, Dtypes::core_floats(card))?;
        validate::rank_within(input, 2..=2)?;
    }
    for out in [&loss, &backprop] {
        validate::same_dtype(out, &features)?;
        validate::rank_at_most(out, 8)?;
    }
    if features.is_empty() || labels.is_empty() {
        return Ok(Plan::empty());
    }
    let shape = features.dims();
    validate::same_dtype(&labels, &features).map_err(validate::in_planning)?;
    if zip(labels.dims(), shape).any(|(&own, &wanted)| own != wanted && own != 1) {
        validate::shape_is(&labels, shape).map_err(validate::in_planning)?;
    }
    validate::undocumented(card, labels.dims() != shape, || format!("labels is broadcast from {:?}", labels.dims()));
    validate::result_fits(&shape[..1], &loss)?;
    validate::result_fits(shape, &backprop)?;
    let formula = formula!([f32], |[x, labels], [loss, gradient, terms]| {
        let largest = x.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        fill(gradient, x.iter().map(|x| libm::expf(x - largest)));
        let total = sum(gradient);
        let logarithm = libm::logf(total);
        fill(terms, x.iter().map(|x| logarithm - (x - largest)));
        loss[0] = dot(terms, labels);
        zip(gradient, labels).for_each(|(gradient, label)| *gradient = *gradient / total - label);
    });
    let (axes, labels) = (Axes::last(shape, 1), labels.broadcast_to(shape));
    rows(card, ACL_FLOAT, axes, [features, labels], [Some(loss), Some(backprop), None], formula)
}
