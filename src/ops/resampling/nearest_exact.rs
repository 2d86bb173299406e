//! Resizes that take each pixel from the one that its centre lies in.

use super::filter::Filter::NearestExact;
use super::resize::{Resize, Scale, all_given, check_formats, check_types, none_negative};
use crate::base::Format::{ACL_FORMAT_NCHW, ACL_FORMAT_NCL, ACL_FORMAT_ND, ACL_FORMAT_NHWC};
use crate::ops::prelude::*;

/// How many times longer the gradient may be than the image.
const MOST_GROWTH: f64 = 50.0;

/// Plans `out` = `self`, of shape `[N, C, L]`, at the length `outputSize`. A positive `scales` is the ratio of the
/// lengths.
pub fn aclnnUpsampleNearestExact1d(
    card: &Card,
    self_: In,
    outputSize: Ints,
    scales: Named<f64>,
    out: Out,
) -> Result<Plan> {
    check_input(card, &self_, &out)?;
    validate::last_axes_filled(&self_, 3)?;
    let has_kernel = validate::format_in(&self_, &[ACL_FORMAT_NCL, ACL_FORMAT_ND]);
    let resize = Resize::forward(self_, &outputSize, out)?.keeping_format()?;
    has_kernel.map_err(validate::in_planning)?;
    resize.scaled([scales], true).plan(card, NearestExact, false)
}

/// Plans `out` = `self` at the height and width `outputSize`. Positive scales are the ratios of the lengths.
pub fn aclnnUpsampleNearestExact2d(
    card: &Card,
    self_: In,
    outputSize: Ints,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    out: Out,
) -> Result<Plan> {
    if self_.is_empty() || out.is_empty() {
        return Ok(Plan::empty());
    }
    check_input(card, &self_, &out)?;
    check_formats(&self_, &out, &[ACL_FORMAT_NCHW, ACL_FORMAT_NHWC, ACL_FORMAT_ND])?;
    let resize = Resize::forward(self_, &outputSize, out)?.planes_checked()?;
    resize.scaled([scalesH, scalesW], true).keeping_equal_axes(!card.is(P950)).plan(card, NearestExact, false)
}

/// Plans `out` = `self` at the depth, height and width `outputSize`. Positive scales are the ratios of the lengths.
pub fn aclnnUpsampleNearestExact3d(
    card: &Card,
    self_: In,
    outputSize: Ints,
    scalesD: Named<f64>,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P);
    check_types(&self_, &out, if card.is(P310P) { Dtypes::core_floats(card) } else { Dtypes::CORE_FLOATS })?;
    let (resize, scales) = (Resize::forward(self_, &outputSize, out)?.checked()?, [scalesD, scalesH, scalesW]);
    if all_given(&scales) {
        resize.check_scales(scales, 1e-5)?;
    }
    resize.keeping_format()?.scaled(scales, card.is(P950) || all_given(&scales)).plan(card, NearestExact, false)
}

/// Plans `out` = the gradient of `aclnnUpsampleNearestExact1d` by its input, of shape `inputSize`.
pub fn aclnnUpsampleNearestExact1dBackward(
    card: &Card,
    gradOutput: In,
    outputSize: Ints,
    inputSize: Ints,
    scales: Named<f64>,
    out: Out,
) -> Result<Plan> {
    backward(card, gradOutput, [&outputSize, &inputSize], [scales], out)
}

/// Plans `out` = the gradient of `aclnnUpsampleNearestExact2d` by its input, of shape `inputSize`.
pub fn aclnnUpsampleNearestExact2dBackward(
    card: &Card,
    gradOutput: In,
    outputSize: Ints,
    inputSize: Ints,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    out: Out,
) -> Result<Plan> {
    if gradOutput.is_empty() || out.is_empty() {
        return Ok(Plan::empty());
    }
    validate::require(gradOutput.format() != ACL_FORMAT_NHWC, || {
        format!("gradOutput has the format {ACL_FORMAT_NHWC}; its channels must come first")
    })?;
    backward(card, gradOutput, [&outputSize, &inputSize], [scalesH, scalesW], out)
}

/// Plans `gradInput` = the gradient of `aclnnUpsampleNearestExact3d` by its input, of shape `inputSize`.
pub fn aclnnUpsampleNearestExact3dBackward(
    card: &Card,
    gradOut: In,
    outputSize: Ints,
    inputSize: Ints,
    scalesD: Named<f64>,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    gradInput: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    check_types(&gradOut, &gradInput, Dtypes::CORE_FLOATS)?;
    let scales = [scalesD, scalesH, scalesW];
    let resize = Resize::backward_of_volume(card, gradOut, &outputSize, &inputSize, gradInput, scales)?;
    resize.check_factors(scales, f64::INFINITY, MOST_GROWTH)?;
    resize.plan(card, NearestExact, false)
}

fn check_input(card: &Card, image: &In, out: &Out) -> Result<()> {
    validate::listed_for(card, NEWER | P310P);
    validate::unlisted_bfloat16(card, image);
    check_types(image, out, Dtypes::CORE_FLOATS.and_if(!card.is(P950), &[ACL_UINT8]))
}

fn backward<const N: usize>(
    card: &Card,
    gradient: In,
    [size, image]: [&Ints; 2],
    scales: [Scale; N],
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    check_types(&gradient, &out, Dtypes::CORE_FLOATS)?;
    validate::same_format(&out, &gradient)?;
    none_negative(&scales)?;
    validate::last_axes_filled(&gradient, N + 2)?;
    let resize = Resize::backward(gradient, size, image, out)?.planes_checked()?;
    resize.check_factors(scales, f64::INFINITY, MOST_GROWTH)?;
    resize.scaled(scales, true).plan(card, NearestExact, false)
}
