//! Cuts ranges out of axes.

use crate::ops::prelude::*;

const DTYPES: Dtypes = Dtypes::INDEX.and(&[ACL_FLOAT, ACL_FLOAT16, ACL_INT8, ACL_UINT8, ACL_BOOL]);

/// Plans `out` = every `step`th slice of `self` along `dim`, from `start` up to `end`. Both may count from the end, and
/// are clamped to the axis.
pub fn aclnnSlice(card: &Card, self_: In, dim: Int, start: i64, end: i64, step: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&self_, DTYPES.and_bfloat16(card))?;
    validate::rank_within(&self_, 1..=8)?;
    let axis = validate::axis(dim, &self_)?;
    validate::at_least("step", step, 1)?;
    let part = cut(&self_, axis, [start, end, step]);
    validate::shape_is(&out, part.dims())?;
    if !out.is_empty() {
        validate::format_kept(&self_, &out)?;
    }
    copy(card, part, out)
}

/// Plans `aclnnSlice` along each of `axes`, with its value of `starts`, `ends` and `steps`.
pub fn aclnnSliceV2(
    card: &Card,
    self_: In,
    starts: Ints,
    ends: Ints,
    axes: Ints,
    steps: Ints,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&self_, DTYPES.and_bfloat16(card))?;
    validate::rank_within(&self_, usize::from(!axes.is_empty())..=8)?;
    let axes = validate::distinct_axes(&axes, &self_)?;
    [&starts, &ends].into_iter().try_for_each(|bounds| validate::count_in(bounds, &[axes.len()]))?;
    validate::count_in(&steps, &(0..=axes.len()).collect::<Dims>())?;
    validate::each_at_least(&steps, 1)?;
    let cut_along = |part: In, at: usize| cut(&part, axes[at], [starts[at], ends[at], *steps.get(at).unwrap_or(&1)]);
    // The card's check leaves out the axes that have no step.
    let part = (0..steps.len()).fold(self_.clone(), cut_along);
    validate::shape_is(&out, part.dims())?;
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    let part = (steps.len()..axes.len()).fold(part, cut_along);
    validate::result_fits(part.dims(), &out)?;
    validate::format_kept(&self_, &out)?;
    copy(card, part, out)
}

fn cut(tensor: &In, axis: usize, [start, end, step]: [i64; 3]) -> In {
    let length = tensor.dims()[axis] as i64;
    let place = |bound: i64| (if bound < 0 { bound + length } else { bound }).clamp(0, length) as usize;
    tensor.stepped(axis, place(start)..place(end), step as usize)
}
