//! Slices along an axis.

use std::ffi::c_void;

use super::shared::{Lookup, Negative, sliced_shape, unlisted_dtype};
use crate::base::DataType::ACL_UINT16;
use crate::base::{Generation, Operand, Plan, Result, Soc};
use crate::boundary::c_types::{aclOpExecutor, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};
use crate::kernels::gather::Selection;
use crate::validate::{self, Dtypes};

/// Plans `out` = the slices of `self` along `dim` that `index` picks. The axes of `index` replace that axis.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnGatherV2GetWorkspaceSize(
    self_: *const aclTensor,
    dim: i64,
    index: *const aclTensor,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnGatherV2GetWorkspaceSize", reply, |call| {
        let [input, index, out] = call.tensors([("self", self_), ("index", index), ("out", out.cast_const())])?;
        plan(call.soc(), input, dim, index, out)
    })
}

/// Queues the work that `aclnnGatherV2GetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnGatherV2(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnGatherV2", workspace, workspaceSize, executor, stream)
}

fn plan(soc: Soc, input: Operand, dim: i64, index: Operand, out: Operand) -> Result<Plan> {
    validate::product_supported(soc, &[Generation::Inference, Generation::Training])?;
    validate::same_dtype(&out, &input)?;
    validate::dtype_in(&input, Dtypes::NUMBERS.and_bfloat16(soc).and_if(soc.has_register_cores(), &[ACL_UINT16]))?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    validate::rank_at_most(&input, 8)?;
    validate::rank_at_most(&index, 8)?;
    let axis = validate::axis(dim, &input)?;
    let picks = if index.rank() == 0 { &[1] } else { index.dims() };
    validate::shape_is(&out, &sliced_shape(&input, axis, picks))?;

    let warning = unlisted_dtype(&input, &[ACL_UINT16]);
    let selection = Selection::Axis { axis, batch_dims: 0 };
    // The table in the manual rules out negative indices, but its example uses them.
    let lookup = Lookup::general(soc, input.dtype(), selection, Negative::FromEnd);
    Ok(lookup.plan(input, index, out)?.with_findings(warning))
}
