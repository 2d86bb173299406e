//! Adds to single elements, each placed along one axis.

use std::ffi::c_void;

use super::shared::scatter::{ADD, Updates, plan};
use crate::boundary::c_types::{aclOpExecutor, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};

/// Plans `out` = `self`, with each `src[i]` added at position `i` with the coordinate on `dim` replaced by `index[i]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnScatterAddGetWorkspaceSize(
    self_: *const aclTensor,
    dim: i64,
    index: *const aclTensor,
    src: *const aclTensor,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnScatterAddGetWorkspaceSize", reply, |call| {
        let [input, index, src, out] =
            call.tensors([("self", self_), ("index", index), ("src", src), ("out", out.cast_const())])?;
        plan(call.soc(), input, dim, index, Updates::Tensor(src), ADD, out)
    })
}

/// Queues the work that `aclnnScatterAddGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnScatterAdd(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnScatterAdd", workspace, workspaceSize, executor, stream)
}
