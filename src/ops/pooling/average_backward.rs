//! The gradients of the means of windows. They use only the shape of `self`.

use super::average_volume::means;
use super::windows::{Sliding, Windows};
use crate::base::Format::{ACL_FORMAT_NCHW, ACL_FORMAT_NCL};
use crate::ops::prelude::*;
use crate::ops::resampling::separable::{Direction, blend};

/// Plans `gradInput` = the gradient of `aclnnAvgPool2d` by `self`.
#[doc(alias = "aclnn_avgpool2d_backward.h")]
pub fn aclnnAvgPool2dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    kernelSize: Ints,
    stride: Option<Ints>,
    padding: Ints,
    ceilMode: bool,
    countIncludePad: bool,
    divisorOverride: i64,
    cubeMathType: i8,
    gradInput: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    for tensor in [&*gradOutput, &*self_, &*gradInput] {
        validate::dtype_in(tensor, Dtypes::core_floats(card))?;
        validate::format_in(tensor, &[ACL_FORMAT_NCHW, ACL_FORMAT_NCL])?;
    }
    validate::same_dtype(&gradInput, &gradOutput)?;
    validate::rank_within(&gradOutput, 3..=4)?;
    if gradOutput.rank() == 4 {
        [&*gradOutput, &*gradInput]
            .into_iter()
            .try_for_each(|tensor| validate::format_in(tensor, &[ACL_FORMAT_NCHW]))?;
    }
    validate::rank_within(&gradInput, gradOutput.rank()..=gradOutput.rank())?;
    let stride = stride.unwrap_or(Ints { name: "stride", value: Vec::new() });
    let sliding = Sliding::<2>::checked([&kernelSize, &stride, &padding], None, ceilMode)?;
    validate::within("cubeMathType", cubeMathType, 0..=3)?;
    validate::shape_is(&gradInput, self_.dims())?;
    if gradOutput.is_empty() || self_.is_empty() {
        return Ok(Plan::empty());
    }
    let windows = sliding.over(&self_)?;
    validate::shape_is(&gradOutput, &windows.shape)?;

    let Windows { sliding: Sliding { kernel, .. }, size, counts, .. } = windows;
    let is_global =
        divisorOverride == 0 && kernel == size.map(|it| it as i64) && size[0].min(size[1]) >= 10 && counts == [1; 2];
    let is_cube = !is_global
        && if card.is(NEWER) {
            card.is(A2) && countIncludePad && windows.suits_cube(divisorOverride)
        } else {
            validate::within("divisorOverride", divisorOverride, -255..=255).map(|()| true)?
        };
    // Both of these divide by the whole kernel, even where a window reaches past the padding.
    let divides_evenly = divisorOverride == 0 && (is_global || is_cube && countIncludePad);
    let divisor = if divides_evenly { kernel[0].saturating_mul(kernel[1]) } else { divisorOverride };
    let dtype = if (is_global || is_cube) && matches!(cubeMathType, 1 | 2) { ACL_FLOAT16 } else { ACL_FLOAT };
    let (axes, stencil) = (self_.rank() - 2..self_.rank(), means(windows, countIncludePad, divisor));
    let plan = blend(card, dtype, (gradOutput, gradInput), axes, Direction::Backward, stencil)?;
    Ok(plan.unrepeatable_if(is_global || is_cube, "it uploads weights that it has built on the host"))
}

/// Plans `output` = the gradient of `aclnnAvgPool3d` by `self`.
#[doc(alias = "aclnn_avgpool3d_backward.h")]
pub fn aclnnAvgPool3dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    kernelSize: Ints,
    stride: Ints,
    padding: Ints,
    ceilMode: bool,
    countIncludePad: bool,
    divisorOverride: i64,
    output: Out,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::dtypes_in(&[&gradOutput, &self_, &output], Dtypes::core_floats(card))?;
    validate::rank_within(&gradOutput, 4..=5)?;
    validate::rank_within(&self_, gradOutput.rank()..=gradOutput.rank())?;
    validate::shape_is(&output, self_.dims())?;
    for (array, counts) in [(&kernelSize, &[1, 3][..]), (&padding, &[1, 3]), (&stride, &[0, 1, 3])] {
        validate::count_in(array, counts)?;
    }
    validate::one_public_format(&[&gradOutput, &output])?;
    if gradOutput.is_empty() {
        return Ok(Plan::empty());
    }
    let windows = Sliding::<3>::checked([&kernelSize, &stride, &padding], None, ceilMode)?.over(&self_)?;
    validate::shape_is(&gradOutput, &windows.shape)?;
    validate::same_dtype(&output, &gradOutput).map_err(validate::in_planning)?;
    let (axes, stencil) = (self_.rank() - 3..self_.rank(), means(windows, countIncludePad, divisorOverride));
    blend(card, ACL_FLOAT, (gradOutput, output), axes, Direction::Backward, stencil)
}
