//! The gradient of a view of sliding windows.

use crate::base::Format::ACL_FORMAT_FRACTAL_NZ;
use crate::ops::prelude::*;

/// Plans `gradIn`, of shape `inputSizes`, = the windows in `gradOut`, each added to its place along `dim`. They are
/// `size` long, start every `step` elements, and run along the last axis of `gradOut`. A null gives 561103.
pub fn aclnnUnfoldGrad(
    card: &Card,
    gradOut: In,
    inputSizes: Ints,
    dim: i64,
    size: i64,
    step: i64,
    gradIn: Const<Out>,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    for tensor in [&*gradOut, &*gradIn] {
        validate::dtype_in(tensor, Dtypes::CORE_FLOATS)?;
        validate::rank_within(tensor, 1..=8)?;
    }
    let rank = gradOut.rank() - 1;
    validate::count_in(&inputSizes, &[rank])?;
    validate::each_at_least(&inputSizes, 0)?;
    let mut shape: Dims = inputSizes.iter().map(|&length| length as usize).collect();
    validate::shape_is(&gradIn, &shape)?;
    validate::within("dim", dim, 0..=rank as i64 - 1)?;
    validate::at_least("size", size, 1)?;
    validate::at_least("step", step, 1)?;
    validate::format_is_not(&gradOut, ACL_FORMAT_FRACTAL_NZ)?;
    if gradOut.is_empty() || gradIn.is_empty() {
        return Ok(Plan::empty());
    }
    let (axis, size, step) = (dim as usize, size as usize, step as usize);
    validate::within("size", size, 1..=shape[axis]).map_err(validate::in_planning)?;
    shape[axis] = (shape[axis] - size) / step + 1;
    shape.push(size);
    validate::shape_is(&gradOut, &shape).map_err(validate::in_planning)?;
    validate::same_dtype(&gradIn, &gradOut).map_err(validate::in_planning)?;
    let formula = formula!([f32], |[windows], [sums]| {
        sums.fill(0.0);
        for (number, window) in windows.chunks(size).enumerate() {
            add_terms(&mut sums[number * step..], window);
        }
    });
    rows(card, ACL_FLOAT, Axes::along(&shape, &[axis, rank]), [gradOut], [gradIn.unsqueezed(rank)], formula)
}
