//! Adapting the scale of a loss, in mixed-precision training.

use crate::ops::prelude::*;

/// Plans the next scale: times `backoffFactor` if `foundInf` is not 0, and times `growthFactor`, if that is finite,
/// after `growthInterval` steps in a row without. The tracker counts those steps. The outputs may be the inputs.
pub fn aclnnAmpUpdateScale(
    card: &Card,
    currentScale: In,
    growthTracker: In,
    foundInf: In,
    growthFactor: f64,
    backoffFactor: f64,
    growthInterval: i64,
    updatedScale: Const<Out>,
    updatedGrowthTracker: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::dtype_in(&currentScale, Dtypes::core_floats(card))?;
    validate::typed_like(&currentScale, &[&foundInf, &updatedScale])?;
    validate::of_type(&growthTracker, &[ACL_INT32])?;
    validate::same_dtype(&updatedGrowthTracker, &growthTracker)?;
    validate::within("growthInterval", growthInterval, 1..=i32::MAX.into()).map_err(validate::in_tiling)?;
    let interval = growthInterval as i32;
    let inputs = [currentScale, growthTracker, foundInf];
    for input in &inputs {
        validate::rank_at_most(input, 1).and(validate::count_is(input, 1)).map_err(validate::in_tiling)?;
    }
    let first_of = |out| validate::filled_from_start(card, out, &[1]).map(Overwrites);
    let outputs = [first_of(updatedScale)?, first_of(updatedGrowthTracker)?];

    let plan = whole(card, (inputs, outputs), move |([scale, tracker, found], [mut new_scale, mut new_tracker])| {
        let (scale, steps) = (scale.dense::<f32>()?[0], tracker.dense::<i32>()?[0].wrapping_add(1));
        let grown = scale * growthFactor as f32;
        let (scale, steps) = if found.dense::<f32>()?[0] != 0.0 {
            (scale * backoffFactor as f32, 0)
        } else if steps == interval {
            (if grown.is_finite() { grown } else { scale }, 0)
        } else {
            (scale, steps)
        };
        new_scale.store(&[scale])?;
        new_tracker.store(&[steps])
    });
    Ok(plan?.with_reuse(Reuse::Generated))
}
