//! Rounding to the levels of a narrow type without leaving the wide one, for training.

use half::f16;

use crate::ops::prelude::*;

const TYPES: &[DataType] = &[ACL_FLOAT, ACL_FLOAT16];

/// Plans `out = (clamp(level, quantMin, quantMax) - zeroPoint) * scale` for `level = round(self / scale) + zeroPoint`,
/// and `mask` = whether the level is in that range. With `fakeQuantEnabled` below 1, `out` is `self` and `mask` is
/// true. A null gives 561103.
pub fn aclnnFakeQuantPerTensorAffineCachemask(
    card: &Card,
    self_: In,
    scale: In,
    zeroPoint: In,
    fakeQuantEnabled: f32,
    quantMin: i64,
    quantMax: i64,
    out: Out,
    mask: Out,
) -> Result<Plan> {
    validate::of_type(&zeroPoint, &[ACL_INT32])?;
    let dtype = check(card, [&self_, &scale], [quantMin, quantMax], [&out, &mask])?;
    [&scale, &zeroPoint].into_iter().try_for_each(|tensor| validate::count_is(tensor, 1))?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    if fakeQuantEnabled < 1.0 {
        return map(card, ACL_FLOAT, [self_], [out, mask], formula!([f32], |x| [x, 1.0]));
    }
    // The card broadcasts both to the first axis.
    validate::ranks_at_most(&[&scale, &zeroPoint], 1).map_err(validate::in_planning)?;
    let [scale, zero] = [scale, zeroPoint].map(|tensor| tensor.restrided(&[], &[], 0));
    plan(card, dtype, [self_, scale, zero], [quantMin, quantMax], [out, mask])
}

/// Plans `aclnnFakeQuantPerTensorAffineCachemask` with a `scale` and a `zeroPoint` for each slice along `axis`.
/// A null gives 561103.
pub fn aclnnFakeQuantPerChannelAffineCachemask(
    card: &Card,
    self_: In,
    scale: In,
    zeroPoint: In,
    axis: Int,
    quantMin: i64,
    quantMax: i64,
    out: Out,
    mask: Out,
) -> Result<Plan> {
    validate::of_type(&zeroPoint, &[ACL_INT32, ACL_FLOAT, ACL_FLOAT16])?;
    let dtype = check(card, [&self_, &scale], [quantMin, quantMax], [&out, &mask])?;
    let axis = validate::axis(axis, &self_)?;
    validate::all_shaped(&[self_.dims().get(axis).copied().unwrap_or(1)], &[&scale, &zeroPoint])?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    validate::of_type(&zeroPoint, &[ACL_INT32, dtype]).map_err(validate::in_planning)?;
    let [scale, zero] = [scale, zeroPoint].map(|tensor| match self_.rank() {
        0 => tensor.restrided(&[], &[], 0),
        rank => (axis + 1..rank).fold(tensor, |tensor, _| tensor.unsqueezed(1)),
    });
    plan(card, dtype, [self_, scale, zero], [quantMin, quantMax], [out, mask])
}

/// Returns the type of the result.
fn check(card: &Card, [input, scale]: [&In; 2], [least, most]: [i64; 2], [out, mask]: [&Out; 2]) -> Result<DataType> {
    validate::listed_for(card, A2);
    [input, scale].into_iter().try_for_each(|tensor| validate::of_type(tensor, TYPES))?;
    let dtype = validate::common_type(input, scale)?;
    // The vendor asks whether the output's type converts to the result's, not the reverse.
    validate::can_hold("the result", dtype, out.name, out.dtype())?;
    validate::of_type(mask, &[ACL_BOOL])?;
    validate::all_shaped(input.dims(), &[out, mask])?;
    validate::at_least("quantMax", most, least)?;
    Ok(dtype)
}

fn plan(card: &Card, dtype: DataType, inputs: [In; 3], range: [i64; 2], outputs: [Out; 2]) -> Result<Plan> {
    validate::has_kernel_on(card, NEWER)?;
    let [least, most] = range.map(|level| level as f32);
    let is_zero_whole = inputs[2].dtype() == ACL_INT32;
    let formula = formula!([f32], |x, scale, zero| {
        // The card's conversion to an integer makes 0 of a NaN.
        let whole = |value: f32| if value.is_nan() { 0.0 } else { value.round_ties_even() };
        let steps = x * scale.recip();
        let level = whole(if is_zero_whole { whole(steps) } else { steps } + zero);
        let kept = if x.is_nan() { 0.0 } else { level.max(least).min(most) };
        let y = (kept - zero) * scale;
        [if dtype == ACL_FLOAT16 { f16::from_f32(y).to_f32() } else { y }, f32::from((least..=most).contains(&level))]
    });
    map(card, ACL_FLOAT, inputs, outputs, formula)
}
