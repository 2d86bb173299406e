//! Copies one tensor into another.

use std::ffi::c_void;

use super::shared::plan_copy;
use crate::base::DataType::ACL_HIFLOAT8;
use crate::base::{Operand, Plan, Result, Soc};
use crate::boundary::c_types::{aclOpExecutor, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};
use crate::validate::{self, Dtypes};

/// Plans `selfRef` = `src`, broadcast to its shape and converted to its type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnInplaceCopyGetWorkspaceSize(
    selfRef: *mut aclTensor,
    src: *const aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnInplaceCopyGetWorkspaceSize", reply, |call| {
        let [target, src] = call.tensors([("selfRef", selfRef.cast_const()), ("src", src)])?;
        plan(call.soc(), target, src)
    })
}

/// Queues the work that `aclnnInplaceCopyGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnInplaceCopy(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnInplaceCopy", workspace, workspaceSize, executor, stream)
}

fn plan(soc: Soc, target: Operand, src: Operand) -> Result<Plan> {
    const DTYPES: Dtypes = Dtypes::CONVERTIBLE.and(Dtypes::FLOAT8).and(&[ACL_HIFLOAT8]);
    validate::dtype_in(&target, DTYPES)?;
    validate::dtype_in(&src, DTYPES)?;
    validate::rank_at_most(&target, 8)?;
    validate::rank_at_most(&src, 8)?;
    validate::shape_is(&target, &validate::broadcast(&target, &src)?)?;
    // Broadcasting gives an ND result.
    if !target.is_empty() && src.dims() == target.dims() {
        validate::format_kept(&src, &target)?;
    }

    let is_complex = [&target, &src].iter().all(|operand| Dtypes::COMPLEX.contains(&operand.dtype()));
    let warning = validate::undocumented(is_complex && !target.is_contiguous(), || {
        format!("selfRef is of type {} and not contiguous", target.dtype())
    });
    Ok(plan_copy(soc, src, target)?.with_findings(warning))
}
