//! Overwrites slices along an axis.

use super::update::{Indexing, Route, Update};
use crate::kernels::scatter::Reduction;
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans `outRef` = `selfRef`, with slice `index[j]` along `dim` replaced by slice `j` of `source`.
pub fn aclnnIndexCopy(card: &Card, selfRef: Mut<In>, dim: Int, index: In, source: In, outRef: Out) -> Result<Plan> {
    index_copy(card, selfRef, dim, index, source, outRef, Route::Copy)
}

/// Plans replacing slice `index[j]` of `selfRef` along `dim` by slice `j` of `source`.
pub fn aclnnInplaceIndexCopy(card: &Card, selfRef: InOut, dim: Int, index: In, source: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    index_copy(card, input, dim, index, source, out, Route::Input)
}

fn index_copy(card: &Card, input: In, dim: Int, index: In, source: In, out: Out, route: Route) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    let register_cores = card.has_register_cores();
    validate::dtype_in(&input, Dtypes::NUMBERS.and_bfloat16(card).and_if(register_cores, &[ACL_UINT32, ACL_UINT64]))?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    validate::same_dtype(&source, &input)?;
    validate::same_dtype(&out, &input)?;
    validate::rank_at_most(&input, 8)?;
    validate::rank_at_most(&index, 1)?;
    validate::shape_is(&out, input.dims())?;
    let axis = validate::axis(dim, &input)?;
    validate::same_off_axis(&source, &input, axis)?;
    validate::one_index_per_slice(&index, &source, axis)?;
    validate::same_format(&out, &input)?;
    if input.is_empty() || index.is_empty() {
        return Ok(Plan::empty());
    }

    let on_ai_core = match input.dtype() {
        ACL_FLOAT | ACL_FLOAT16 | ACL_BF16 | ACL_INT32 | ACL_INT64 => true,
        ACL_INT8 | ACL_UINT8 | ACL_UINT32 | ACL_UINT64 => register_cores,
        dtype => register_cores && axis > 0 && dtype != ACL_COMPLEX128,
    };
    let skips = register_cores && on_ai_core && axis == 0;
    let on_bad_index = if skips { OnBadIndex::Skip } else { OnBadIndex::fault(on_ai_core) };
    let is_transposed = *dim != 0 && !(register_cores && input.dtype() != ACL_COMPLEX128);
    let route = if is_transposed || !input.is_contiguous() { Route::Temporary } else { route };
    let update = Update { axis, indexing: Indexing::Slices, reduction: Reduction::Assign, on_bad_index, route };
    update.plan(card, input, index, Some(source), out)
}
