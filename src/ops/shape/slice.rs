//! Cuts a range out of an axis.

use crate::ops::prelude::*;

/// Plans `out` = every `step`th slice of `self` along `dim`, from `start` up to `end`. Both may count from the end, and
/// are clamped to the axis.
pub fn aclnnSlice(card: &Card, self_: In, dim: Int, start: i64, end: i64, step: i64, out: Out) -> Result<Plan> {
    const DTYPES: Dtypes = Dtypes::INDEX.and(&[ACL_FLOAT, ACL_FLOAT16, ACL_INT8, ACL_UINT8, ACL_BOOL]);
    validate::listed_for(card, NEWER | P910);
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&self_, DTYPES.and_bfloat16(card))?;
    validate::rank_within(&self_, 1..=8)?;
    let axis = validate::axis(dim, &self_)?;
    validate::at_least("step", step, 1)?;
    let length = self_.dims()[axis] as i64;
    let place = |bound: i64| (if bound < 0 { bound + length } else { bound }).clamp(0, length) as usize;
    let part = self_.stepped(axis, place(start)..place(end), step as usize);
    validate::shape_is(&out, part.dims())?;
    if !out.is_empty() {
        validate::format_kept(&self_, &out)?;
    }
    copy(card, part, out)
}
