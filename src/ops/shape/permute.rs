//! Reorders axes.

use crate::ops::prelude::*;

/// Plans `out` = `self`, with axis `dims[i]` as its axis `i`.
pub fn aclnnPermute(card: &Card, self_: In, dims: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(
        &self_,
        Dtypes::NUMBERS.and(Dtypes::WIDE_UNSIGNED).and(Dtypes::NARROW_FLOATS).and_bfloat16(card),
    )?;
    validate::unlisted_dtype(card, &self_, if card.is(P950) { &[] } else { Dtypes::NARROW_FLOATS });
    validate::same_dtype(&out, &self_)?;
    validate::rank_within(&out, self_.rank()..=self_.rank())?;
    validate::count_in(&dims, &[self_.rank()])?;
    validate::rank_at_most(&self_, 8)?;
    let permuted = self_.permuted(&validate::distinct_axes(&dims, &self_)?);
    if self_.is_empty() {
        return if out.is_empty() { Ok(()) } else { validate::result_fits(permuted.dims(), &out) }
            .map(|()| Plan::empty());
    }
    validate::shape_is(&out, permuted.dims())?;
    validate::format_kept(&self_, &out)?;
    copy(card, permuted, out)
}
