//! Resizes that interpolate between the two nearest pixels of each axis.

use super::filter::Filter::Linear;
use super::resize::{Resize, all_given, check_formats, check_types, none_negative};
use crate::base::Format::{self, *};
use crate::ops::prelude::*;

const IMAGES: &[Format] = &[ACL_FORMAT_NCHW, ACL_FORMAT_NHWC];
const VOLUMES: &[Format] = &[ACL_FORMAT_NCDHW, ACL_FORMAT_NDHWC, ACL_FORMAT_ND];

/// Plans `out` = `self`, of shape `[N, C, L]`, at the length `outputSize`. A `scale` that is not negative is the ratio
/// of the lengths.
#[doc(alias = "aclnn_upsample_linear_1d.h")]
pub fn aclnnUpsampleLinear1d(
    card: &Card,
    self_: In,
    outputSize: Ints,
    alignCorners: bool,
    scale: Named<f64>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_types(&self_, &out, Dtypes::CORE_FLOATS)?;
    validate::unlisted_bfloat16(card, &self_);
    let resize = Resize::forward(self_, &outputSize, out)?.checked()?;
    if !card.is(P950) {
        validate::require(*scale != 0.0, || "scale is 0; to leave it out, it must be negative".to_owned())?;
        resize.check_scales([scale], 0.0)?;
    }
    resize.scaled([scale], true).keeping_equal_axes(!card.is(P950)).plan(card, Linear, alignCorners)
}

/// Plans `out` = `self` at the height and width `outputSize`. Positive scales are the ratios of the lengths.
/// A null gives 561103. A null `outputSize` gives 161002.
#[doc(alias = "aclnn_upsample_bilinear_2d.h")]
pub fn aclnnUpsampleBilinear2d(
    card: &Card,
    self_: In,
    outputSize: Option<Ints>,
    alignCorners: bool,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_types(&self_, &out, Dtypes::ALL_FLOATS)?;
    validate::unlisted_bfloat16(card, &self_);
    let (is_double, scales) = (self_.dtype() == ACL_DOUBLE, [scalesH, scalesW]);
    check_formats(&self_, &out, if is_double { &[ACL_FORMAT_NHWC] } else { IMAGES })?;
    validate::rank_within(&self_, 4..=4)?;
    let outputSize = validate::not_null("outputSize", outputSize)?;
    none_negative(&scales)?;
    if self_.is_empty() || out.is_empty() {
        // Any length may be 0 here.
        validate::count_in(&outputSize, &[2])?;
        validate::each_at_least(&outputSize, 0)?;
        let (top, mut shape) = (if self_.format() == ACL_FORMAT_NCHW { 2 } else { 1 }, Dims::from_slice(self_.dims()));
        fill(&mut shape[top..], outputSize.iter().map(|&length| length as usize));
        return validate::shape_is(&out, &shape).map(|()| Plan::empty());
    }
    let resize = Resize::forward(self_, &outputSize, out)?.checked()?;
    let suits_a2 = !is_double && resize.follows(scales) && resize.check_factors(scales, 50.0, f64::INFINITY).is_ok();
    let resize = resize.scaled(scales, card.is(P950) || card.is(A2) && suits_a2);
    resize.keeping_equal_axes(!card.is(P950)).plan(card, Linear, alignCorners)
}

/// Plans `out` = `self` at the depth, height and width `outputSize`. Positive scales are the ratios of the lengths.
#[doc(alias = "aclnn_upsample_trilinear_3d.h")]
pub fn aclnnUpsampleTrilinear3d(
    card: &Card,
    self_: In,
    outputSize: Ints,
    alignCorners: bool,
    scalesD: Named<f64>,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let narrow = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]).and_if(card.is(P950), &[ACL_BF16]);
    check_types(&self_, &out, if card.is(A2 | P910) { Dtypes::ALL_FLOATS } else { narrow })?;
    validate::unlisted_bfloat16(card, &self_);
    validate::format_in(&self_, VOLUMES)?;
    let resize = Resize::forward(self_, &outputSize, out)?.checked()?.short(card)?.keeping_format()?;
    let scales = [scalesD, scalesH, scalesW];
    resize.scaled(scales, all_given(&scales)).keeping_equal_axes(true).plan(card, Linear, alignCorners)
}

/// Plans `out` = the gradient of `aclnnUpsampleLinear1d` by its input, of shape `inputSize`.
#[doc(alias = "aclnn_upsample_linear_1d_backward.h")]
pub fn aclnnUpsampleLinear1dBackward(
    card: &Card,
    gradOut: In,
    outputSize: Ints,
    inputSize: Ints,
    alignCorners: bool,
    scales: Named<f64>,
    out: Out,
) -> Result<Plan> {
    validate::only_on(card, NEWER | P910)?;
    check_gradient_type(card, &gradOut, Dtypes::CORE_FLOATS, card.is(P950) || keeps_shape(&gradOut, &inputSize))?;
    validate::same_dtype(&out, &gradOut)?;
    let is_empty = gradOut.is_empty();
    let resize = Resize::backward(gradOut, &outputSize, &inputSize, out)?.checked()?.short(card)?;
    let suits_a2 = card.is(A2) && resize.new_lengths[0] < 1_000_000 && (*scales == 0.0 || resize.follows([scales]));
    if suits_a2 && !is_empty {
        resize.check_factors([scales], f64::INFINITY, 500.0)?;
    }
    resize.scaled([scales], card.is(P950) || suits_a2).keeping_equal_axes(true).plan(card, Linear, alignCorners)
}

/// Plans `out` = the gradient of `aclnnUpsampleBilinear2d` by its input, of shape `inputSize`. Only Ascend950 heeds the
/// scales.
#[doc(alias = "aclnn_upsample_bilinear_2d_backward.h")]
pub fn aclnnUpsampleBilinear2dBackward(
    card: &Card,
    gradOut: In,
    outputSize: Ints,
    inputSize: Ints,
    alignCorners: bool,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let resizes = !keeps_shape(&gradOut, &inputSize);
    let dtypes = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]).and_if(card.is(P950), &[ACL_BF16]);
    check_gradient_type(card, &gradOut, dtypes, resizes)?;
    let may_narrow = card.is(P950) && resizes && gradOut.dtype() == ACL_FLOAT;
    validate::dtype_in(&out, if may_narrow { dtypes } else { Dtypes::of(&[gradOut.dtype()]) })?;
    check_formats(&gradOut, &out, IMAGES)?;
    let resize = Resize::backward(gradOut, &outputSize, &inputSize, out)?.checked()?;
    resize.scaled([scalesH, scalesW], card.is(P950) && resizes).plan(card, Linear, alignCorners)
}

/// Plans `aclnnUpsampleBilinear2dBackward`, with scales that Atlas A2 and A3 heed too.
#[doc(alias = "aclnn_upsample_bilinear_2d_backward_v2.h")]
pub fn aclnnUpsampleBilinear2dBackwardV2(
    card: &Card,
    gradOut: In,
    outputSize: Ints,
    inputSize: Ints,
    alignCorners: bool,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let (resizes, scales) = (!keeps_shape(&gradOut, &inputSize), [scalesH, scalesW]);
    if resizes {
        validate::only_on(card, NEWER | P310P | P910)?;
    }
    check_gradient_type(card, &gradOut, Dtypes::core_floats(card), resizes)?;
    validate::same_dtype(&out, &gradOut)?;
    check_formats(&gradOut, &out, IMAGES)?;
    // The older products then return without writing `out`.
    validate::undocumented(card, !resizes && !card.is(NEWER), || "inputSize is the shape of gradOut".to_owned());
    let resize = Resize::backward(gradOut, &outputSize, &inputSize, out)?.checked()?.short(card)?;
    let suits_a2 = resize.follows(scales) && resize.check_factors(scales, f64::INFINITY, 100.0).is_ok();
    let resize = resize.scaled(scales, card.is(P950) || card.is(A2) && suits_a2);
    resize.keeping_equal_axes(!card.is(P950)).plan(card, Linear, alignCorners)
}

/// Plans `gradInput` = the gradient of `aclnnUpsampleTrilinear3d` by its input, of shape `inputSize`.
#[doc(alias = "aclnn_upsample_trilinear_3d_backward.h")]
pub fn aclnnUpsampleTrilinear3dBackward(
    card: &Card,
    gradOut: In,
    outputSize: Ints,
    inputSize: Ints,
    alignCorners: bool,
    scalesD: Named<f64>,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    gradInput: Out,
) -> Result<Plan> {
    validate::listed_for(card, A2 | P310P | P910);
    check_types(&gradOut, &gradInput, Dtypes::ALL_FLOATS)?;
    validate::unlisted_bfloat16(card, &gradOut);
    validate::format_in(&gradOut, VOLUMES)?;
    let scales = [scalesD, scalesH, scalesW];
    let resize = Resize::backward_of_volume(card, gradOut, &outputSize, &inputSize, gradInput, scales)?;
    resize.keeping_equal_axes(true).plan(card, Linear, alignCorners)
}

fn keeps_shape(gradient: &In, image: &Ints) -> bool {
    gradient.dims().iter().map(|&length| length as i64).eq(image.iter().copied())
}

/// Where the card does not check the type, it copies the gradient or converts it to FLOAT.
fn check_gradient_type(card: &Card, gradient: &In, listed: Dtypes, is_checked: bool) -> Result<()> {
    validate::dtype_in(gradient, if is_checked { listed } else { Dtypes::BASIC.and(&[ACL_BF16]) })?;
    validate::listed_dtypes(card, gradient, listed);
    Ok(())
}
