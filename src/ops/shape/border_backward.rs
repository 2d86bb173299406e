//! The gradients of the borders that are made of a tensor's own elements. They use only the shape of `self`.

use super::border::{Border, Borders, check_widths};
use crate::ops::prelude::*;
use crate::ops::resampling::separable::{Direction, blend};

/// Plans `gradInput` = the gradient of `aclnnReflectionPad1d` by `self`.
pub fn aclnnReflectionPad1dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    padding: Ints,
    gradInput: Out,
) -> Result<Plan> {
    backward(card, Border::Mirror, 1, gradOutput, &self_, &padding, gradInput)
}

/// Plans `gradInput` = the gradient of `aclnnReflectionPad2d` by `self`.
#[doc(alias = "aclnn_pad2d_backward.h")]
pub fn aclnnReflectionPad2dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    padding: Ints,
    gradInput: Out,
) -> Result<Plan> {
    backward(card, Border::Mirror, 2, gradOutput, &self_, &padding, gradInput)
}

/// Plans `gradInput` = the gradient of `aclnnReflectionPad3d` by `self`.
pub fn aclnnReflectionPad3dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    padding: Ints,
    gradInput: Out,
) -> Result<Plan> {
    backward(card, Border::Mirror, 3, gradOutput, &self_, &padding, gradInput)
}

/// Plans `gradInput` = the gradient of `aclnnReplicationPad1d` by `self`.
pub fn aclnnReplicationPad1dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    padding: Ints,
    gradInput: Out,
) -> Result<Plan> {
    backward(card, Border::Edge, 1, gradOutput, &self_, &padding, gradInput)
}

/// Plans `gradInput` = the gradient of `aclnnReplicationPad2d` by `self`.
#[doc(alias = "aclnn_pad2d_backward.h")]
pub fn aclnnReplicationPad2dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    padding: Ints,
    gradInput: Out,
) -> Result<Plan> {
    backward(card, Border::Edge, 2, gradOutput, &self_, &padding, gradInput)
}

/// Plans `gradInput` = the gradient of `aclnnReplicationPad3d` by `self`.
pub fn aclnnReplicationPad3dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    padding: Ints,
    gradInput: Out,
) -> Result<Plan> {
    backward(card, Border::Edge, 3, gradOutput, &self_, &padding, gradInput)
}

/// Plans `gradInput` = the gradient of `aclnnCircularPad2d` by `self`.
pub fn aclnnCircularPad2dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    padding: Ints,
    gradInput: Out,
) -> Result<Plan> {
    backward(card, Border::Circle, 2, gradOutput, &self_, &padding, gradInput)
}

/// Plans `gradInput` = the gradient of `aclnnCircularPad3d` by `self`. A null gives 561103.
pub fn aclnnCircularPad3dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    padding: Ints,
    gradInput: Out,
) -> Result<Plan> {
    backward(card, Border::Circle, 3, gradOutput, &self_, &padding, gradInput)
}

fn backward(
    card: &Card,
    border: Border,
    count: usize,
    gradient: In,
    source: &In,
    padding: &Ints,
    out: Out,
) -> Result<Plan> {
    let is_circle = border == Border::Circle;
    validate::listed_for(card, if is_circle { NEWER } else { NEWER | P310P | P910 });
    let dtypes = if is_circle { Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]) } else { Dtypes::INEXACT };
    validate::dtype_in(source, dtypes.and(&[ACL_BF16]))?;
    validate::unlisted_bfloat16(card, source);
    validate::same_dtype(&out, source)?;
    validate::same_format(&out, source)?;
    validate::public_format(&[source])?;
    validate::shape_is(&out, source.dims())?;
    let borders = Borders::of(card, border, count, source, padding, &gradient)?;
    if is_circle && count == 3 {
        check_widths(source, padding)?;
    }
    if !is_circle && count == 2 && source.dtype() == ACL_BF16 {
        let most = if padding[2..] == [0, 0] { i64::MAX } else { 7 };
        validate::each_value(
            padding,
            |width| (0..=most).contains(&width),
            || "from 0 to 7 for BF16, or at least 0 if only the last axis is padded".to_owned(),
        )?;
    }
    let first = borders.first;
    if gradient.is_empty() || source.is_empty() {
        // Without a batch, only some of them may be empty.
        if first == 1 && (border == Border::Edge || count == 3) {
            validate::last_axes_filled(&gradient, count + 1)?;
            validate::last_axes_filled(source, count + 1)?;
        }
        return validate::last_axes_filled(source, source.rank() - 1).map(|()| Plan::empty());
    }
    validate::shape_is(&gradient, &[&source.dims()[..first], &gradient.dims()[first..]].concat())
        .map_err(validate::in_planning)?;
    borders.check_circle()?;
    blend(
        card,
        source.dtype(),
        (gradient, out),
        first..first + count,
        Direction::Backward,
        Box::new(move |axis, place, visit| visit(borders.origin(axis, place), 1.0)),
    )
}
