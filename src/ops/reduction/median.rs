//! The element at a given rank of a stable sort, in which NaN is the largest value.

use super::order::{First, is_nan};
use super::reduced::{Reduced, none_empty};
use super::types::{POSITIONS, SORTABLE};
use crate::ops::prelude::*;

/// Plans `valuesOut` = the `k`th smallest elements of `self` along `dim`, and `indicesOut` = where each is.
pub fn aclnnKthvalue(
    card: &Card,
    self_: In,
    k: i64,
    dim: Int,
    keepdim: bool,
    valuesOut: Out,
    indicesOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let axis = validate::axis(dim, &self_)?;
    validate::within("k", k, 1..=self_.dims().get(axis).map_or(1, |&length| length as i64))?;
    validate::dtype_in(&self_, SORTABLE.and_bfloat16(card).and_if(card.is(P950), Dtypes::WIDE_UNSIGNED))?;
    validate::same_dtype(&valuesOut, &self_)?;
    validate::dtype_in(&indicesOut, POSITIONS)?;
    validate::rank_at_most(&self_, 8)?;
    Rank::Fixed(k as usize - 1).plan(card, self_, &[axis], keepdim, valuesOut, Some(indicesOut))
}

/// Plans `valuesOut` = the lower median of `self`, or NaN if it has one.
pub fn aclnnMedian(card: &Card, self_: In, valuesOut: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check(card, &self_, self_.rank().saturating_sub(1), &valuesOut)?;
    if self_.is_empty() || valuesOut.is_empty() {
        let value = match self_.dtype() {
            ACL_INT64 => i64::MIN as f64,
            ACL_INT32 => i32::MIN.into(),
            _ => f64::NAN,
        };
        return constants(card, [(valuesOut, value)]);
    }
    Rank::NanOrMiddle.plan(card, self_, &[], false, valuesOut, None)
}

/// Plans `out` = the lower median of the elements of `self` that are not NaN.
#[doc(alias = "aclnn_median.h")]
pub fn aclnnNanMedian(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check(card, &self_, self_.rank().saturating_sub(1), &out)?;
    if self_.is_empty() {
        return constants(card, [(out, f64::NAN)]);
    }
    Rank::MiddleOfNumbers.plan(card, self_, &[], false, out, None)
}

/// Plans `valuesOut` = the lower medians of `self` along `dim`, and `indicesOut` = where each is.
#[doc(alias = "aclnn_median.h")]
pub fn aclnnMedianDim(
    card: &Card,
    self_: In,
    dim: Int,
    keepDim: bool,
    valuesOut: Out,
    indicesOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let axis = check_along(card, &self_, dim, keepDim, [&valuesOut, &indicesOut])?;
    if valuesOut.is_empty() || indicesOut.is_empty() {
        return Ok(Plan::empty());
    }
    // Ascend950 runs the kernel of `aclnnKthvalue`, which does not look for a NaN.
    let middle = self_.dims().get(axis).map_or(0, |length| length.saturating_sub(1) / 2);
    let rank = if card.is(P950) { Rank::Fixed(middle) } else { Rank::NanOrMiddle };
    rank.plan(card, self_, &[axis], keepDim, valuesOut, Some(indicesOut))
}

/// As `aclnnMedianDim`, of the elements that are not NaN.
#[doc(alias = "aclnn_median.h")]
pub fn aclnnNanMedianDim(
    card: &Card,
    self_: In,
    dim: Int,
    keepDim: bool,
    valuesOut: Out,
    indicesOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let axis = check_along(card, &self_, dim, keepDim, [&valuesOut, &indicesOut])?;
    none_empty(&self_, &[axis])?;
    Rank::MiddleOfNumbers.plan(card, self_, &[axis], keepDim, valuesOut, Some(indicesOut))
}

fn check(card: &Card, source: &In, axis: usize, values: &Out) -> Result<()> {
    validate::dtype_in(source, SORTABLE.and_bfloat16(card))?;
    validate::same_dtype(values, source)?;
    validate::ranks_at_most(&[source, values], 8)?;
    validate::require(source.dtype() != ACL_BF16 || source.dims().get(axis) != Some(&1), || {
        format!("self has shape {:?}; for {ACL_BF16}, axis {axis} may not have length 1", source.dims())
    })
}

/// Gives the axis.
fn check_along(card: &Card, source: &In, dim: Int, keep: bool, [values, indices]: [&Out; 2]) -> Result<usize> {
    let axis = validate::axis(dim, source)?;
    check(card, source, axis, values)?;
    validate::dtype_in(indices, POSITIONS)?;
    let rank = source.rank().saturating_sub(usize::from(!keep));
    [values, indices].into_iter().try_for_each(|out| validate::rank_within(out, rank..=rank)).map(|()| axis)
}

#[derive(Clone, Copy)]
enum Rank {
    Fixed(usize),
    /// That of the first NaN, if there is one.
    NanOrMiddle,
    MiddleOfNumbers,
}

impl Rank {
    fn plan(
        self,
        card: &Card,
        source: In,
        axes: &[usize],
        keep: bool,
        values: Out,
        indices: Option<Out>,
    ) -> Result<Plan> {
        if source.is_empty() {
            return Ok(Plan::empty());
        }
        let Reduced { axes, shape } = Reduced::new(&source, axes, keep);
        std::iter::once(&values).chain(&indices).try_for_each(|out| validate::shape_fits(out, &shape))?;
        let formula = formula!([f32, i64, u64], |[x], [value], [index, positions]| {
            let numbers = x.iter().filter(|value| !is_nan(*value)).count();
            let rank = match self {
                Rank::Fixed(rank) => rank,
                Rank::NanOrMiddle if numbers < x.len() => numbers,
                _ => numbers.saturating_sub(1) / 2,
            };
            First::Smallest.rank(x, rank + 1, positions);
            (value[0], index[0]) = (x[positions[rank] as usize], positions[rank]);
        });
        rows(card, source.dtype(), axes, [source], [Some(values), indices, None], formula)
    }
}
