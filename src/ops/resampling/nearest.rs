//! Resizes that take each pixel from the one that its corner lies in.

use super::filter::Filter::Nearest;
use super::resize::{Resize, Scale, all_given, check_formats, check_types};
use crate::base::Format::{ACL_FORMAT_NCHW, ACL_FORMAT_NCL, ACL_FORMAT_NHWC};
use crate::ops::prelude::*;

/// Plans `out` = `self`, of shape `[N, C, L]`, at the length `outputSize`.
#[doc(alias = "aclnn_upsample_nearest_1d.h")]
pub fn aclnnUpsampleNearest1d(card: &Card, self_: In, outputSize: Ints, out: Out) -> Result<Plan> {
    line(card, self_, outputSize, out)?.plan(card, Nearest, false)
}

/// Plans `aclnnUpsampleNearest1d`, with `scaleL`, if it is positive, as the ratio of the lengths.
#[doc(alias = "aclnn_upsample_nearest_1d_v2.h")]
pub fn aclnnUpsampleNearest1dV2(
    card: &Card,
    self_: In,
    outputSize: Ints,
    scaleL: Named<f32>,
    out: Out,
) -> Result<Plan> {
    let (heeds, found) =
        (Dtypes::CORE_FLOATS.contains(self_.dtype()) && card.is(NEWER | P310P), Dims::from_slice(out.dims()));
    let resize = line(card, self_, outputSize, out)?;
    let [length] = resize.new_lengths;
    validate::require(found.get(2) == Some(&length), || {
        format!("out has shape {found:?}; its third length must be {length}")
    })?;
    resize.scaled([widened(scaleL)], heeds).plan(card, Nearest, false)
}

/// Plans `out` = `self` at the height and width `outputSize`, each pixel taken from the one that its corner lies in.
#[doc(alias = "aclnn_upsample_nearest_2d.h")]
pub fn aclnnUpsampleNearest2d(card: &Card, self_: In, outputSize: Ints, out: Out) -> Result<Plan> {
    image(card, self_, &outputSize, out)?.short(card)?.plan(card, Nearest, false)
}

/// Plans `aclnnUpsampleNearest2d`, with the scales, if they are positive, as the ratios of the lengths.
#[doc(alias = "aclnn_upsample_nearest_2d_v2.h")]
pub fn aclnnUpsampleNearest2dV2(
    card: &Card,
    self_: In,
    outputSize: Ints,
    scalesH: Named<f32>,
    scalesW: Named<f32>,
    out: Out,
) -> Result<Plan> {
    if self_.is_empty() || out.is_empty() {
        return Ok(Plan::empty());
    }
    let mut scales = [scalesH, scalesW].map(widened);
    let heeds =
        Dtypes::CORE_FLOATS.contains(self_.dtype()) && (card.is(P950) || card.is(A2 | P310P) && all_given(&scales));
    let resize = image(card, self_, &outputSize, out)?;
    // Before Ascend950, an axis of a small result that doubles has the scale 2.
    let is_small = !card.is(P950) && resize.new_lengths.iter().sum::<usize>() <= 128;
    for axis in (0..2).filter(|&axis| is_small && resize.new_lengths[axis] == 2 * resize.lengths[axis]) {
        scales[axis].value = 2.0;
    }
    resize.scaled(scales, heeds).keeping_equal_axes(!card.is(P950)).plan(card, Nearest, false)
}

/// Plans `out` = `self` at the depth, height and width `outputSize`. Positive scales are the ratios of the lengths.
#[doc(alias = "aclnn_upsample_nearest_3d.h")]
pub fn aclnnUpsampleNearest3d(
    card: &Card,
    self_: In,
    outputSize: Ints,
    scalesD: Named<f64>,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtypes =
        if card.is(P310P) { Dtypes::core_floats(card) } else { Dtypes::ALL_FLOATS.and_if(card.is(P950), &[ACL_UINT8]) };
    check_types(&self_, &out, dtypes)?;
    validate::unlisted_bfloat16(card, &self_);
    let scales = [scalesD, scalesH, scalesW];
    let resize = Resize::forward(self_, &outputSize, out)?.checked()?.keeping_format()?;
    resize.scaled(scales, card.is(P950) || all_given(&scales)).plan(card, Nearest, false)
}

/// Plans `out` = the gradient of `aclnnUpsampleNearest1dV2` by its input, of shape `inputSize`.
#[doc(alias = "aclnn_upsample_nearest_1d_backward.h")]
pub fn aclnnUpsampleNearest1dBackward(
    card: &Card,
    gradOut: In,
    outputSize: Ints,
    inputSize: Ints,
    scales: Named<f64>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_types(&gradOut, &out, Dtypes::ALL_FLOATS)?;
    validate::unlisted_bfloat16(card, &gradOut);
    let resize = Resize::backward(gradOut, &outputSize, &inputSize, out)?.planes_checked()?;
    let heeds = card.is(P950) || resize.follows([scales]);
    resize.scaled([scales], heeds).plan(card, Nearest, false)
}

/// Plans `gradInput` = the gradient of `aclnnUpsampleNearest2dV2` by its input, of shape `inputSize`.
#[doc(alias = "aclnn_upsample_nearest_2d_backward.h")]
pub fn aclnnUpsampleNearest2dBackward(
    card: &Card,
    gradOut: In,
    outputSize: Ints,
    inputSize: Ints,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    gradInput: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_types(&gradOut, &gradInput, Dtypes::core_floats(card))?;
    validate::format_in(&gradInput, &[ACL_FORMAT_NCHW, ACL_FORMAT_NHWC])?;
    let resize = Resize::backward(gradOut, &outputSize, &inputSize, gradInput)?.planes_checked()?;
    let heeds = card.is(P950) || card.is(A2) && resize.lengths != resize.new_lengths;
    resize.scaled([scalesH, scalesW], heeds).plan(card, Nearest, false)
}

/// Plans `gradInput` = the gradient of `aclnnUpsampleNearest3d` by its input, of shape `inputSize`.
#[doc(alias = "aclnn_upsample_nearest_3d_backward.h")]
pub fn aclnnUpsampleNearest3dBackward(
    card: &Card,
    gradOut: In,
    outputSize: Ints,
    inputSize: Ints,
    scalesD: Named<f64>,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    gradInput: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_types(&gradOut, &gradInput, Dtypes::ALL_FLOATS)?;
    validate::unlisted_bfloat16(card, &gradOut);
    let scales = [scalesD, scalesH, scalesW];
    Resize::backward_of_volume(card, gradOut, &outputSize, &inputSize, gradInput, scales)?.plan(card, Nearest, false)
}

fn line(card: &Card, line: In, mut size: Ints, out: Out) -> Result<Resize<1>> {
    check_input(card, &line, &out)?;
    validate::undocumented(card, size.len() > 1, || format!("outputSize has {} values", size.len()));
    size.value.truncate(1);
    check_formats(&line, &out, &[ACL_FORMAT_NCL])?;
    Resize::forward(line, &size, out)
}

fn image(card: &Card, image: In, size: &Ints, out: Out) -> Result<Resize<2>> {
    check_input(card, &image, &out)?;
    check_formats(&image, &out, &[ACL_FORMAT_NCHW, ACL_FORMAT_NHWC])?;
    Resize::forward(image, size, out)?.checked()
}

fn check_input(card: &Card, image: &In, out: &Out) -> Result<()> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_types(image, out, Dtypes::FLOATS.and(&[ACL_UINT8]).and_bfloat16(card))
}

fn widened(Named { name, value }: Named<f32>) -> Scale {
    Named { name, value: value.into() }
}
