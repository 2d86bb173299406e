//! Sums, element by element.

use std::ffi::c_void;

use super::shared::{Other, plan_arithmetic, scalar_as, scalar_promotion};
use crate::base::DataType::{self, *};
use crate::base::{Generation, Operand, Plan, Result, Scalar, Soc};
use crate::boundary::c_types::{aclOpExecutor, aclScalar, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};
use crate::kernels::elementwise::Operation;
use crate::kernels::number::working_type;
use crate::validate::{self, Dtypes};

/// Plans `out = self + alpha * other`, with broadcasting and type promotion.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnAddGetWorkspaceSize(
    self_: *const aclTensor,
    other: *const aclTensor,
    alpha: *const aclScalar,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnAddGetWorkspaceSize", reply, |call| {
        let alpha = call.scalar("alpha", alpha)?;
        let [input, other, out] = call.tensors([("self", self_), ("other", other), ("out", out.cast_const())])?;
        plan(call.soc(), input, other, alpha, out)
    })
}

/// Queues the work that `aclnnAddGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnAdd(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnAdd", workspace, workspaceSize, executor, stream)
}

/// Plans `selfRef += alpha * other`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnInplaceAddGetWorkspaceSize(
    selfRef: *const aclTensor,
    other: *const aclTensor,
    alpha: *const aclScalar,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnInplaceAddGetWorkspaceSize", reply, |call| {
        let alpha = call.scalar("alpha", alpha)?;
        let [target, other] = call.tensors([("selfRef", selfRef), ("other", other)])?;
        plan(call.soc(), target.clone(), other, alpha, target)
    })
}

/// Queues the work that `aclnnInplaceAddGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnInplaceAdd(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnInplaceAdd", workspace, workspaceSize, executor, stream)
}

/// Plans `out = self + alpha * other` for a scalar `other`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnAddsGetWorkspaceSize(
    self_: *const aclTensor,
    other: *const aclScalar,
    alpha: *const aclScalar,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnAddsGetWorkspaceSize", reply, |call| {
        let other = call.scalar("other", other)?;
        let alpha = call.scalar("alpha", alpha)?;
        let [input, out] = call.tensors([("self", self_), ("out", out.cast_const())])?;
        plan_scalar(call.soc(), input, other, alpha, out)
    })
}

/// Queues the work that `aclnnAddsGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnAdds(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnAdds", workspace, workspaceSize, executor, stream)
}

/// Plans `selfRef += alpha * other` for a scalar `other`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnInplaceAddsGetWorkspaceSize(
    selfRef: *const aclTensor,
    other: *const aclScalar,
    alpha: *const aclScalar,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnInplaceAddsGetWorkspaceSize", reply, |call| {
        let other = call.scalar("other", other)?;
        let alpha = call.scalar("alpha", alpha)?;
        let [target] = call.tensors([("selfRef", selfRef)])?;
        plan_scalar(call.soc(), target.clone(), other, alpha, target)
    })
}

/// Queues the work that `aclnnInplaceAddsGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnInplaceAdds(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnInplaceAdds", workspace, workspaceSize, executor, stream)
}

fn plan(soc: Soc, input: Operand, other: Operand, alpha: Scalar, out: Operand) -> Result<Plan> {
    validate::product_supported(soc, &[Generation::Training])?;
    for operand in [&input, &other] {
        validate::dtype_in(operand, Dtypes::NUMBERS.and_bfloat16(soc))?;
    }
    let dtype = validate::promoted(validate::promote(input.dtype(), other.dtype()), &input, other.dtype())?;
    let operation = addition(soc, dtype, alpha, &out)?;
    validate::rank_at_most(&input, 8)?;
    validate::rank_at_most(&other, 8)?;
    validate::shape_is(&out, &validate::broadcast(&input, &other)?)?;
    plan_arithmetic(soc, operation, dtype, input, Other::Tensor(other), out)
}

fn plan_scalar(soc: Soc, input: Operand, other: Scalar, alpha: Scalar, out: Operand) -> Result<Plan> {
    validate::product_supported(soc, &[Generation::Inference, Generation::Training])?;
    validate::dtype_in(&input, Dtypes::NUMBERS.and_bfloat16(soc))?;
    let common = scalar_promotion(soc, input.dtype(), other, Some(alpha), out.dtype())?;
    let dtype = validate::promoted(common, &input, other.dtype)?;
    let operation = addition(soc, dtype, alpha, &out)?;
    validate::rank_at_most(&input, 8)?;
    validate::shape_is(&out, input.dims())?;
    plan_arithmetic(soc, operation, dtype, input, Other::Scalar(scalar_as("other", other, dtype)?), out)
}

/// Checks `alpha` and `out` against the type of the sum.
fn addition(soc: Soc, dtype: DataType, alpha: Scalar, out: &Operand) -> Result<Operation> {
    // A sum of booleans takes an integer for `alpha` too.
    validate::can_hold("the sum", if dtype == ACL_BOOL { ACL_INT64 } else { dtype }, "alpha", alpha.dtype)?;
    validate::can_hold(out.name, out.dtype(), "the sum", dtype)?;
    // Older cores have no fused kernel for BF16, and multiply first.
    let rounds_product = dtype == ACL_BF16 && !soc.has_register_cores();
    let alpha = if rounds_product { scalar_as("alpha", alpha, dtype)? } else { alpha };
    let alpha = scalar_as("alpha", alpha, working_type(dtype))?;
    let one = scalar_as("alpha", Scalar { dtype: ACL_INT64, bytes: 1u128.to_le_bytes() }, alpha.dtype)?;
    Ok(if alpha == one { Operation::Add } else { Operation::AddScaled { alpha, rounds_product } })
}
