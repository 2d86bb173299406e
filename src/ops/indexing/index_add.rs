//! Adds to slices along an axis.

use super::update::{Indexing, Route, Update};
use crate::kernels::scatter::Reduction;
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans `out` = `self`, with `alpha` times slice `j` of `source` added to slice `index[j]` along `dim`.
pub fn aclnnIndexAdd(card: &Card, self_: In, dim: Int, index: In, source: In, alpha: Scalar, out: Out) -> Result<Plan> {
    validate::dtype_in(&self_, Dtypes::BASIC.and_bfloat16(card))?;
    let axis = check(card, [&self_, &index, &source], dim, &out)?;
    if self_.is_empty() || source.is_empty() {
        return Ok(Plan::empty());
    }

    let (dtype, register_cores) = (self_.dtype(), card.has_register_cores());
    let keeps_float_alpha = !register_cores && (dtype == ACL_BF16 || dtype == ACL_FLOAT16 && *dim == 0);
    let alpha = if keeps_float_alpha { alpha } else { Scalar { value: scalar_as(alpha, dtype)?, ..alpha } };
    let reduction = Reduction::AddScaled(scalar_as(alpha, working_type(dtype))?);
    let on_ai_core = match dtype {
        ACL_INT8 | ACL_UINT8 | ACL_INT64 | ACL_BOOL => register_cores,
        _ => dtype != ACL_DOUBLE,
    };
    let is_converted = dtype == ACL_BF16 && !register_cores && (*dim != 0 || self_.rank() == 0);
    let route = if is_converted { Route::Temporary } else { Route::Input };
    let update =
        Update { axis, indexing: Indexing::Slices, reduction, on_bad_index: OnBadIndex::fault(on_ai_core), route };
    update.plan(card, self_, index, Some(source), out)
}

/// As `aclnnIndexAdd`. With `mode` 0 it takes only the rows of a matrix, and ignores `alpha`.
pub fn aclnnIndexAddV2(
    card: &Card,
    self_: In,
    dim: Int,
    index: In,
    source: In,
    alpha: Scalar,
    mode: i64,
    out: Out,
) -> Result<Plan> {
    let dtype = self_.dtype();
    validate::dtype_in(&self_, Dtypes::BASIC.and(&[ACL_BF16]))?;
    validate::can_hold(self_.name, dtype, alpha.name, alpha.dtype)?;
    let axis = check(card, [&self_, &index, &source], dim, &out)?;
    if self_.is_empty() || source.is_empty() {
        return Ok(Plan::empty());
    }
    let (reduction, is_converted) = if mode == 0 {
        check_fast_mode(card, &self_, dim, axis).map_err(validate::in_planning)?;
        (Reduction::Add, !matches!(dtype, ACL_FLOAT | ACL_INT32))
    } else {
        let reduction = Reduction::AddScaled(scalar_as(alpha, working_type(dtype))?);
        (reduction, matches!(dtype, ACL_FLOAT | ACL_FLOAT16 | ACL_BF16))
    };
    let (route, on_bad_index) =
        (if is_converted { Route::Temporary } else { Route::Input }, OnBadIndex::fault(mode == 0));
    Update { axis, indexing: Indexing::Slices, reduction, on_bad_index, route }.plan(
        card,
        self_,
        index,
        Some(source),
        out,
    )
}

fn check_fast_mode(card: &Card, input: &In, dim: Int, axis: usize) -> Result<()> {
    if card.is(NEWER) {
        validate::dtype_in(input, Dtypes::core_floats(card).and(&[ACL_INT32, ACL_INT16]))?;
    }
    validate::rank_within(input, 2..=2)?;
    validate::require(axis == 0, || format!("dim is {}; with mode 0 it must be 0 or -2", *dim))
}

/// Gives the axis.
fn check(card: &Card, [input, index, source]: [&In; 3], dim: Int, out: &Out) -> Result<usize> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(index, Dtypes::INDEX)?;
    validate::same_dtype(source, input)?;
    validate::same_dtype(out, input)?;
    validate::rank_at_most(input, 8)?;
    let axis = validate::axis(dim, input)?;
    if input.rank() == 0 && *dim != 0 {
        return Err(Error::invalid(format!("dim is {}; it must be 0 for self of shape []", *dim)));
    }
    validate::same_off_axis(source, input, axis)?;
    validate::rank_at_most(index, 1)?;
    validate::one_index_per_slice(index, source, axis)?;
    validate::shape_is(out, input.dims()).map(|()| axis)
}
