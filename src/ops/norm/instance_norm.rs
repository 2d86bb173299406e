//! Normalises each channel of each image on its own.

use super::channels::Channels;
use super::moments::centre;
use crate::ops::prelude::*;

/// Plans `y = (x - mean) / sqrt(variance + eps) * gamma + beta`, with a mean and a variance for each channel of each
/// image. `dataFormat` is "NCHW" or "NHWC".
pub fn aclnnInstanceNorm(
    card: &Card,
    x: In,
    gamma: In,
    beta: In,
    dataFormat: Text,
    eps: f64,
    y: Out,
    mean: Out,
    variance: Out,
) -> Result<Plan> {
    let (axis, pixels) = match dataFormat.get(..4) {
        Some("NCHW") => (1, [2, 3]),
        Some("NHWC") => (3, [1, 2]),
        _ => return Err(Error::invalid(format!("dataFormat is {:?}; it must be \"NCHW\" or \"NHWC\"", *dataFormat))),
    };
    validate::of_type(&x, &[ACL_FLOAT, ACL_FLOAT16])?;
    let others = [&*gamma, &*beta, &*y, &*mean, &*variance];
    others.into_iter().try_for_each(|tensor| validate::same_dtype(tensor, &x))?;
    validate::only_on(card, P310P)?;
    validate::rank_within(&x, 4..=4)?;
    let channels = Channels::along(&x, axis);
    validate::shape_is(&gamma, &[channels.count])?;
    validate::rank_within(&beta, 1..=1)?;
    if x.is_empty() || others.iter().any(|tensor| tensor.is_empty()) {
        return Ok(Plan::empty());
    }
    validate::shape_is(&beta, &[channels.count]).map_err(validate::in_planning)?;
    validate::result_fits(x.dims(), &y)?;
    let mut shape = Dims::from_slice(x.dims());
    pixels.into_iter().for_each(|axis| shape[axis] = 1);
    [&mean, &variance].into_iter().try_for_each(|out| validate::result_fits(&shape, out))?;
    let formula = formula!([f32], |[x, gamma, beta], [y, mean, variance]| {
        (mean[0], variance[0]) = centre(x, y);
        let (scale, beta) = (gamma[0] / (variance[0] + eps as f32).sqrt(), beta[0]);
        y.iter_mut().for_each(|y| *y = *y * scale + beta);
    });
    let axes = Axes::along(x.dims(), &pixels);
    let inputs = [x.into(), channels.aligned(Some(gamma), 1.0), channels.aligned(Some(beta), 0.0)];
    rows(card, ACL_FLOAT, axes, inputs, [y, mean, variance], formula)
}
