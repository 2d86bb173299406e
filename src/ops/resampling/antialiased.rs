//! Resizes that average all the pixels that a new one stands for.

use super::filter::Filter::{self, SmoothCubic, SmoothLinear};
use super::resize::{Resize, Scale, check_formats, check_types, none_negative};
use crate::base::Format::{self, ACL_FORMAT_NCHW, ACL_FORMAT_ND};
use crate::ops::prelude::*;

const FORMATS: &[Format] = &[ACL_FORMAT_NCHW, ACL_FORMAT_ND];
/// Before Ascend950, how many times shorter than its source a result may be.
const LARGEST_FACTOR: f64 = 50.0;

/// Plans `out` = `input` at the height and width `outputSize`, through a triangle filter. Positive scales are the
/// ratios of the lengths.
#[doc(alias = "aclnn_upsample_bilinear2d_aa.h")]
pub fn aclnnUpsampleBilinear2dAA(
    card: &Card,
    input: In,
    outputSize: Ints,
    alignCorners: bool,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    out: Out,
) -> Result<Plan> {
    let scales = [scalesH, scalesW];
    check(card, &input, &scales, &out)?;
    let resize = Resize::forward(input, &outputSize, out)?.checked()?.short(card)?.few_rows(card)?;
    if !card.is(P950) {
        // Without a scale, the card compares the ratio's whole part.
        let whole_ratio = |axis: usize| (resize.lengths[axis] / resize.new_lengths[axis]) as f64;
        let taken = [0, 1].map(|axis| match scales[axis] {
            Named { name, value: 0.0 } if whole_ratio(axis) == LARGEST_FACTOR => Named { name, value: 1.0 },
            scale => scale,
        });
        resize.check_factors(taken, LARGEST_FACTOR, f64::INFINITY)?;
    }
    plan(card, resize, scales, SmoothLinear, alignCorners)
}

/// Plans `out` = `x` at the height and width `outputSize`, through a cubic filter. Positive scales are the ratios of
/// the lengths.
#[doc(alias = "aclnn_upsample_bicubic2d_aa.h")]
pub fn aclnnUpsampleBicubic2dAA(
    card: &Card,
    x: In,
    outputSize: Ints,
    alignCorners: bool,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    check_types(&x, &out, Dtypes::CORE_FLOATS)?;
    [&*x, &*out].into_iter().try_for_each(|tensor| validate::format_in(tensor, FORMATS))?;
    let (resize, scales) = (Resize::forward(x, &outputSize, out)?.checked()?.short(card)?, [scalesH, scalesW]);
    if !card.is(P950) {
        resize.check_factors(scales, LARGEST_FACTOR, f64::INFINITY)?;
    }
    plan(card, resize, scales, SmoothCubic, alignCorners)
}

/// Plans `out` = the gradient of `aclnnUpsampleBilinear2dAA` by its input, of shape `inputSize`.
#[doc(alias = "aclnn_upsample_bilinear2d_aa_backward.h")]
pub fn aclnnUpsampleBilinear2dAABackward(
    card: &Card,
    gradOutput: In,
    outputSize: Ints,
    inputSize: Ints,
    alignCorners: bool,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    out: Out,
) -> Result<Plan> {
    backward(card, gradOutput, [&outputSize, &inputSize], [scalesH, scalesW], out, SmoothLinear, alignCorners)
}

/// Plans `out` = the gradient of `aclnnUpsampleBicubic2dAA` by its input, of shape `inputSize`.
#[doc(alias = "aclnn_upsample_bicubic2d_aa_grad.h")]
pub fn aclnnUpsampleBicubic2dAAGrad(
    card: &Card,
    gradOutput: In,
    outputSize: Ints,
    inputSize: Ints,
    alignCorners: bool,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    out: Out,
) -> Result<Plan> {
    backward(card, gradOutput, [&outputSize, &inputSize], [scalesH, scalesW], out, SmoothCubic, alignCorners)
}

fn check(card: &Card, source: &In, scales: &[Scale], out: &Out) -> Result<()> {
    validate::listed_for(card, NEWER);
    check_types(source, out, Dtypes::CORE_FLOATS)?;
    check_formats(source, out, FORMATS)?;
    none_negative(scales)?;
    validate::last_axes_filled(source, 4)
}

fn backward(
    card: &Card,
    gradient: In,
    [size, image]: [&Ints; 2],
    scales: [Scale; 2],
    out: Out,
    filter: Filter,
    aligns_corners: bool,
) -> Result<Plan> {
    check(card, &gradient, &scales, &out)?;
    let resize = Resize::backward(gradient, size, image, out)?.checked()?.short(card)?;
    let resize = if filter == SmoothLinear { resize.few_rows(card)? } else { resize };
    if !card.is(P950) {
        resize.check_factors(scales, f64::INFINITY, LARGEST_FACTOR)?;
    }
    plan(card, resize, scales, filter, aligns_corners)
}

fn plan(card: &Card, resize: Resize<2>, scales: [Scale; 2], filter: Filter, aligns_corners: bool) -> Result<Plan> {
    let is_copy = !card.is(P950) && resize.lengths == resize.new_lengths;
    resize.scaled(scales, !is_copy).plan(card, filter, aligns_corners)
}
