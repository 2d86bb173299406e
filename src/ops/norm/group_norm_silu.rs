//! A group norm followed by SiLU.

use super::group_norm::normalise;
use crate::ops::prelude::*;

/// Plans `out = silu((self - meanOut) * rstdOut * gamma + beta)`, with statistics for each of the `group` groups of
/// channels in each sample.
pub fn aclnnGroupNormSilu(
    card: &Card,
    self_: In,
    gamma: Option<In>,
    beta: Option<In>,
    group: i64,
    eps: f64,
    out: Out,
    meanOut: Out,
    rstdOut: Out,
) -> Result<Plan> {
    aclnnGroupNormSiluV2(card, self_, gamma, beta, group, eps, true, out, meanOut, rstdOut)
}

/// Plans `aclnnGroupNormSilu`, or without `activateSilu` only its norm.
#[doc(alias = "aclnn_group_norm_silu.h")]
pub fn aclnnGroupNormSiluV2(
    card: &Card,
    self_: In,
    gamma: Option<In>,
    beta: Option<In>,
    group: i64,
    eps: f64,
    activateSilu: bool,
    out: Out,
    meanOut: Out,
    rstdOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P);
    validate::dtype_in(&self_, Dtypes::core_floats(card))?;
    let affine = gamma.as_ref().or(beta.as_ref());
    if let Some(affine) = affine {
        validate::of_type(affine, &[self_.dtype(), ACL_FLOAT])?;
        validate::if_given(&[&beta], |beta| validate::same_dtype(beta, affine))?;
    }
    validate::same_dtype(&out, &self_)?;
    // On register-based cores the statistics follow gamma and beta, and only the kernel insists on the input's type.
    let model = affine.filter(|_| card.is(P950)).unwrap_or(&self_);
    let typed = validate::typed_like(model, &[&meanOut, &rstdOut]);
    let is_late = card.is(P950) && model.dtype() == self_.dtype();
    let late = if is_late { typed.map_err(validate::in_planning) } else { Ok(typed?) };
    validate::rank_within(&self_, 2..=8)?;
    validate::shape_is(&out, self_.dims())?;
    validate::at_least("group", group, 1)?;
    let (samples, channels) = (self_.dims()[0], self_.dims()[1]);
    validate::all_shaped(&[samples, group as usize], &[&meanOut, &rstdOut])?;
    validate::if_given(&[&gamma, &beta], |tensor| validate::shape_is(tensor, &[channels]))?;
    if !card.is(P950) {
        validate::at_least("the number of samples in self", samples, 1)?;
        validate::at_least("the number of channels in self", channels, 1)?;
    }
    validate::require(eps > 0.0, || format!("eps is {eps}; it must be positive"))?;
    validate::multiple_of("the number of channels in self", channels, group as usize)?;
    if samples > 0 {
        late?;
    }
    normalise(card, self_, [gamma, beta], eps, activateSilu, [out, meanOut, rstdOut])
}
