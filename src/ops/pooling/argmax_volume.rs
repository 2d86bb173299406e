//! The largest element of each window of a volume with its position, and the gradient that follows from those.

use super::positions::{VOLUME_FORMATS, check_gradient, maxima, position_types, routed};
use super::windows::Sliding;
use crate::base::Format::ACL_FORMAT_NDHWC;
use crate::ops::prelude::*;

/// Plans `out` = the largest element of each window of `self`, of shape `[N, C, D, H, W]` or `[C, D, H, W]`, and
/// `indices` = its row-major position in its volume.
pub fn aclnnMaxPool3dWithArgmax(
    card: &Card,
    self_: In,
    kernelSize: Ints,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    ceilMode: bool,
    out: Out,
    indices: Out,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::dtype_in(&self_, Dtypes::core_floats(card))?;
    validate::dtype_in(&indices, position_types(card))?;
    validate::same_dtype(&out, &self_)?;
    [&out, &indices].into_iter().try_for_each(|tensor| validate::same_format(tensor, &self_))?;
    validate::rank_within(&self_, 4..=5)?;
    if card.is(P950) {
        validate::format_in(&self_, &[&VOLUME_FORMATS[..], &[ACL_FORMAT_NDHWC]].concat())?;
    } else {
        validate::each_value(&dilation, |dilation| dilation == 1, || "1 on this product".to_owned())?;
    }
    let sliding = Sliding::<3>::checked([&kernelSize, &stride, &padding], Some(&dilation), ceilMode)?;
    if self_.is_empty() || out.is_empty() {
        return Ok(Plan::empty());
    }
    let mut order: Dims = (0..self_.rank()).collect();
    if self_.format() == ACL_FORMAT_NDHWC {
        validate::has_kernel_on(card, P950)?;
        order[self_.rank() - 4..].rotate_right(1);
    }
    let volume = self_.permuted(&order);
    let (windows, mut shape) = (sliding.over(&volume).map_err(validate::in_planning)?, order.clone());
    zip(&order, &windows.shape).for_each(|(&axis, &length)| shape[axis] = length);
    [&out, &indices].into_iter().try_for_each(|tensor| validate::shape_fits(tensor, &shape))?;
    let (outputs, counts) = ([out, indices].map(|it| it.broadcast_to(&shape).permuted(&order)), windows.counts);
    maxima(card, volume, counts, Box::new(move |axis, number| windows.span(axis, number)), outputs)
}

/// Plans `gradInput` = the gradient of `aclnnMaxPool3dWithArgmax` by `self`, of which it uses only the shape.
pub fn aclnnMaxPool3dWithArgmaxBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    indices: In,
    kernelSize: Ints,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    ceilMode: bool,
    gradInput: Out,
) -> Result<Plan> {
    check_gradient(card, 3, [&gradOutput, &self_, &indices], &gradInput)?;
    let sliding = Sliding::<3>::checked([&kernelSize, &stride, &padding], Some(&dilation), ceilMode)?;
    if gradOutput.is_empty() || self_.is_empty() {
        return Ok(Plan::empty());
    }
    sliding
        .over(&self_)
        .and_then(|windows| validate::shape_is(&gradOutput, &windows.shape))
        .map_err(validate::in_planning)?;
    routed(card, 3, [gradOutput, indices], gradInput)
}
