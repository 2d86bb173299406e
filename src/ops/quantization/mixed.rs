//! Products of INT8 values and INT4 weights.

use crate::ops::matmul::factor::{is_transposed, same_depth};
use crate::ops::matmul::packed_scale::{PACKED_TYPES, unpacked};
use crate::ops::matmul::weights::Weights;
use crate::ops::prelude::*;
use crate::validate::require;

/// The rows of a weight that share a scale in `aclnnQuantMatmulV5`.
const RUN: usize = 256;

/// The card splits each value into two INT4, which takes 8 off it. The program's `correction` must put that back:
/// `out = ((left - 8) @ (weights * scales) + correction) * tokens`. `scales` are packed, with a row for each run of
/// rows.
pub fn multiply_mixed(
    weights: Matrix,
    [left, scales, correction, tokens]: [&Tensor; 4],
    out: &mut Target,
) -> Result<()> {
    let ([depth, width], mut left) = (weights.lengths(), left.dense::<f32>()?.into_owned());
    left.iter_mut().for_each(|value| *value -= 8.0);
    let scales: Vec<f32> = scales.dense()?.iter().map(|&bits| unpacked(bits).0).collect();
    let (correction, tokens, runs) = (correction.dense::<f32>()?, tokens.dense::<f32>()?, scales.len() / width);
    let weights = weights.scaled(&Matrix::dense(&scales, [runs, width]), None, depth / runs);
    matmul_then(&Matrix::dense(&left, [tokens.len(), depth]), &weights, out, ACL_FLOAT, |first, sums| {
        zip(sums, &correction[first % width..]).for_each(|(sum, term)| *sum = (*sum + term) * tokens[first / width]);
    })
}

/// That mode of `aclnnQuantMatmulV5`. `x2` is of INT4, and `factors` are `x2Scale`, `x1Scale` and `yOffset`.
pub fn plan_mixed(
    card: &Card,
    [x1, x2]: [In; 2],
    is_tiled: bool,
    factors: [Option<In>; 3],
    group_size: i64,
    out: Out,
) -> Result<Plan> {
    validate::only_on(card, A2)?;
    let [Some(scales), Some(tokens), Some(correction)] = factors else {
        return Err(Error::invalid("x1Scale or yOffset is null; a product of INT8 and INT4 needs both"));
    };
    validate::of_type(&scales, PACKED_TYPES)?;
    [&tokens, &correction].into_iter().try_for_each(|factors| validate::of_type(factors, &[ACL_FLOAT]))?;
    validate::of_type(&out, Dtypes::HALVES)?;
    let ([rows, depth], [_, width]) = (validate::lengths_of(&x1)?, validate::lengths_of(&x2)?);
    same_depth(&x1, &x2)?;
    [&x1, &x2].into_iter().try_for_each(|factor| validate::last_axes_filled(factor, 2))?;
    require(rows == 1 || !is_transposed(&x1), || "x1 is transposed; with weights of INT4 it may not be".into())?;
    validate::within("the last axis of x1", depth, 1..=29575)?;
    let has_runs = scales.rank() == 2;
    validate::multiple_of("the last axis of x1", depth, if has_runs { RUN } else { 2 })?;
    validate::shape_among(&scales, &[&[depth / RUN, width], &[width]])?;
    require(group_size == 0 || has_runs && group_size == RUN as i64, || {
        format!("groupSize is {group_size}; it must be 0, or {RUN} with an x2Scale of two dimensions")
    })?;
    validate::shape_among(&tokens, &[&[rows, 1], &[rows]])?;
    validate::shape_is(&correction, &[width])?;
    validate::shape_is(&out, &[rows, width])?;
    let (x2, right) = Weights::stored(x2, is_tiled)?;
    whole(card, ([x1, scales, correction, tokens], x2, out), move |(inputs, x2, mut out)| {
        multiply_mixed(right.rows(&x2, 0, 0..depth), inputs.each_ref(), &mut out)
    })
}
