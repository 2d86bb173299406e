//! Means over windows that divide an image as evenly as they can.

use std::ops::Range;

use super::windows::{Span, Window};
use crate::base::Format::{ACL_FORMAT_NCDHW, ACL_FORMAT_NCHW, ACL_FORMAT_NCL, ACL_FORMAT_ND};
use crate::ops::prelude::*;
use crate::ops::resampling::separable::{Direction, blend};

/// Plans `out` = the means of `outputSize` windows of `self`, of shape `[N, C, H, W]` or `[C, H, W]`.
pub fn aclnnAdaptiveAvgPool2d(card: &Card, self_: In, outputSize: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_image(card, &self_)?;
    if card.is(P950) {
        validate::last_axes_filled(&self_, 2)?;
    }
    validate::same_dtype(&out, &self_)?;
    validate::format_in(&self_, &[if self_.rank() == 4 { ACL_FORMAT_NCHW } else { ACL_FORMAT_NCL }])?;
    validate::same_format(&out, &self_)?;
    validate::count_in(&outputSize, &[2])?;
    validate::each_at_least(&outputSize, if card.is(P950) { 0 } else { 1 })?;
    let ((planes, size), counts) = (split(&self_), [0, 1].map(|axis| outputSize[axis] as usize));
    validate::shape_is(&out, &[planes, &counts].concat())?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let formula = formula!([f32], |[image], [means]| {
        fill(means, windows(size, counts).map(|window| window.sum(image) / window.area() as f32));
    });
    rows(card, ACL_FLOAT, Axes::last(self_.dims(), 2), [self_], [out], formula)
}

/// Plans `out` = the gradient of `aclnnAdaptiveAvgPool2d` by `self`, of which it uses only the shape.
pub fn aclnnAdaptiveAvgPool2dBackward(card: &Card, gradOutput: In, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_image(card, &self_)?;
    let (planes, size) = split(&self_);
    for tensor in [&*gradOutput, &*out] {
        validate::rank_within(tensor, self_.rank()..=self_.rank())?;
        validate::shape_is(tensor, &[planes, &split(tensor).1].concat())?;
    }
    validate::same_dtype(&gradOutput, &self_)?;
    validate::same_format(&gradOutput, &self_)?;
    validate::public_format(&[&gradOutput])?;
    if self_.is_empty() || gradOutput.is_empty() {
        return Ok(Plan::empty());
    }
    let counts = split(&gradOutput).1;
    validate::result_fits(self_.dims(), &out)?;
    // Only the route for one window converts its result.
    if counts != [1, 1] {
        validate::same_dtype(&out, &self_).map_err(validate::in_planning)?;
    }
    let formula = formula!([f32], |[gradients], [image]| {
        image.fill(0.0);
        for (gradient, window) in zip(gradients, windows(size, counts)) {
            let share = gradient / window.area() as f32;
            window.positions().for_each(|at| image[at] += share);
        }
    });
    rows(card, self_.dtype(), Axes::last(gradOutput.dims(), 2), [gradOutput], [out], formula)
}

/// Plans `out` = the means of `outputSize` windows of `self`, of shape `[N, C, D, H, W]` or `[C, D, H, W]`.
pub fn aclnnAdaptiveAvgPool3d(card: &Card, self_: In, outputSize: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P);
    check_volume(card, &self_, &out)?;
    validate::dtype_in(&self_, Dtypes::core_floats(card))?;
    if card.is(P950) {
        validate::format_in(&self_, &[ACL_FORMAT_NCDHW, ACL_FORMAT_NCHW, ACL_FORMAT_ND])?;
    }
    validate::shape_is(&out, &pooled_shape(&self_, &outputSize, 3)?)?;
    means_of_volume(card, self_, out, Direction::Forward)
}

/// Plans `out` = the gradient of `aclnnAdaptiveAvgPool3d` by `self`, of which it uses only the shape.
pub fn aclnnAdaptiveAvgPool3dBackward(card: &Card, gradOutput: In, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    [&*gradOutput, &*out].into_iter().try_for_each(|tensor| check_volume(card, &self_, tensor))?;
    validate::shape_is(&out, self_.dims())?;
    let (planes, counts) = (&self_.dims()[..self_.rank() - 3], &gradOutput.dims()[self_.rank() - 3..]);
    validate::shape_is(&gradOutput, &[planes, counts].concat())?;
    validate::last_axes_filled(&gradOutput, 3)?;
    let is_one_window = counts == [1; 3];
    let dtypes = Dtypes::core_floats(card);
    validate::dtype_in(&self_, dtypes.and_if(is_one_window || !card.is(NEWER), &[ACL_DOUBLE]))?;
    validate::require(is_one_window || !card.is(P910), || {
        format!("gradOutput has shape {:?}; on this product its last three lengths must be 1", gradOutput.dims())
    })?;
    means_of_volume(card, gradOutput, out, Direction::Backward)
}

fn check_volume(card: &Card, volume: &In, other: &Operand) -> Result<()> {
    validate::rank_within(volume, 4..=5)?;
    validate::rank_within(other, volume.rank()..=volume.rank())?;
    validate::last_axes_filled(volume, volume.rank() - usize::from(card.is(P950)))?;
    validate::same_dtype(other, volume)?;
    validate::same_format(other, volume)?;
    validate::public_format(&[volume])
}

/// The shape of `image` with `size`, which must have `count` positive values, as its last lengths.
pub(super) fn pooled_shape(image: &In, size: &Ints, count: usize) -> Result<Dims> {
    validate::count_in(size, &[count])?;
    validate::each_at_least(size, 1)?;
    Ok(image.dims()[..image.rank() - count].iter().copied().chain(size.iter().map(|&length| length as usize)).collect())
}

fn means_of_volume(card: &Card, source: In, out: Out, direction: Direction) -> Result<Plan> {
    if source.is_empty() {
        return Ok(Plan::empty());
    }
    let axes = source.rank() - 3..source.rank();
    let [from, to] = [source.dims(), out.dims()].map(|dims| Dims::from_slice(&dims[axes.clone()]));
    let (size, counts) = if direction == Direction::Forward { (from, to) } else { (to, from) };
    blend(
        card,
        source.dtype(),
        (source, out),
        axes,
        direction,
        Box::new(move |axis, number, visit| {
            let pixels = part(size[axis], counts[axis], number);
            let weight = (pixels.len() as f64).recip();
            pixels.for_each(|pixel| visit(pixel, weight));
        }),
    )
}

fn check_image(card: &Card, image: &In) -> Result<()> {
    validate::rank_within(image, 3..=4)?;
    validate::dtype_in(image, Dtypes::core_floats(card))
}

/// The lengths before the height and the width, and those two.
fn split(image: &Operand) -> (&[usize], [usize; 2]) {
    let (planes, size) = image.dims().split_last_chunk().expect("the rank has been checked");
    (planes, *size)
}

fn windows(size: [usize; 2], counts: [usize; 2]) -> impl Iterator<Item = Window> {
    let spans =
        move |axis: usize| (0..counts[axis]).map(move |number| Span::from(part(size[axis], counts[axis], number)));
    spans(0).flat_map(move |rows| spans(1).map(move |columns| Window { rows, columns, width: size[1] }))
}

/// Every pixel that one of `count` equal parts of an axis touches.
pub(super) fn part(length: usize, count: usize, number: usize) -> Range<usize> {
    let edge = |number: usize| number as u128 * length as u128;
    (edge(number) / count as u128) as usize..edge(number + 1).div_ceil(count as u128) as usize
}
