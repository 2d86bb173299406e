//! Resizes that interpolate among the four nearest pixels of each axis.

use super::filter::Filter::Cubic;
use super::resize::{Resize, check_formats, check_types};
use crate::base::Format::{self, ACL_FORMAT_NCHW, ACL_FORMAT_ND, ACL_FORMAT_NHWC};
use crate::ops::prelude::*;

const FORMATS: &[Format] = &[ACL_FORMAT_NCHW, ACL_FORMAT_ND, ACL_FORMAT_NHWC];

/// Plans `out` = `self` at the height and width `outputSize`. Positive scales are the ratios of the lengths.
#[doc(alias = "aclnn_upsample_bicubic_2d.h")]
pub fn aclnnUpsampleBicubic2d(
    card: &Card,
    self_: In,
    outputSize: Ints,
    alignCorners: bool,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    out: Out,
) -> Result<Plan> {
    check_types(&self_, &out, Dtypes::core_floats(card))?;
    check_formats(&self_, &out, FORMATS)?;
    // The other products check the shapes as NHWC, and then resize as NCHW.
    validate::undocumented(card, self_.format() == ACL_FORMAT_NHWC && !card.is(P950), || {
        format!("self has the format {ACL_FORMAT_NHWC}")
    });
    let (resize, scales) = (Resize::forward(self_, &outputSize, out)?.checked()?.short(card)?, [scalesH, scalesW]);
    if !card.is(P950) {
        resize.check_scales(scales, 1e-5)?;
    }
    resize.scaled(scales, true).keeping_equal_axes(!card.is(P950)).plan(card, Cubic, alignCorners)
}

/// Plans `gradInput` = the gradient of `aclnnUpsampleBicubic2d` by its input, of shape `inputSize`.
#[doc(alias = "aclnn_upsample_bicubic_2d_backward.h")]
pub fn aclnnUpsampleBicubic2dBackward(
    card: &Card,
    gradOut: In,
    outputSize: Ints,
    inputSize: Ints,
    alignCorners: bool,
    scalesH: Named<f64>,
    scalesW: Named<f64>,
    gradInput: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_types(&gradOut, &gradInput, Dtypes::core_floats(card))?;
    if card.is(P950) {
        check_formats(&gradOut, &gradInput, FORMATS)?;
    } else {
        [&*gradOut, &*gradInput].into_iter().try_for_each(|tensor| validate::format_in(tensor, &FORMATS[..2]))?;
    }
    let resize =
        Resize::backward(gradOut, &outputSize, &inputSize, gradInput)?.checked()?.short(card)?.few_rows(card)?;
    let is_copy = card.is(A2) && resize.lengths == resize.new_lengths;
    resize.scaled([scalesH, scalesW], !is_copy).plan(card, Cubic, alignCorners)
}
