//! Rows of a table.

use std::ffi::c_void;

use super::shared::{Lookup, Negative, OnBadIndex, sliced_shape};
use crate::base::{Dims, Generation, Operand, Plan, Result, Soc};
use crate::boundary::c_types::{aclOpExecutor, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};
use crate::kernels::gather::Selection;
use crate::validate::{self, Dtypes};

/// Plans `out` = the rows of `weight` that `indices` picks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnEmbeddingGetWorkspaceSize(
    weight: *const aclTensor,
    indices: *const aclTensor,
    out: *const aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnEmbeddingGetWorkspaceSize", reply, |call| {
        let [weight, indices, out] = call.tensors([("weight", weight), ("indices", indices), ("out", out)])?;
        plan(call.soc(), weight, indices, out)
    })
}

/// Queues the work that `aclnnEmbeddingGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnEmbedding(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnEmbedding", workspace, workspaceSize, executor, stream)
}

fn plan(soc: Soc, weight: Operand, indices: Operand, out: Operand) -> Result<Plan> {
    validate::product_supported(soc, &[Generation::Edge, Generation::Inference, Generation::Training])?;
    validate::dtype_in(&weight, Dtypes::NUMBERS.and_bfloat16(soc))?;
    validate::same_dtype(&out, &weight)?;
    validate::dtype_in(&indices, Dtypes::INDEX)?;
    for operand in [&weight, &indices, &out] {
        validate::rank_at_most(operand, 8)?;
    }
    let rank = indices.rank() + 1;
    validate::rank_within(&out, rank..=rank)?;
    let mut shape = Dims::from_slice(indices.dims());
    shape.push(out.dims()[rank - 1]);
    validate::shape_is(&out, &shape)?;
    if weight.is_empty() || indices.is_empty() {
        return Ok(Plan::empty());
    }
    validate::result_fits(&sliced_shape(&weight, 0, indices.dims()), &out)?;

    let selection = Selection::Axis { axis: 0, batch_dims: 0 };
    let mut lookup = Lookup::general(soc, weight.dtype(), selection, Negative::OutOfRange);
    if lookup.on_bad_index == OnBadIndex::Zeros && reads_unchecked(&weight, &indices, &out) {
        lookup.on_bad_index = OnBadIndex::Fault;
    }
    let warning = validate::undocumented(weight.rank() != 2, || format!("weight has {} dimensions", weight.rank()));
    Ok(lookup.plan(weight, indices, out)?.with_findings(warning))
}

/// Whether register-based cores may use their own embedding kernel, which does not test indices.
fn reads_unchecked(weight: &Operand, indices: &Operand, out: &Operand) -> bool {
    let &[_, width] = weight.dims() else {
        return false;
    };
    let has_many_wide_rows = width * weight.dtype().size() >= 2048 && indices.element_count() >= 32;
    let is_huge = weight.element_count().max(out.element_count()) > i32::MAX as usize;
    let reads_views =
        indices.rank() == 2 && out.is_contiguous() && !(weight.is_contiguous() && indices.is_contiguous());
    reads_views || !(has_many_wide_rows || is_huge)
}
