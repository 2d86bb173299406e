//! Losses that ask for a margin between the right classes and the others.

use super::nll::check_targets;
use super::reduction::{NONE, Terms, check_reduction, divisor, reduced, shape_of_terms, unchecked_reduction};
use crate::ops::activation::sigmoid::sigmoid;
use crate::ops::activation::smooth::softplus;
use crate::ops::prelude::*;
use crate::validate::check_mixed;

/// Plans `out = ln(1 + exp(-target * self))`, or for `reduction` 1 their mean and for 2 their sum.
pub fn aclnnSoftMarginLoss(card: &Card, self_: In, target: In, reduction: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check_mixed(&[&self_, &target], Dtypes::core_floats(card))?;
    validate::dtype_in(&out, Dtypes::core_floats(card))?;
    let dims = shape_of_terms(&[&self_, &target])?;
    validate::shape_is(&out, reduced(reduction, &dims))?;
    unchecked_reduction(card, reduction);
    Terms::new(dtype, &dims, reduction).plan(card, [self_, target], out, |[x, y]| softplus(-x * y))
}

/// Plans `out` = the gradient of `aclnnSoftMarginLoss` by `self`.
pub fn aclnnSoftMarginLossBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    target: In,
    reduction: i64,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let dtype = check_mixed(&[&gradOutput, &self_, &target], Dtypes::core_floats(card))?;
    validate::dtype_in(&out, Dtypes::core_floats(card))?;
    validate::broadcasts_to(&[&gradOutput, &self_, &target], &out)?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    check_reduction(reduction)?;
    let count = divisor(reduction, out.dims());
    map(card, dtype, [gradOutput, self_, target], [out], formula!([f32], |dy, x, y| -y * sigmoid(-x * y) * dy / count))
}

/// Plans `out` = for each row, the sum of `max(0, 1 - self[right] + self[wrong])` over its right and wrong classes,
/// divided by the number of classes. A row of `target` lists the right ones up to its first negative value, and
/// `isTarget` marks them with 1. `reduction` 1 gives the mean of the rows, and 2 their sum.
pub fn aclnnMultilabelMarginLoss(
    card: &Card,
    self_: In,
    target: In,
    reduction: i64,
    out: Out,
    isTarget: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&self_, Dtypes::core_floats(card))?;
    validate::dtype_in(&target, Dtypes::INDEX)?;
    validate::typed_like(&self_, &[&out, &isTarget])?;
    validate::rank_at_most(&self_, 2)?;
    validate::last_axes_filled(&self_, 1)?;
    let (classes, is_batch) = (self_.dims().last().copied().unwrap_or(1), self_.rank() == 2);
    match self_.dims() {
        [_, _] => validate::shape_is(&target, self_.dims())?,
        _ => validate::rank_at_most(&target, 1).and(validate::count_is(&target, classes))?,
    }
    match is_batch && reduction == NONE {
        true => validate::shape_is(&out, &self_.dims()[..1])?,
        false => validate::rank_at_most(&out, 1).and(validate::count_is(&out, 1))?,
    }
    if self_.is_empty() {
        return validate::rank_at_most(&isTarget, 2).and(validate::count_is(&isTarget, 0)).map(|()| Plan::empty());
    }
    validate::shape_is(&isTarget, target.dims())?;
    unchecked_reduction(card, reduction);
    whole(card, ([self_, target], [out, isTarget]), move |([scores, target], [mut out, mut is_target])| {
        let (scores, mut targets) = (scores.dense::<f32>()?, zeroed::<i64>(target.element_count())?);
        for (kept, given) in zip(targets.chunks_mut(classes), target.dense::<i64>()?.chunks(classes)) {
            fill(kept, given.iter().copied().take_while(|&class| class >= 0).chain(std::iter::repeat(-1)));
        }
        check_targets(&targets, classes, -1)?;
        let (mut marks, mut losses) = (zeroed::<f32>(scores.len())?, zeroed::<f32>(scores.len() / classes)?);
        let each_row = zip(scores.chunks(classes), targets.chunks(classes)).zip(marks.chunks_mut(classes));
        fill(&mut losses, each_row.map(|((scores, targets), marks)| row_loss(scores, targets, marks)));
        is_target.store(&marks)?;
        if reduction == NONE {
            out.store(&losses)
        } else {
            out.store(&[sum(&losses) / divisor(reduction, &[losses.len()])])
        }
    })
}

fn row_loss(scores: &[f32], targets: &[i64], marks: &mut [f32]) -> f32 {
    let right = || targets.iter().map_while(|&class| usize::try_from(class).ok());
    right().for_each(|class| marks[class] = 1.0);
    let shortfall = |class: usize| {
        sum_of(scores, marks, &|score, mark| if mark == 0.0 { (1.0 - scores[class] + score).max(0.0) } else { 0.0 })
    };
    right().map(shortfall).fold(0.0, f32::plus) / scores.len() as f32
}
