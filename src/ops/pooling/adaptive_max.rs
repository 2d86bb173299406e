//! Maxima over windows that divide an image or a volume as evenly as they can.

use super::adaptive::{part, pooled_shape};
use super::positions::{VOLUME_FORMATS, check_gradient, check_plane_size, maxima, position_types, routed};
use crate::base::Format::{ACL_FORMAT_NCHW, ACL_FORMAT_NHWC};
use crate::ops::prelude::*;

/// Plans `outputOut` = the maxima of `outputSize` windows of `self`, of shape `[N, C, H, W]` or `[C, H, W]`, and
/// `indicesOut` = the row-major position of each in its image.
pub fn aclnnAdaptiveMaxPool2d(
    card: &Card,
    self_: In,
    outputSize: Ints,
    outputOut: Out,
    indicesOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&self_, Dtypes::FLOATS.and_bfloat16(card))?;
    validate::same_dtype(&outputOut, &self_)?;
    validate::of_type(&indicesOut, &[ACL_INT64])?;
    validate::rank_within(&self_, 3..=4)?;
    validate::shape_is(&indicesOut, outputOut.dims())?;
    validate::last_axes_filled(&self_, self_.rank() - 1)?;
    let (mut order, has_channels_last) =
        ((0..self_.rank()).collect::<Dims>(), self_.rank() == 4 && self_.format() == ACL_FORMAT_NHWC);
    if has_channels_last {
        order[1..].rotate_right(1);
    }
    let image = self_.permuted(&order);
    let (pooled, mut shape) = (pooled_shape(&image, &outputSize, 2)?, order.clone());
    zip(&order, &pooled).for_each(|(&axis, &length)| shape[axis] = length);
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let mut outputs = [outputOut, indicesOut];
    let is_shaped = *outputs[0].dims() == *shape;
    if card.is(NEWER) && self_.dtype() != ACL_DOUBLE {
        // These kernels write channels first, into any shape with enough elements.
        let count = validate::saturating_count(&pooled);
        validate::count_is(&outputs[0], count).map_err(validate::in_planning)?;
        validate::undocumented(card, !is_shaped, || format!("outputOut has shape {:?}", outputs[0].dims()));
        validate::undocumented(card, has_channels_last, || format!("self has the format {ACL_FORMAT_NHWC}"));
    } else {
        if self_.rank() == 4 {
            validate::format_in(&self_, &[ACL_FORMAT_NCHW, ACL_FORMAT_NHWC]).map_err(validate::in_planning)?;
        }
        validate::result_fits(&shape, &outputs[0])?;
    }
    if is_shaped {
        outputs = outputs.map(|out| out.permuted(&order));
    }
    let top = image.rank() - 2;
    adaptive_maxima(card, image.unsqueezed(top), [1, pooled[top], pooled[top + 1]], outputs)
}

/// Plans `outputOut` = the maxima of `outputSize` windows of `self`, of shape `[N, C, D, H, W]` or `[C, D, H, W]`, and
/// `indicesOut` = the row-major position of each in its volume.
pub fn aclnnAdaptiveMaxPool3d(
    card: &Card,
    self_: In,
    outputSize: Ints,
    outputOut: Out,
    indicesOut: Out,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::rank_within(&self_, 4..=5)?;
    validate::dtype_in(&self_, Dtypes::core_floats(card))?;
    validate::same_dtype(&outputOut, &self_)?;
    validate::dtype_in(&indicesOut, position_types(card))?;
    validate::format_in(&self_, &VOLUME_FORMATS[..if card.is(P950) { 3 } else { 2 }])?;
    validate::same_format(&outputOut, &self_)?;
    validate::last_axes_filled(&self_, self_.rank() - 1)?;
    let top = self_.rank() - 3;
    let value = match outputSize[..] {
        [] if card.is(P950) => self_.dims()[top..].iter().map(|&length| length as i64).collect(),
        [each] if card.is(P950) => vec![each; 3],
        _ => outputSize.to_vec(),
    };
    let shape = pooled_shape(&self_, &Ints { name: outputSize.name, value }, 3)?;
    validate::all_shaped(&shape, &[&outputOut, &indicesOut])?;
    if indicesOut.dtype() == ACL_INT32 {
        check_plane_size(&self_, 3)?;
    }
    adaptive_maxima(card, self_, [0, 1, 2].map(|axis| shape[top + axis]), [outputOut, indicesOut])
}

/// Plans `gradInput` = the gradient of `aclnnAdaptiveMaxPool2d` by `self`, of which it uses only the shape.
pub fn aclnnAdaptiveMaxPool2dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    indices: In,
    gradInput: Out,
) -> Result<Plan> {
    backward(card, 2, gradOutput, &self_, indices, gradInput)
}

/// Plans `gradInput` = the gradient of `aclnnAdaptiveMaxPool3d` by `self`, of which it uses only the shape.
pub fn aclnnAdaptiveMaxPool3dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    indices: In,
    gradInput: Out,
) -> Result<Plan> {
    backward(card, 3, gradOutput, &self_, indices, gradInput)
}

fn adaptive_maxima(card: &Card, volume: In, counts: [usize; 3], outputs: [Out; 2]) -> Result<Plan> {
    let size = Dims::from_slice(&volume.dims()[volume.rank() - 3..]);
    maxima(card, volume, counts, Box::new(move |axis, number| part(size[axis], counts[axis], number).into()), outputs)
}

fn backward(card: &Card, axes: usize, gradient: In, image: &In, indices: In, out: Out) -> Result<Plan> {
    check_gradient(card, axes, [&gradient, image, &indices], &out)?;
    validate::rank_within(&gradient, image.rank()..=image.rank())?;
    validate::same_format(&indices, image)?;
    if gradient.is_empty() || image.is_empty() {
        return Ok(Plan::empty());
    }
    let top = image.rank() - axes;
    validate::shape_is(&gradient, &[&image.dims()[..top], &gradient.dims()[top..]].concat())
        .map_err(validate::in_planning)?;
    routed(card, axes, [gradient, indices], out)
}
