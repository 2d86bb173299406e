//! Resizes images.

use crate::base::Format::{ACL_FORMAT_NCHW, ACL_FORMAT_NHWC};
use crate::ops::prelude::*;

/// Plans `out` = `self` at the height and width `outputSize`, each pixel taken from the one that its corner lies in.
#[doc(alias = "aclnn_upsample_nearest_2d.h")]
pub fn aclnnUpsampleNearest2d(card: &Card, self_: In, outputSize: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, Dtypes::FLOATS.and(&[ACL_UINT8]).and_bfloat16(card))?;
    validate::same_dtype(&out, &self_)?;
    validate::count_in(&outputSize, &[2])?;
    validate::rank_within(&self_, 4..=4)?;
    validate::last_axes_filled(&self_, 3)?;
    validate::each_at_least(&outputSize, 1)?;
    validate::format_in(&self_, &[ACL_FORMAT_NCHW, ACL_FORMAT_NHWC])?;
    validate::same_format(&out, &self_)?;
    let (top, mut shape) = (if self_.format() == ACL_FORMAT_NCHW { 2 } else { 1 }, Dims::from_slice(self_.dims()));
    let [(height, new_height), (width, new_width)] = [0, 1].map(|axis| (shape[top + axis], outputSize[axis] as usize));
    (shape[top], shape[top + 1]) = (new_height, new_width);
    validate::shape_is(&out, &shape)?;
    if !card.is(P950) {
        validate::lengths_at_most(&self_, i32::MAX as usize)?;
        validate::lengths_at_most(&out, i32::MAX as usize)?;
    }
    let formula = formula!([f32, f64, i64], |[image], [resized]| {
        for (row, pixels) in resized.chunks_mut(new_width).enumerate() {
            let source = &image[nearest(row, height, new_height) * width..][..width];
            fill(pixels, (0..new_width).map(|column| source[nearest(column, width, new_width)]));
        }
    });
    rows(card, self_.dtype(), Axes::along(self_.dims(), &[top, top + 1]), [self_], [out], formula)
}

/// The card scales in FLOAT, which decides the pixels that lie on an edge.
fn nearest(place: usize, length: usize, new_length: usize) -> usize {
    ((place as f32 * (length as f32 / new_length as f32)) as usize).min(length - 1)
}
