//! Slices along an axis, picked by a list.

use std::ffi::c_void;

use super::shared::{Lookup, Negative, sliced_shape};
use crate::base::{Generation, Operand, Plan, Result, Soc};
use crate::boundary::c_types::{aclOpExecutor, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};
use crate::kernels::gather::Selection;
use crate::validate::{self, Dtypes};

/// Plans `out` = the slices of `self` along `dim` that `index`, which has at most one axis, picks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnIndexSelectGetWorkspaceSize(
    self_: *const aclTensor,
    dim: i64,
    index: *const aclTensor,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnIndexSelectGetWorkspaceSize", reply, |call| {
        let [input, index, out] = call.tensors([("self", self_), ("index", index), ("out", out.cast_const())])?;
        plan(call.soc(), input, dim, index, out)
    })
}

/// Queues the work that `aclnnIndexSelectGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnIndexSelect(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnIndexSelect", workspace, workspaceSize, executor, stream)
}

fn plan(soc: Soc, input: Operand, dim: i64, index: Operand, out: Operand) -> Result<Plan> {
    validate::product_supported(soc, &[Generation::Inference, Generation::Training])?;
    validate::dtype_in(&input, Dtypes::NUMBERS.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(soc))?;
    validate::same_dtype(&out, &input)?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    validate::public_format(&[&input, &index, &out])?;
    if input.rank() == 0 {
        validate::shape_is(&out, &[])?;
    }
    validate::rank_at_most(&input, 8)?;
    let axis = validate::axis(dim, &input)?;
    validate::rank_at_most(&index, 1)?;
    let picks = [index.element_count()];
    let shape = sliced_shape(&input, axis, &picks);
    if input.storage_count() > 0 && index.storage_count() > 0 {
        validate::shape_is(&out, &shape)?;
    }
    if !input.is_empty() && !index.is_empty() {
        validate::result_fits(if input.rank() == 0 { &picks } else { &shape }, &out)?;
    }

    let selection = Selection::Axis { axis, batch_dims: 0 };
    Lookup::general(soc, input.dtype(), selection, Negative::OutOfRange).plan(input, index, out)
}
