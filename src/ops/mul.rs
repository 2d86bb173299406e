//! Products, element by element.

use std::ffi::c_void;

use super::shared::{Other, plan_arithmetic, scalar_as, scalar_promotion};
use crate::base::DataType::*;
use crate::base::{Error, Finding, Generation, Operand, Plan, Result, Scalar, Soc};
use crate::boundary::c_types::{aclOpExecutor, aclScalar, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};
use crate::kernels::elementwise::Operation;
use crate::validate::{self, Category, Dtypes};

/// Plans `out = self * other`, with broadcasting and type promotion.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnMulGetWorkspaceSize(
    self_: *const aclTensor,
    other: *const aclTensor,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnMulGetWorkspaceSize", reply, |call| {
        let [input, other, out] = call.tensors([("self", self_), ("other", other), ("out", out.cast_const())])?;
        validate::rank_at_most(&input, 8)?;
        validate::rank_at_most(&other, 8)?;
        plan(call.soc(), input, other, out)
    })
}

/// Queues the work that `aclnnMulGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnMul(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnMul", workspace, workspaceSize, executor, stream)
}

/// Plans `selfRef *= other`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnInplaceMulGetWorkspaceSize(
    selfRef: *mut aclTensor,
    other: *const aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnInplaceMulGetWorkspaceSize", reply, |call| {
        let [target, other] = call.tensors([("selfRef", selfRef.cast_const()), ("other", other)])?;
        plan(call.soc(), target.clone(), other, target)
    })
}

/// Queues the work that `aclnnInplaceMulGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnInplaceMul(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnInplaceMul", workspace, workspaceSize, executor, stream)
}

/// Plans `out = self * other` for a scalar `other`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnMulsGetWorkspaceSize(
    self_: *const aclTensor,
    other: *const aclScalar,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnMulsGetWorkspaceSize", reply, |call| {
        let other = call.scalar("other", other)?;
        let [input, out] = call.tensors([("self", self_), ("out", out.cast_const())])?;
        plan_scalar(call.soc(), input, other, out)
    })
}

/// Queues the work that `aclnnMulsGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnMuls(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnMuls", workspace, workspaceSize, executor, stream)
}

/// Plans `selfRef *= other` for a scalar `other`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnInplaceMulsGetWorkspaceSize(
    selfRef: *mut aclTensor,
    other: *const aclScalar,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnInplaceMulsGetWorkspaceSize", reply, |call| {
        let other = call.scalar("other", other)?;
        let [target] = call.tensors([("selfRef", selfRef.cast_const())])?;
        plan_scalar(call.soc(), target.clone(), other, target)
    })
}

/// Queues the work that `aclnnInplaceMulsGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnInplaceMuls(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnInplaceMuls", workspace, workspaceSize, executor, stream)
}

fn check_dtypes(soc: Soc, operands: &[&Operand]) -> Result<()> {
    validate::product_supported(soc, &[Generation::Inference, Generation::Training])?;
    operands.iter().try_for_each(|operand| validate::dtype_in(operand, Dtypes::NUMBERS.and_bfloat16(soc)))
}

fn plan(soc: Soc, input: Operand, other: Operand, out: Operand) -> Result<Plan> {
    check_dtypes(soc, &[&input, &other, &out])?;
    let dtype = validate::promoted(validate::promote(input.dtype(), other.dtype()), &input, other.dtype())?;
    let fits = validate::can_hold(out.name, out.dtype(), "the product", dtype);
    let warning = lowering(fits, !soc.has_register_cores(), &out)?;
    validate::shape_is(&out, &validate::broadcast(&input, &other)?)?;
    Ok(plan_arithmetic(soc, Operation::Multiply, dtype, input, Other::Tensor(other), out)?.with_findings(warning))
}

fn plan_scalar(soc: Soc, input: Operand, other: Scalar, out: Operand) -> Result<Plan> {
    check_dtypes(soc, &[&input, &out])?;
    validate::shape_is(&out, input.dims())?;
    let (own, register_cores) = (input.dtype(), soc.has_register_cores());
    let common = match scalar_promotion(soc, own, other, None, out.dtype())? {
        Some(ACL_BF16) if own == ACL_BF16 && !register_cores => Some(ACL_FLOAT),
        Some(ACL_DOUBLE) if own == ACL_BOOL => Some(ACL_FLOAT),
        common => common,
    };
    // Older cores do not check the promotion, and fail later.
    let common = validate::promoted(common, &input, other.dtype)
        .map_err(|error| if register_cores { error } else { Error::unplannable(error.message) })?;
    let warning = lowering(validate::can_hold(out.name, out.dtype(), "the product", common), register_cores, &out)?;

    // This kernel multiplies 16-bit values by a FLOAT, and gives 16-bit values.
    let has_scaling_kernel = if register_cores {
        matches!(own, ACL_FLOAT16 | ACL_BF16) && Category::of(other.dtype) == Some(Category::Floating)
    } else {
        (own, other.dtype) == (ACL_BF16, ACL_DOUBLE)
    };
    let (dtype, other_dtype) = if has_scaling_kernel { (own, ACL_FLOAT) } else { (common, common) };
    let other = Other::Scalar(scalar_as("other", other, other_dtype)?);
    Ok(plan_arithmetic(soc, Operation::Multiply, dtype, input, other, out)?.with_findings(warning))
}

/// The manual rules out an output of a lower category than the product, but not every product enforces that.
fn lowering(fits: Result<()>, is_enforced: bool, out: &Operand) -> Result<Option<Finding>> {
    let what = || format!("{} is of type {} and so cannot hold the product", out.name, out.dtype());
    if is_enforced { fits.map(|()| None) } else { Ok(validate::undocumented(fits.is_err(), what)) }
}
