//! Single elements, each picked along one axis.

use std::ffi::c_void;

use super::shared::{Lookup, Negative, OnBadIndex};
use crate::base::DataType::{ACL_BOOL, ACL_DOUBLE};
use crate::base::{Error, Operand, Plan, Result, Soc};
use crate::boundary::c_types::{aclOpExecutor, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};
use crate::kernels::gather::Selection;
use crate::validate::{self, Dtypes};

/// Plans `out[i] = self[i]` for each position `i` of `index`, with the coordinate on `dim` replaced by `index[i]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnGatherGetWorkspaceSize(
    self_: *const aclTensor,
    dim: i64,
    index: *const aclTensor,
    out: *mut aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnGatherGetWorkspaceSize", reply, |call| {
        let [input, index, out] = call.tensors([("self", self_), ("index", index), ("out", out.cast_const())])?;
        plan(call.soc(), input, dim, index, out)
    })
}

/// Queues the work that `aclnnGatherGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnGather(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnGather", workspace, workspaceSize, executor, stream)
}

fn plan(soc: Soc, input: Operand, dim: i64, index: Operand, out: Operand) -> Result<Plan> {
    validate::product_supported(soc, &[])?;
    let register_cores = soc.has_register_cores();
    let dtypes = Dtypes::BASIC.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(soc).and_if(register_cores, Dtypes::FLOAT8);
    validate::dtype_in(&input, dtypes)?;
    if !index.is_empty() {
        validate::dtype_in(&index, Dtypes::INDEX)?;
    }
    validate::same_dtype(&out, &input)?;
    validate::rank_within(&index, if input.rank() <= 1 { 0..=1 } else { input.rank()..=input.rank() })?;
    validate::rank_at_most(&input, 8)?;
    validate::shape_is(&out, index.dims())?;
    let axis = validate::axis(dim, &input)?;
    if !index.is_empty() {
        validate::no_longer_than(&index, &input, Some(axis))?;
        if input.is_empty() {
            return Err(Error::invalid(format!("self has length 0 on axis {axis}; index must then be empty too")));
        }
    }

    let on_ai_cpu = input.dtype() == ACL_DOUBLE || input.dtype() == ACL_BOOL && !register_cores;
    let negative = if register_cores { Negative::OutOfRange } else { Negative::FromEnd };
    let warning = validate::undocumented(register_cores, || format!("aclnnGather is used on {}", soc.product.name));
    let lookup = Lookup::new(Selection::Elements { axis }, negative, OnBadIndex::fault(!on_ai_cpu));
    Ok(lookup.plan(input, index, out)?.with_findings(warning))
}
