//! Normalises groups of channels.

use super::moments::centre;
use crate::base::Format::{ACL_FORMAT_HWCN, ACL_FORMAT_NDHWC, ACL_FORMAT_NHWC};
use crate::ops::activation::sigmoid::silu;
use crate::ops::prelude::*;

/// Plans `out = (self - meanOut) * rstdOut * gamma + beta`, with a mean and a variance for each of the `group` groups
/// of channels in each of the `N` samples. `gamma` and `beta` have a value for each of the `C` channels.
pub fn aclnnGroupNorm(
    card: &Card,
    self_: In,
    gamma: Option<In>,
    beta: Option<In>,
    N: Int,
    C: Int,
    HxW: Int,
    group: i64,
    eps: f64,
    out: Out,
    meanOut: Out,
    rstdOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, Dtypes::core_floats(card))?;
    validate::typed_like(&self_, &[&out, &meanOut, &rstdOut])?;
    check_group(group, *C)?;
    if eps.is_nan() || eps <= 0.0 {
        return Err(Error::invalid(format!("eps is {eps}; it must be positive")));
    }
    validate::rank_within(&self_, 2..=8)?;
    validate::shape_is(&out, self_.dims())?;
    let (dims, groups) = (self_.dims(), group as usize);
    let (samples, channels, area) = (dims[0], dims[1], dims[2..].iter().product());
    for (Int { name, value }, length) in [(N, samples), (C, channels), (HxW, area)] {
        if value != length as i64 {
            return Err(Error::invalid(format!("{name} is {value}; it must be {length} for self of shape {dims:?}")));
        }
    }
    validate::all_shaped(&[samples, groups], &[&meanOut, &rstdOut])?;
    for tensor in gamma.iter().chain(&beta) {
        validate::same_dtype(tensor, &self_)?;
        validate::shape_is(tensor, &[channels])?;
    }
    validate::one_public_format(&[&self_, &out])?;
    if let format @ (ACL_FORMAT_NHWC | ACL_FORMAT_HWCN | ACL_FORMAT_NDHWC) = self_.format() {
        return Err(Error::invalid(format!("self has the format {format}; its channels must be on axis 1")));
    }
    normalise(card, self_, [gamma, beta], eps, false, [out, meanOut, rstdOut])
}

/// For checked arguments. The statistics are `[sample, group]`.
pub(super) fn normalise(
    card: &Card,
    self_: In,
    [gamma, beta]: [Option<In>; 2],
    eps: f64,
    has_silu: bool,
    [out, meanOut, rstdOut]: [Out; 3],
) -> Result<Plan> {
    if self_.is_empty() {
        return constants(card, [(meanOut, 0.0), (rstdOut, f64::NAN)]);
    }
    let (dims, groups) = (self_.dims(), meanOut.dims()[1]);
    let (channels, area) = (dims[1], dims[2..].iter().product());
    let split = [groups, channels / groups];
    let per_channel = |tensor: In| (2..dims.len()).fold(tensor.unflattened(0, &split), |it, _| it.unsqueezed(2));
    let formula = formula!([f32], |[x, gamma, beta], [y, mean, rstd]| {
        let (average, variance) = centre(x, y);
        (mean[0], rstd[0]) = (average, (variance + eps as f32).sqrt().recip());
        for (channel, (gamma, beta)) in zip(y.chunks_mut(area), zip(gamma, beta)) {
            let scale = rstd[0] * gamma;
            channel.iter_mut().for_each(|y| *y = *y * scale + beta);
        }
        if has_silu {
            y.iter_mut().for_each(|y| *y = silu(*y));
        }
    });
    let grouped = self_.unflattened(1, &split);
    let axes = Axes::last(grouped.dims(), dims.len() - 1);
    let inputs = [grouped.into(), or_constant(gamma.map(per_channel), 1.0), or_constant(beta.map(per_channel), 0.0)];
    rows(card, ACL_FLOAT, axes, inputs, [out.unflattened(1, &split), meanOut, rstdOut], formula)
}

pub(super) fn check_group(group: i64, channels: i64) -> Result<()> {
    validate::require(group > 0 && channels % group == 0, || {
        format!("group is {group}; it must be positive and divide C, which is {channels}")
    })
}
