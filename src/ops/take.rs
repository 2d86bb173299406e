//! Single elements, numbered in row-major order.

use std::ffi::c_void;

use super::shared::{Lookup, Negative};
use crate::base::{Error, Generation, Operand, Plan, Result, Soc};
use crate::boundary::c_types::{aclOpExecutor, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};
use crate::kernels::gather::Selection;
use crate::validate::{self, Dtypes};

/// Plans `out` = the elements of `self` whose numbers in row-major order `index` holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnTakeGetWorkspaceSize(
    self_: *const aclTensor,
    index: *const aclTensor,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnTakeGetWorkspaceSize", reply, |call| {
        let [input, index, out] = call.tensors([("self", self_), ("index", index), ("out", out.cast_const())])?;
        plan(call.soc(), input, index, out)
    })
}

/// Queues the work that `aclnnTakeGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnTake(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnTake", workspace, workspaceSize, executor, stream)
}

fn plan(soc: Soc, input: Operand, index: Operand, out: Operand) -> Result<Plan> {
    validate::product_supported(soc, &[Generation::Training])?;
    validate::dtype_in(&input, Dtypes::NUMBERS.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(soc))?;
    validate::same_dtype(&out, &input)?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    validate::rank_at_most(&index, 8)?;
    validate::shape_is(&out, index.dims())?;
    if input.is_empty() && !index.is_empty() {
        return Err(Error::invalid(format!(
            "self has the empty shape {:?}; index must then be empty too",
            input.dims()
        )));
    }
    validate::public_format(&[&input, &index, &out])?;

    Lookup::general(soc, input.dtype(), Selection::Flat, Negative::FromEndUndocumented).plan(input, index, out)
}
