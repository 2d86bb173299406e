//! The mean of each window of a volume.

use super::windows::{Sliding, Windows};
use crate::ops::prelude::*;
use crate::ops::resampling::separable::{Direction, Stencil, blend};

/// Plans `out` = the mean of each window of `self`, of shape `[N, C, D, H, W]` or `[C, D, H, W]`. A `divisorOverride`
/// other than 0 replaces the number of elements.
#[doc(alias = "aclnn_avgpool3d.h")]
pub fn aclnnAvgPool3d(
    card: &Card,
    self_: In,
    kernelSize: Ints,
    stride: Ints,
    padding: Ints,
    ceilMode: bool,
    countIncludePad: bool,
    divisorOverride: i64,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P);
    validate::dtype_in(&self_, Dtypes::core_floats(card))?;
    validate::same_dtype(&out, &self_)?;
    validate::one_public_format(&[&self_, &out])?;
    validate::rank_within(&self_, 4..=5)?;
    let sliding = Sliding::<3>::checked([&kernelSize, &stride, &padding], None, ceilMode)?;
    let (kernel, size) = (sliding.kernel, &self_.dims()[self_.rank() - 3..]);
    validate::require(zip(kernel, size).all(|(kernel, &length)| kernel as usize <= length), || {
        format!("kernelSize gives {kernel:?}; it may be at most {size:?}, the lengths of self without padding")
    })?;
    let windows = sliding.over_any(&self_)?;
    validate::shape_is(&out, &windows.shape)?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let (axes, stencil) = (self_.rank() - 3..self_.rank(), means(windows, countIncludePad, divisorOverride));
    blend(card, ACL_FLOAT, (self_, out), axes, Direction::Forward, stencil)
}

/// The weights of the means. A `divisor` other than 0 replaces the number of elements.
pub(super) fn means<const N: usize>(windows: Windows<N>, counts_padding: bool, divisor: i64) -> Stencil {
    Box::new(move |axis, number, visit| {
        let span = windows.span(axis, number);
        let share = match divisor {
            0 if counts_padding => span.padded as f64,
            0 => span.pixels().len() as f64,
            _ if axis == 0 => divisor as f64,
            _ => 1.0,
        };
        span.pixels().for_each(|pixel| visit(pixel, share.recip()));
    })
}
