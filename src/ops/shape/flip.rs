//! Puts the slices of axes in another order.

use crate::ops::prelude::*;
use crate::ops::resampling::separable::remap;

/// Plans `out` = `self`, reversed along each of `dims`.
pub fn aclnnFlip(card: &Card, self_: In, dims: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&self_, Dtypes::NUMBERS.and_bfloat16(card).and_if(card.is(P950), Dtypes::WIDE_UNSIGNED))?;
    validate::shape_is(&out, self_.dims())?;
    validate::rank_at_most(&self_, 8)?;
    let mut axes = validate::distinct_axes(&dims, &self_)?;
    axes.retain(|axis| self_.dims().get(*axis).is_some_and(|&length| length > 1));
    rearrange(card, (self_, out), move |(source, mut out)| match axes[..] {
        [] => out.copy_from(&source),
        [axis] => out.pick_slices(&source, axis, (0..source.dims()[axis]).rev()),
        _ => remap(&source, source.dims(), &mut out, &|axis, place| {
            if axes.contains(&axis) { source.dims()[axis] - 1 - place } else { place }
        }),
    })
}

/// Plans `out` = `self` with its channels, which form `groups` groups, taken from each group in turn.
pub fn aclnnChannelShuffle(card: &Card, self_: In, groups: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&self_, Dtypes::NUMBERS.and(&[ACL_BF16]))?;
    validate::unlisted_bfloat16(card, &self_);
    validate::at_least("groups", groups, 1)?;
    validate::shape_is(&out, self_.dims())?;
    validate::rank_within(&self_, 3..=7)?;
    let (groups, channels) = (groups as usize, self_.dims()[1]);
    validate::require(channels.is_multiple_of(groups), || {
        format!("groups is {groups}; it must divide the {channels} channels of self")
    })?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let mut order: Dims = (0..=self_.rank()).collect();
    order.swap(1, 2);
    let out = out.unflattened(1, &[channels / groups, groups]);
    rearrange(card, (self_, out), move |(source, mut out)| {
        out.copy_from(&source.unflattened(1, &[groups, channels / groups]).permuted(&order))
    })
}
