//! The Kullback-Leibler divergence.

use super::reduction::{MEAN, NONE, Terms, divisor, reduced, shape_of_terms};
use crate::ops::prelude::*;
use crate::validate::check_mixed;

const BATCH_MEAN: i64 = 3;

/// Plans `out = target * (ln(target) - self)`, which is 0 where `target` is. With `logTarget`, `target` holds
/// logarithms. `reduction` 1 gives their mean, 2 their sum, and 3 their sum divided by the length of the first axis.
pub fn aclnnKlDiv(card: &Card, self_: In, target: In, reduction: i64, logTarget: bool, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check_mixed(&[&self_, &target], Dtypes::core_floats(card))?;
    validate::dtype_in(&out, Dtypes::core_floats(card))?;
    validate::ranks_at_most(&[&self_, &target], 8)?;
    validate::within("reduction", reduction, NONE..=BATCH_MEAN)?;
    if self_.is_empty() || target.is_empty() {
        if reduction == NONE {
            return Ok(Plan::empty());
        }
        validate::result_fits(&[], &out)?;
        let is_undefined = reduction == MEAN || reduction == BATCH_MEAN && self_.dims().first() == Some(&0);
        return constants(card, [(out, if is_undefined { f64::NAN } else { 0.0 })]);
    }
    let dims = shape_of_terms(&[&self_, &target])?;
    if reduction == NONE {
        validate::shape_is(&out, &dims)
    } else {
        validate::shape_fits(&out, reduced(reduction, &dims))
    }?;
    terms(dtype, &dims, reduction).plan(card, [self_, target], out, move |[x, y]| match logTarget {
        true => y.exp() * (y - x),
        false => y * (if y == 0.0 { 0.0 } else { y.ln() } - x),
    })
}

/// Plans `out` = the gradient of `aclnnKlDiv` by `self`, summed where that was broadcast.
pub fn aclnnKlDivBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    target: In,
    reduction: i64,
    logTarget: bool,
    out: Out,
) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P | P910)?;
    validate::listed_for(card, NEWER);
    let dims = check_backward(card, [&gradOutput, &self_, &target], reduction, &out)?;
    validate::shape_is(&out, self_.dims())?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let term = move |[dy, y]: [f32; 2]| -dy * if logTarget { y.exp() } else { y };
    terms(ACL_FLOAT, &dims, reduction).plan(card, [gradOutput, target], out, term)
}

/// Plans `gradTarget` = the gradient of `aclnnKlDiv` by `target`, summed where that was broadcast.
pub fn aclnnKlDivTargetBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    target: In,
    reduction: i64,
    logTarget: bool,
    gradTarget: Out,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    let dims = check_backward(card, [&gradOutput, &self_, &target], reduction, &gradTarget)?;
    validate::same_dtype(&gradTarget, &target)?;
    validate::shape_is(&gradTarget, target.dims())?;
    validate::public_format(&[&gradOutput, &self_, &target, &gradTarget])?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    // A2 divides the target by itself, which leaves NaN where it is 0.
    let divides = card.is(A2);
    terms(ACL_FLOAT, &dims, reduction).plan(card, [gradOutput, self_, target], gradTarget, move |[dy, x, y]| {
        match logTarget {
            true => dy * y.exp() * (y - x + 1.0),
            false if divides && y == 0.0 => f32::NAN,
            false => dy * (y.ln() - x + 1.0),
        }
    })
}

/// Gives the shape of the terms. Any other `reduction` than the four counts as 0.
fn check_backward(card: &Card, [gradient, input, target]: [&In; 3], reduction: i64, out: &Out) -> Result<Dims> {
    check_mixed(&[gradient, input, target, out], Dtypes::core_floats(card))?;
    let dims = shape_of_terms(&[input, target])?;
    validate::require(shape_of_terms(&[gradient, input, target])? == dims, || {
        format!("gradOutput has shape {:?}; it must broadcast to {dims:?}", gradient.dims())
    })?;
    validate::undocumented(card, !(NONE..=BATCH_MEAN).contains(&reduction), || format!("reduction is {reduction}"));
    Ok(dims)
}

fn terms(dtype: DataType, dims: &[usize], reduction: i64) -> Terms<'_> {
    let batch = dims.first().map_or(1.0, |&length| length as f32);
    Terms { dtype, dims, divisor: if reduction == BATCH_MEAN { batch } else { divisor(reduction, dims) } }
}
