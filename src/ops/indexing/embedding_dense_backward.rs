//! The gradient of an embedding table.

use crate::base::status::ACLNN_ERR_INNER_TILING_ERROR;
use crate::kernels::embedding_backward;
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans row `w` of `out` = the sum of the rows of `grad` whose index is `w`, or their mean with `scaleGradByFreq`.
/// Row `paddingIdx`, if there is one, is zero.
pub fn aclnnEmbeddingDenseBackward(
    card: &Card,
    grad: In,
    indices: In,
    numWeights: u64,
    paddingIdx: u64,
    scaleGradByFreq: bool,
    out: Const<Out>,
) -> Result<Plan> {
    let (rows, padding, scaled) = (numWeights as usize, paddingIdx as usize, scaleGradByFreq);
    validate::listed_for(card, NEWER | P910);
    let floats = Dtypes::core_floats(card);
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
        validate::packable(&out)?;
        return map(card, out.dtype(), [Source::Exact(0.into())], [out], formula!([f32], |zero| zero));
    }
    if scaled && card.is(P910) {
        fits_counting_buffer(&indices, rows, width)?;
    }

    validate::undocumented(card, out.dtype() != grad.dtype(), || {
        format!("out is of type {} and grad of type {}", out.dtype(), grad.dtype())
    });
    let mut operands = Operands::default();
    let (grad, indices, out) = (operands.reads(grad), operands.reads(indices), operands.writes(out));
    let kernel = move |launch: &Launch| {
        let (grad, indices, out) = (&launch[grad], &launch[indices], &launch[out]);
        let padding = (padding < rows).then_some(padding);
        let bad = embedding_backward::run(grad, indices, out, padding, scaled, launch.workspace, launch.tuning);
        OnBadIndex::Fault.outcome(bad, "indices", false).map(Done::from)
    };
    Ok(validate::planned(card, operands, kernel)?.with_scratch(embedding_backward::scratch_bytes(count, rows)))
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
