//! One window over all that follows the channels.

use super::positions::VOLUME_FORMATS;
use super::windows::largest_at;
use crate::ops::prelude::*;

/// Plans `out` = the mean of each channel of each sample of `self`.
pub fn aclnnGlobalAveragePool(card: &Card, self_: In, out: Out) -> Result<Plan> {
    let axes = check(card, &self_, &out, Dtypes::FLOATS.and_bfloat16(card))?;
    if self_.is_empty() {
        return constants(card, [(out, f64::NAN)]);
    }
    let formula = formula!(floats, |[image], [mean]| mean[0] = sum(image) / image.len() as T);
    rows(card, self_.dtype(), axes, [self_], [out], formula)
}

/// Plans `out` = the largest element of each channel of each sample of `self`.
pub fn aclnnGlobalMaxPool(card: &Card, self_: In, out: Out) -> Result<Plan> {
    let axes = check(card, &self_, &out, Dtypes::FLOATS)?;
    if !out.is_empty() {
        validate::last_axes_filled(&self_, self_.rank() - 2)?;
    }
    let formula =
        formula!(floats, |[image], [maximum]| fill(maximum, largest_at(0..image.len(), image).map(|at| image[at])));
    rows(card, self_.dtype(), axes, [self_], [out], formula)
}

fn check(card: &Card, image: &In, out: &Out, dtypes: Dtypes) -> Result<Axes> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(image, dtypes)?;
    validate::same_dtype(out, image)?;
    validate::same_format(out, image)?;
    validate::format_in(image, &VOLUME_FORMATS)?;
    validate::rank_within(image, 4..=8)?;
    let mut shape = Dims::from_slice(image.dims());
    shape[2..].fill(1);
    validate::shape_is(out, &shape).map(|()| Axes::last(image.dims(), image.rank() - 2))
}
