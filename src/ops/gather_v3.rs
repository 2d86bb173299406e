//! Slices along an axis, with batch axes and a hint on the indices.

use std::ffi::c_void;

use super::shared::{Lookup, Negative, OnBadIndex, sliced_shape, unlisted_dtype};
use crate::base::DataType::{ACL_BF16, ACL_COMPLEX128};
use crate::base::{Error, Operand, Plan, Result, Soc};
use crate::boundary::c_types::{aclOpExecutor, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};
use crate::kernels::gather::{Locality, Selection};
use crate::validate::{self, Dtypes};

/// Plans `out` = the slices of `self` along `dim` that `index` picks, with the first `batchDims` axes of the two paired.
/// `mode` says that indices are scattered (0), clustered (1) or possibly out of range (2).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnGatherV3GetWorkspaceSize(
    self_: *const aclTensor,
    dim: i64,
    index: *const aclTensor,
    batchDims: i64,
    mode: i64,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnGatherV3GetWorkspaceSize", reply, |call| {
        let [input, index, out] = call.tensors([("self", self_), ("index", index), ("out", out.cast_const())])?;
        plan(call.soc(), input, dim, index, batchDims, mode, out)
    })
}

/// Queues the work that `aclnnGatherV3GetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnGatherV3(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnGatherV3", workspace, workspaceSize, executor, stream)
}

fn plan(soc: Soc, input: Operand, dim: i64, index: Operand, batch_dims: i64, mode: i64, out: Operand) -> Result<Plan> {
    validate::product_supported(soc, &[])?;
    validate::same_dtype(&out, &input)?;
    validate::dtype_in(&input, Dtypes::NUMBERS.and_bfloat16(soc))?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    validate::rank_at_most(&input, 8)?;
    validate::rank_at_most(&index, 8)?;
    let axis = validate::axis(dim, &input)?;
    // The card tests the shape of `out` first, with the same status, but would blame it for a correct batched call.
    if !soc.has_register_cores() && (dim, batch_dims, mode) != (0, 0, 1) {
        return Err(Error::invalid(format!(
            "dim is {dim}, batchDims is {batch_dims} and mode is {mode}; {} takes only dim=0, batchDims=0 and mode=1, \
             and ACLSIM_SOC=Ascend950 takes the rest",
            soc.product.name
        )));
    }
    let batch_dims = paired_axes(batch_dims, axis, &input, &index)?;
    validate::shape_is(&out, &sliced_shape(&input, axis, &index.dims()[batch_dims..]))?;

    let mut lookup = Lookup::general(soc, input.dtype(), Selection::Axis { axis, batch_dims }, Negative::OutOfRange);
    match mode {
        0 => lookup.locality = Locality::Scattered,
        // Where 1 is the only mode, it says nothing about the indices.
        1 if soc.has_register_cores() => lookup.locality = Locality::Clustered,
        2 if lookup.on_bad_index == OnBadIndex::Zeros => lookup.on_bad_index = OnBadIndex::RequestedZeros,
        1 | 2 => {}
        _ => return Err(Error::invalid(format!("mode is {mode}; it must be 0, 1 or 2"))),
    }
    let warning = unlisted_dtype(&input, &[ACL_BF16, ACL_COMPLEX128]);
    Ok(lookup.plan(input, index, out)?.with_findings(warning))
}

fn paired_axes(batch_dims: i64, axis: usize, input: &Operand, index: &Operand) -> Result<usize> {
    let most = axis.min(index.rank());
    let Some(count) = usize::try_from(batch_dims).ok().filter(|&count| count <= most) else {
        return Err(Error::invalid(format!(
            "batchDims is {batch_dims}; it must be in [0, {most}], since it may exceed neither dim nor the rank of index"
        )));
    };
    let (leading, wanted) = (&index.dims()[..count], &input.dims()[..count]);
    if leading != wanted {
        return Err(Error::invalid(format!(
            "the shape of index starts with {leading:?}; with batchDims {count} it must start with {wanted:?}, like self"
        )));
    }
    Ok(count)
}
