//! Slices picked by several coordinates at once.

use std::ffi::c_void;

use super::shared::{Lookup, Negative, OnBadIndex};
use crate::base::DataType::*;
use crate::base::{Dims, Error, Operand, Plan, Result, Soc};
use crate::boundary::c_types::{aclOpExecutor, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};
use crate::kernels::gather::Selection;
use crate::validate::{self, Dtypes};

/// Plans `out` = the slices of `self` whose leading coordinates lie along the last axis of `indices`.
/// With `negativeIndexSupport`, a negative coordinate counts from the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnGatherNdGetWorkspaceSize(
    self_: *const aclTensor,
    indices: *const aclTensor,
    negativeIndexSupport: bool,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnGatherNdGetWorkspaceSize", reply, |call| {
        let [input, indices, out] = call.tensors([("self", self_), ("indices", indices), ("out", out.cast_const())])?;
        plan(call.soc(), input, indices, negativeIndexSupport, out)
    })
}

/// Queues the work that `aclnnGatherNdGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnGatherNd(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnGatherNd", workspace, workspaceSize, executor, stream)
}

fn plan(soc: Soc, input: Operand, indices: Operand, wraps: bool, out: Operand) -> Result<Plan> {
    validate::product_supported(soc, &[])?;
    validate::same_dtype(&out, &input)?;
    let dtypes = if soc.has_register_cores() {
        Dtypes::BASIC.and(Dtypes::WIDE_UNSIGNED)
    } else {
        Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16, ACL_INT8, ACL_UINT8, ACL_INT32, ACL_INT64, ACL_BOOL])
    };
    validate::dtype_in(&input, dtypes.and_bfloat16(soc))?;
    validate::dtype_in(&indices, Dtypes::INDEX)?;
    validate::rank_within(&input, 1..=8)?;
    validate::rank_within(&indices, 1..=8)?;
    let mut shape = Dims::from_slice(indices.dims());
    let (coordinates, rank) = (shape.pop().unwrap_or(0), input.rank());
    if !(1..=rank).contains(&coordinates) {
        return Err(Error::invalid(format!(
            "the last axis of indices has length {coordinates}; it must be in [1, {rank}], up to the rank of self"
        )));
    }
    shape.extend_from_slice(&input.dims()[coordinates..]);
    validate::shape_is(&out, &shape)?;

    let negative = if wraps { Negative::FromEnd } else { Negative::OutOfRange };
    let on_bad_index = if soc.has_register_cores() { OnBadIndex::Zeros } else { OnBadIndex::Fault };
    Lookup::new(Selection::Nd, negative, on_bad_index).plan(input, indices, out)
}
