//! Converts a tensor to another element type.

use std::ffi::c_void;

use super::shared::plan_copy;
use crate::base::DataType::{self, *};
use crate::base::status::ACLNN_ERR_INNER_TILING_ERROR;
use crate::base::{Error, Generation, Operand, Plan, Result, Soc};
use crate::boundary::c_types::{aclDataType, aclOpExecutor, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};
use crate::validate::{self, Category, Dtypes};

/// Plans `out` = `self` converted to `dtype`, which must be the type of `out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnCastGetWorkspaceSize(
    self_: *const aclTensor,
    dtype: aclDataType,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnCastGetWorkspaceSize", reply, |call| {
        let [input, out] = call.tensors([("self", self_), ("out", out.cast_const())])?;
        let unknown = || Error::invalid(format!("dtype is {}; it must be a value of aclDataType", dtype.code()));
        plan(call.soc(), input, dtype.known().ok_or_else(unknown)?, out)
    })
}

/// Queues the work that `aclnnCastGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnCast(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnCast", workspace, workspaceSize, executor, stream)
}

const NARROW: &[DataType] =
    &[ACL_HIFLOAT8, ACL_FLOAT8_E5M2, ACL_FLOAT8_E4M3FN, ACL_FLOAT4_E2M1, ACL_FLOAT4_E1M2, ACL_COMPLEX32];

fn plan(soc: Soc, input: Operand, dtype: DataType, out: Operand) -> Result<Plan> {
    validate::product_supported(soc, &[Generation::Inference, Generation::Training])?;
    let sources = Dtypes::NUMBERS.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(soc).and_if(soc.has_register_cores(), NARROW);
    validate::dtype_in(&input, sources)?;
    validate::type_in("dtype", dtype, sources.and_if(soc.has_register_cores(), &[ACL_INT4]))?;
    validate::rank_at_most(&input, 8)?;
    validate::shape_is(&out, input.dims())?;
    if out.dtype() == ACL_INT4 && !input.is_contiguous() {
        let strides = input.strides();
        return Err(Error::invalid(format!("self has strides {strides:?}; it must be contiguous for ACL_INT4")));
    }
    if input.is_empty() {
        return Ok(Plan::empty());
    }
    if out.dtype() != dtype {
        return Err(Error::unplannable(format!("out is of type {}; it must be {dtype}, like dtype", out.dtype())));
    }
    validate::format_kept(&input, &out)?;

    let last = input.dims().last().copied().unwrap_or(1);
    let must_be_contiguous = matches!(Category::of(input.dtype()), Some(Category::Bool | Category::Complex));
    let warning = validate::undocumented(must_be_contiguous && !input.is_contiguous(), || {
        format!("self is of type {} and not contiguous", input.dtype())
    });
    let plan = plan_copy(soc, input, out)?;
    if dtype == ACL_INT4 && !last.is_multiple_of(2) {
        let message = format!("the last axis of self has length {last}; it must be even for ACL_INT4");
        return Err(Error::new(ACLNN_ERR_INNER_TILING_ERROR, message));
    }
    Ok(plan.with_findings(warning))
}
