//! Overwrites slices along an axis.

use std::ffi::c_void;

use super::shared::{Indexing, OnBadIndex, Update};
use crate::base::DataType::*;
use crate::base::{Error, Operand, Plan, Result, Soc};
use crate::boundary::c_types::{aclOpExecutor, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};
use crate::kernels::scatter::Reduction;
use crate::validate::{self, Dtypes};

/// Plans `outRef` = `selfRef`, with slice `index[j]` along `dim` replaced by slice `j` of `source`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnIndexCopyGetWorkspaceSize(
    selfRef: *mut aclTensor,
    dim: i64,
    index: *const aclTensor,
    source: *const aclTensor,
    outRef: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnIndexCopyGetWorkspaceSize", reply, |call| {
        let [target, index, source, out] = call.tensors([
            ("selfRef", selfRef.cast_const()),
            ("index", index),
            ("source", source),
            ("outRef", outRef.cast_const()),
        ])?;
        plan(call.soc(), target, dim, index, source, out)
    })
}

/// Queues the work that `aclnnIndexCopyGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnIndexCopy(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnIndexCopy", workspace, workspaceSize, executor, stream)
}

/// Plans replacing slice `index[j]` of `selfRef` along `dim` by slice `j` of `source`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnInplaceIndexCopyGetWorkspaceSize(
    selfRef: *mut aclTensor,
    dim: i64,
    index: *const aclTensor,
    source: *const aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnInplaceIndexCopyGetWorkspaceSize", reply, |call| {
        let [target, index, source] =
            call.tensors([("selfRef", selfRef.cast_const()), ("index", index), ("source", source)])?;
        plan(call.soc(), target.clone(), dim, index, source, target)
    })
}

/// Queues the work that `aclnnInplaceIndexCopyGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnInplaceIndexCopy(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnInplaceIndexCopy", workspace, workspaceSize, executor, stream)
}

fn plan(soc: Soc, input: Operand, dim: i64, index: Operand, source: Operand, out: Operand) -> Result<Plan> {
    validate::product_supported(soc, &[])?;
    let register_cores = soc.has_register_cores();
    validate::dtype_in(&input, Dtypes::NUMBERS.and_bfloat16(soc).and_if(register_cores, &[ACL_UINT32, ACL_UINT64]))?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    validate::same_dtype(&source, &input)?;
    validate::same_dtype(&out, &input)?;
    validate::rank_at_most(&input, 8)?;
    validate::rank_at_most(&index, 1)?;
    validate::shape_is(&out, input.dims())?;
    let axis = validate::axis(dim, &input)?;
    validate::same_off_axis(&source, &input, axis)?;
    validate::one_index_per_slice(&index, &source, axis)?;
    if out.format() != input.format() {
        let (format, wanted) = (out.format(), input.format());
        return Err(Error::invalid(format!("outRef has the format {format}; it must be {wanted}, like selfRef")));
    }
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
    let update = Update { axis, indexing: Indexing::Slices, reduction: Reduction::Assign, on_bad_index };
    update.plan(input, index, Some(source), out)
}
