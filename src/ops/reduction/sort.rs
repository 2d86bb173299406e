//! Sorting along an axis. It is always stable, and NaN is the largest value.

use super::order::First;
use super::types::{POSITIONS, SORTABLE};
use crate::base::status::ACLNN_ERR_PARAM_NULLPTR;
use crate::ops::prelude::*;

/// Plans `out` = the positions that sort `self` along `dim`.
pub fn aclnnArgsort(card: &Card, self_: In, dim: Int, descending: bool, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let axis = validate::axis(dim, &self_)?;
    let (length, dims) = (self_.dims().get(axis).copied(), self_.dims());
    let least = if self_.dtype() == ACL_BF16 && !card.is(P950) && length == Some(1) { 2 } else { 0 };
    if length.is_some_and(|length| !(least..=i32::MAX as usize).contains(&length)) {
        let message =
            format!("self has shape {dims:?}; for its type, axis {axis} must have {least} to 2^31 - 1 elements");
        return Err(Error::invalid(message));
    }
    validate::dtype_in(&self_, SORTABLE.and_bfloat16(card).and_if(card.is(P950), Dtypes::WIDE_UNSIGNED))?;
    validate::dtype_in(&out, POSITIONS)?;
    validate::public_format(&[&self_, &out])?;
    validate::rank_at_most(&self_, 8)?;
    validate::shape_is(&out, dims)?;
    if !self_.is_empty() {
        validate::format_kept(&self_, &out)?;
    }
    plan(card, self_.dtype(), self_, axis, First::largest_if(descending), [None, Some(out)])
}

/// Plans `valuesOut` = `self`, sorted along `dim`, and `indicesOut` = where each value was.
pub fn aclnnSort(
    card: &Card,
    self_: In,
    stable: bool,
    dim: Int,
    descending: bool,
    valuesOut: Out,
    indicesOut: Out,
) -> Result<Plan> {
    // A stable order is also one of those that the card may give without `stable`.
    let _ = stable;
    validate::listed_for(card, NEWER | P310P | P910);
    let dtypes = SORTABLE.and(&[ACL_BF16, ACL_BOOL]).and_if(card.is(P950), Dtypes::WIDE_UNSIGNED);
    validate::dtype_in(&self_, dtypes)?;
    validate::dtype_in(&valuesOut, dtypes.and_if(!card.is(P950), &[ACL_DOUBLE]))?;
    validate::dtype_in(&indicesOut, POSITIONS)?;
    let axis = validate::axis(dim, &self_)?;
    validate::all_shaped(self_.dims(), &[&valuesOut, &indicesOut])?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let length = self_.dims().get(axis).copied();
    // An axis of one element is copied without conversion.
    if length == Some(1) {
        validate::same_dtype(&valuesOut, &self_).map_err(|error| error.with_status(ACLNN_ERR_PARAM_NULLPTR))?;
    }
    let dtype = sorted_type(card, self_.dtype(), length > Some(1));
    plan(card, dtype, self_, axis, First::largest_if(descending), [Some(valuesOut), Some(indicesOut)])
}

/// Plans `valuesOut` = the `k` largest or smallest elements of `self` along `dim`, and `indicesOut` = where each was.
pub fn aclnnTopk(
    card: &Card,
    self_: In,
    k: i64,
    dim: Int,
    largest: bool,
    sorted: bool,
    valuesOut: Out,
    indicesOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let axis = validate::axis(dim, &self_)?;
    let length = self_.dims().get(axis).copied().unwrap_or(1);
    let count = usize::try_from(k).ok().filter(|&count| count <= length).ok_or_else(|| {
        Error::invalid(format!("k is {k}; it must be in [0, {length}], the length of self on axis {axis}"))
    })?;
    let dtypes = SORTABLE.and(&[ACL_DOUBLE]).and_bfloat16(card).and_if(card.is(P950), Dtypes::WIDE_UNSIGNED);
    validate::dtype_in(&self_, dtypes)?;
    validate::same_dtype(&valuesOut, &self_)?;
    validate::dtype_in(&indicesOut, POSITIONS)?;
    validate::rank_at_most(&self_, 8)?;
    if self_.is_empty() || valuesOut.is_empty() || indicesOut.is_empty() {
        return Ok(Plan::empty());
    }
    let mut shape = Dims::from_slice(if self_.rank() == 0 { &[1] } else { self_.dims() });
    shape[axis] = count;
    validate::shape_fits(&valuesOut, &shape)?;
    validate::shape_fits(&indicesOut, &shape)?;
    let (first, keeps_order) = (First::largest_if(largest), card.is(P950) && !sorted && count == length);
    let formula = formula!(reals, |[x], [values], [indices, positions]| {
        if keeps_order {
            fill(positions, 0..)
        } else {
            first.rank(x, count, positions)
        }
        indices.copy_from_slice(&positions[..count]);
        fill(values, indices.iter().map(|&at| x[at as usize]));
    });
    let dtype = sorted_type(card, self_.dtype(), self_.element_count() <= 32768 || count >= 8);
    rows(card, dtype, Axes::along(self_.dims(), &[axis]), [self_], [Some(valuesOut), Some(indicesOut), None], formula)
}

/// The AI Cores of Ascend910 sort only FLOAT16.
fn sorted_type(card: &Card, dtype: DataType, on_ai_core: bool) -> DataType {
    if card.is(P910) && dtype == ACL_FLOAT && on_ai_core { ACL_FLOAT16 } else { dtype }
}

fn plan(
    card: &Card,
    dtype: DataType,
    source: In,
    axis: usize,
    first: First,
    outputs: [Option<Out>; 2],
) -> Result<Plan> {
    let formula = formula!([f32, i64, u64], |[x], [values], [indices]| {
        first.rank(x, x.len(), indices);
        fill(values, indices.iter().map(|&at| x[at as usize]));
    });
    rows(card, dtype, Axes::along(source.dims(), &[axis]), [source], outputs, formula)
}
