//! Functions that cut off a range of values, or shrink it to 0.

use super::checks::floats_unless_old;
use crate::ops::elementwise::clamp::clamp;
use crate::ops::prelude::*;
use crate::validate::{check_alike, check_mixed};

/// Plans `out = min(max(self, clipValueMin), clipValueMax)`. The bounds are first converted to the type of `self`.
pub fn aclnnHardtanh(card: &Card, self_: In, clipValueMin: Scalar, clipValueMax: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtypes = Dtypes::FLOATS.and(Dtypes::INTEGERS).and_bfloat16(card);
    check_alike(&self_, dtypes, &[&out])?;
    [clipValueMin, clipValueMax].iter().try_for_each(|bound| validate::type_in(bound.name, bound.dtype, dtypes))?;
    validate::rank_at_most(&self_, 8)?;
    if validate::is_floating(clipValueMin.dtype) {
        validate::at_least::<f64>(clipValueMax.name, value_of(clipValueMax)?, value_of(clipValueMin)?)?;
    } else {
        validate::at_least::<i64>(clipValueMax.name, value_of(clipValueMax)?, value_of(clipValueMin)?)?;
    }
    clamp(card, self_.dtype(), self_, [Some(clipValueMin.into()), Some(clipValueMax.into())], out)
}

/// Plans `aclnnHardtanh` in place.
pub fn aclnnInplaceHardtanh(card: &Card, selfRef: InOut, clipValueMin: Scalar, clipValueMax: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnHardtanh(card, input, clipValueMin, clipValueMax, out)
}

/// Plans `out = self <= min || self >= max ? 0 : gradOutput`.
pub fn aclnnHardtanhBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    min: Scalar,
    max: Scalar,
    out: Out,
) -> Result<Plan> {
    check_alike(&self_, Dtypes::core_floats(card), &[&gradOutput])?;
    validate::dtype_in(&out, Dtypes::core_floats(card))?;
    validate::rank_at_most(&self_, 8)?;
    let (min, max): (f32, f32) = (value_of(min)?, value_of(max)?);
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    validate::same_dtype(&out, &self_).map_err(validate::in_planning)?;
    validate::result_fits(self_.dims(), &out)?;
    let formula = formula!([f32], |dy, x| if x <= min || x >= max { 0.0 } else { dy });
    map(card, self_.dtype(), [gradOutput, self_], [out], formula)
}

/// Plans `out = |self| <= lambd ? 0 : self`. A negative `lambd` counts as 0.
pub fn aclnnHardshrink(card: &Card, self_: In, lambd: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_mixed(&[&self_, &out], floats_unless_old(card))?;
    validate::keeps_shape(&self_, &out)?;
    passed_outside(card, self_.dtype(), [self_.clone(), self_], value_of(lambd)?, out)
}

/// Plans `gradInput = |self| <= lambd ? 0 : gradOutput`, with broadcasting. A negative `lambd` counts as 0.
pub fn aclnnHardshrinkBackward(card: &Card, gradOutput: In, self_: In, lambd: Scalar, gradInput: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let dtype = check_mixed(&[&gradOutput, &self_], Dtypes::core_floats(card))?;
    validate::dtype_in(&gradInput, Dtypes::core_floats(card))?;
    validate::ranks_at_most(&[&gradOutput, &self_, &gradInput], 8)?;
    if gradOutput.is_empty() || self_.is_empty() {
        return Ok(Plan::empty());
    }
    validate::broadcasts_to(&[&gradOutput, &self_], &gradInput)?;
    passed_outside(card, dtype, [gradOutput, self_], value_of(lambd)?, gradInput)
}

/// Plans `out` = `self` moved towards 0 by `lambd`, and no further than 0. Ascend950 makes 0 of a NaN.
pub fn aclnnSoftshrink(card: &Card, self_: In, lambd: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_mixed(&[&self_, &out], Dtypes::core_floats(card))?;
    validate::keeps_shape(&self_, &out)?;
    let width: f32 = value_of(lambd)?;
    validate::at_least(lambd.name, width, 0.0)?;
    let drops_nan = card.is(P950);
    let formula =
        formula!([f32], |x| if x.abs() <= width || drops_nan && x.is_nan() { 0.0 } else { x - width.copysign(x) });
    map(card, self_.dtype(), [self_], [out], formula)
}

/// Plans `gradInput = |self| <= lambda ? 0 : gradOutput`, with broadcasting. It must have their common type.
pub fn aclnnSoftshrinkBackward(card: &Card, gradOutput: In, self_: In, lambda: Scalar, gradInput: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check_mixed(&[&gradOutput, &self_], floats_unless_old(card))?;
    validate::dtype_in(&gradInput, floats_unless_old(card))?;
    validate::broadcasts_to(&[&gradOutput, &self_], &gradInput)?;
    let width = value_of(lambda)?;
    validate::at_least(lambda.name, width, 0.0)?;
    if !gradInput.is_empty() {
        validate::of_type(&gradInput, &[dtype]).map_err(validate::in_planning)?;
    }
    passed_outside(card, dtype, [gradOutput, self_], width, gradInput)
}

/// The first input where the second is further than `width` from 0.
fn passed_outside(card: &Card, dtype: DataType, inputs: [In; 2], width: f32, out: Out) -> Result<Plan> {
    let width = if width < 0.0 { 0.0 } else { width };
    map(card, dtype, inputs, [out], formula!([f32], |value, x| if x.abs() <= width { 0.0 } else { value }))
}

/// Plans `out = max(self + alpha * other, 0)`, with broadcasting and type promotion.
pub fn aclnnAddRelu(card: &Card, self_: In, other: In, alpha: Mut<Scalar>, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let common = check_mixed(&[&self_, &other], Dtypes::core_floats(card).and(Dtypes::INTEGERS))?;
    validate::can_hold("the sum", common, alpha.name, alpha.dtype)?;
    validate::can_hold(out.name, out.dtype(), "the sum", common)?;
    validate::broadcasts_to(&[&self_, &other], &out)?;
    // An integer sum wraps before its sign is looked at.
    let (unused, is_signed) = (64 - common.bits(), common != ACL_UINT8);
    let integers = formula!([i64], |a, b, alpha| {
        let total = a.plus(b.times(alpha));
        if is_signed { (total << unused >> unused).max(0) } else { total }
    });
    let floats = formula!([f32], |a, b, alpha| if a + alpha * b <= 0.0 { 0.0 } else { a + alpha * b });
    map(card, working_type(common), [Source::from(self_), other.into(), alpha.into()], [out], floats.or(integers))
}

/// Plans `aclnnAddRelu` in place.
pub fn aclnnInplaceAddRelu(card: &Card, selfRef: InOut, other: In, alpha: Mut<Scalar>) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnAddRelu(card, input, other, alpha, out)
}
