//! Adds to slices along an axis.

use std::ffi::c_void;

use super::shared::{Indexing, OnBadIndex, Update, scalar_as};
use crate::base::DataType::*;
use crate::base::{Error, Operand, Plan, Result, Scalar, Soc};
use crate::boundary::c_types::{aclOpExecutor, aclScalar, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};
use crate::kernels::number::working_type;
use crate::kernels::scatter::Reduction;
use crate::validate::{self, Dtypes};

/// Plans `out` = `self`, with `alpha` times slice `j` of `source` added to slice `index[j]` along `dim`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnIndexAddGetWorkspaceSize(
    self_: *const aclTensor,
    dim: i64,
    index: *const aclTensor,
    source: *const aclTensor,
    alpha: *const aclScalar,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnIndexAddGetWorkspaceSize", reply, |call| {
        let alpha = call.scalar("alpha", alpha)?;
        let [input, index, source, out] =
            call.tensors([("self", self_), ("index", index), ("source", source), ("out", out.cast_const())])?;
        plan(call.soc(), input, dim, index, source, alpha, out)
    })
}

/// Queues the work that `aclnnIndexAddGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnIndexAdd(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnIndexAdd", workspace, workspaceSize, executor, stream)
}

fn plan(
    soc: Soc,
    input: Operand,
    dim: i64,
    index: Operand,
    source: Operand,
    alpha: Scalar,
    out: Operand,
) -> Result<Plan> {
    validate::product_supported(soc, &[])?;
    validate::dtype_in(&input, Dtypes::BASIC.and_bfloat16(soc))?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    validate::same_dtype(&source, &input)?;
    validate::same_dtype(&out, &input)?;
    validate::rank_at_most(&input, 8)?;
    let axis = validate::axis(dim, &input)?;
    if input.rank() == 0 && dim != 0 {
        return Err(Error::invalid(format!("dim is {dim}; it must be 0 for self of shape []")));
    }
    validate::same_off_axis(&source, &input, axis)?;
    validate::rank_at_most(&index, 1)?;
    validate::one_index_per_slice(&index, &source, axis)?;
    validate::shape_is(&out, input.dims())?;
    if input.is_empty() || source.is_empty() {
        return Ok(Plan::empty());
    }

    let (dtype, register_cores) = (input.dtype(), soc.has_register_cores());
    let keeps_float_alpha = !register_cores && (dtype == ACL_BF16 || dtype == ACL_FLOAT16 && dim == 0);
    let alpha = if keeps_float_alpha { alpha } else { scalar_as("alpha", alpha, dtype)? };
    let reduction = Reduction::AddScaled(scalar_as("alpha", alpha, working_type(dtype))?);
    let on_ai_core = match dtype {
        ACL_INT8 | ACL_UINT8 | ACL_INT64 | ACL_BOOL => register_cores,
        _ => dtype != ACL_DOUBLE,
    };
    let update = Update { axis, indexing: Indexing::Slices, reduction, on_bad_index: OnBadIndex::fault(on_ai_core) };
    update.plan(input, index, Some(source), out)
}
