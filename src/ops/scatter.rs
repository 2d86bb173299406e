//! Writes single elements, each placed along one axis.

use std::ffi::c_void;

use super::shared::scatter::{Updates, plan};
use crate::boundary::c_types::{aclOpExecutor, aclScalar, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};

/// Plans `out` = `self`, with each `src[i]` sent to position `i` with the coordinate on `dim` replaced by `index[i]`.
/// `reduce` is 0 to assign, 1 to add or 2 to multiply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnScatterGetWorkspaceSize(
    self_: *const aclTensor,
    dim: i64,
    index: *const aclTensor,
    src: *const aclTensor,
    reduce: i64,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnScatterGetWorkspaceSize", reply, |call| {
        let [input, index, src, out] =
            call.tensors([("self", self_), ("index", index), ("src", src), ("out", out.cast_const())])?;
        plan(call.soc(), input, dim, index, Updates::Tensor(src), reduce, out)
    })
}

/// Queues the work that `aclnnScatterGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnScatter(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnScatter", workspace, workspaceSize, executor, stream)
}

/// Plans `aclnnScatter` with `selfRef` as its own output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnInplaceScatterGetWorkspaceSize(
    selfRef: *mut aclTensor,
    dim: i64,
    index: *const aclTensor,
    src: *const aclTensor,
    reduce: i64,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnInplaceScatterGetWorkspaceSize", reply, |call| {
        let [target, index, src] = call.tensors([("selfRef", selfRef.cast_const()), ("index", index), ("src", src)])?;
        plan(call.soc(), target.clone(), dim, index, Updates::Tensor(src), reduce, target)
    })
}

/// Queues the work that `aclnnInplaceScatterGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnInplaceScatter(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnInplaceScatter", workspace, workspaceSize, executor, stream)
}

/// Plans `aclnnScatter` with `value` for every element of `src`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnScatterValueGetWorkspaceSize(
    self_: *const aclTensor,
    dim: i64,
    index: *const aclTensor,
    value: *const aclScalar,
    reduce: i64,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnScatterValueGetWorkspaceSize", reply, |call| {
        let value = call.scalar("value", value)?;
        let [input, index, out] = call.tensors([("self", self_), ("index", index), ("out", out.cast_const())])?;
        plan(call.soc(), input, dim, index, Updates::Value(value), reduce, out)
    })
}

/// Queues the work that `aclnnScatterValueGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnScatterValue(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnScatterValue", workspace, workspaceSize, executor, stream)
}

/// Plans `aclnnScatterValue` with `selfRef` as its own output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnInplaceScatterValueGetWorkspaceSize(
    selfRef: *mut aclTensor,
    dim: i64,
    index: *const aclTensor,
    value: *const aclScalar,
    reduce: i64,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnInplaceScatterValueGetWorkspaceSize", reply, |call| {
        let value = call.scalar("value", value)?;
        let [target, index] = call.tensors([("selfRef", selfRef.cast_const()), ("index", index)])?;
        plan(call.soc(), target.clone(), dim, index, Updates::Value(value), reduce, target)
    })
}

/// Queues the work that `aclnnInplaceScatterValueGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnInplaceScatterValue(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnInplaceScatterValue", workspace, workspaceSize, executor, stream)
}
