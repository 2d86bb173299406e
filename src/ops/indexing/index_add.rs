//! Adds to slices along an axis.

use super::bad_index::OnBadIndex;
use super::update::{Indexing, Route, Update};
use crate::kernels::scatter::Reduction;
use crate::ops::prelude::*;

/// Plans `out` = `self`, with `alpha` times slice `j` of `source` added to slice `index[j]` along `dim`.
pub fn aclnnIndexAdd(card: &Card, self_: In, dim: Int, index: In, source: In, alpha: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(&self_, Dtypes::BASIC.and_bfloat16(card))?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    validate::same_dtype(&source, &self_)?;
    validate::same_dtype(&out, &self_)?;
    validate::rank_at_most(&self_, 8)?;
    let axis = validate::axis(dim, &self_)?;
    if self_.rank() == 0 && *dim != 0 {
        return Err(Error::invalid(format!("dim is {}; it must be 0 for self of shape []", *dim)));
    }
    validate::same_off_axis(&source, &self_, axis)?;
    validate::rank_at_most(&index, 1)?;
    validate::one_index_per_slice(&index, &source, axis)?;
    validate::shape_is(&out, self_.dims())?;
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
