//! The gradient of an embedding table.

use std::ffi::c_void;

use super::shared::OnBadIndex;
use crate::base::DataType::{ACL_FLOAT, ACL_FLOAT16, ACL_INT64};
use crate::base::status::ACLNN_ERR_INNER_TILING_ERROR;
use crate::base::{Error, Generation, Launch, Operand, Plan, Result, Scalar, Soc};
use crate::boundary::c_types::{aclOpExecutor, aclTensor, aclnnStatus, aclrtStream};
use crate::boundary::{self, PlanReply};
use crate::kernels::{elementwise, embedding_backward};
use crate::validate::{self, Dtypes};

/// Plans row `w` of `out` = the sum of the rows of `grad` whose index is `w`, or their mean with `scaleGradByFreq`.
/// Row `paddingIdx`, if there is one, is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnEmbeddingDenseBackwardGetWorkspaceSize(
    grad: *const aclTensor,
    indices: *const aclTensor,
    numWeights: u64,
    paddingIdx: u64,
    scaleGradByFreq: bool,
    out: *const aclTensor,
    workspaceSize: *mut u64,
    executor: *mut *mut aclOpExecutor,
) -> aclnnStatus {
    // SAFETY: by the C contract each out-pointer is null or writable.
    let reply = unsafe { PlanReply::new(workspaceSize, executor) };
    boundary::plan("aclnnEmbeddingDenseBackwardGetWorkspaceSize", reply, |call| {
        let [grad, indices, out] = call.tensors([("grad", grad), ("indices", indices), ("out", out)])?;
        plan(call.soc(), grad, indices, numWeights as usize, paddingIdx as usize, scaleGradByFreq, out)
    })
}

/// Queues the work that `aclnnEmbeddingDenseBackwardGetWorkspaceSize` planned.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnEmbeddingDenseBackward(
    workspace: *mut c_void,
    workspaceSize: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    boundary::launch("aclnnEmbeddingDenseBackward", workspace, workspaceSize, executor, stream)
}

fn plan(
    soc: Soc,
    grad: Operand,
    indices: Operand,
    rows: usize,
    padding: usize,
    scaled: bool,
    out: Operand,
) -> Result<Plan> {
    validate::product_supported(soc, &[Generation::Training])?;
    let floats = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]).and_bfloat16(soc);
    validate::dtype_in(&grad, floats)?;
    validate::dtype_in(&indices, Dtypes::BASIC)?;
    validate::dtype_in(&out, floats)?;
    validate::rank_within(&grad, 1..=8)?;
    validate::rank_at_most(&indices, 8)?;
    let (width, count) = (grad.dims()[grad.rank() - 1], indices.element_count());
    if width > 0 && count != grad.element_count() / width {
        let (dims, wanted) = (grad.dims(), grad.element_count() / width);
        return Err(Error::invalid(format!(
            "indices has {count} elements; it must have {wanted}, one for each row of grad of shape {dims:?}"
        )));
    }
    validate::shape_is(&out, &[rows, width])?;
    validate::public_format(&[&grad, &indices, &out])?;
    if grad.is_empty() {
        return plan_zeros(out);
    }
    if scaled && soc.generation() == Generation::Training {
        fits_counting_buffer(&indices, rows, width)?;
    }

    let warning = validate::undocumented(out.dtype() != grad.dtype(), || {
        format!("out is of type {} and grad of type {}", out.dtype(), grad.dtype())
    });
    let kernel = move |launch: &Launch| {
        let (grad, indices, out) = (&launch.inputs[0], &launch.inputs[1], &launch.outputs[0]);
        let padding = (padding < rows).then_some(padding);
        let bad = embedding_backward::run(grad, indices, out, padding, scaled, launch.workspace, launch.tuning);
        OnBadIndex::Fault.outcome(bad, "indices", false)
    };
    let scratch = embedding_backward::scratch_bytes(count, rows);
    Ok(validate::planned([grad, indices], [out], kernel)?.with_scratch(scratch).with_findings(warning))
}

fn plan_zeros(out: Operand) -> Result<Plan> {
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    validate::packable(&out)?;
    let zero = Scalar { dtype: out.dtype(), bytes: [0; 16] };
    validate::planned([], [out], move |launch: &Launch| {
        elementwise::with_scalar_view(zero, |zero| elementwise::copy(zero, &launch.outputs[0], launch.tuning));
        Ok(None)
    })
}

/// On the training series, a row and one core's share of the counts must fit that core's buffer.
fn fits_counting_buffer(indices: &Operand, rows: usize, width: usize) -> Result<()> {
    const CORES: usize = 32;
    const BUFFER_BYTES: usize = 180_192;
    let (count_bytes, column_bytes) = if indices.dtype() == ACL_INT64 { (8, 20) } else { (4, 36) };
    let limit = BUFFER_BYTES.saturating_sub((rows / CORES + rows % CORES) * count_bytes).div_ceil(column_bytes);
    if width >= limit {
        let message = format!(
            "the rows of grad have length {width}; with scaleGradByFreq and numWeights {rows}, this product needs \
             fewer than {limit}"
        );
        return Err(Error::new(ACLNN_ERR_INNER_TILING_ERROR, message));
    }
    Ok(())
}
