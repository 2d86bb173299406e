//! Products of two batches of matrices.

use super::cube::*;
use super::factor::*;
use super::product::{product, zeros};
use crate::ops::prelude::*;

/// Plans `out[i] = self[i] @ mat2[i]`. A batch of one is repeated.
#[doc(alias = "aclnn_batch_matmul.h")]
pub fn aclnnBatchMatMul(card: &Card, self_: In, mat2: In, out: Out, cubeMathType: i8) -> Result<Plan> {
    check_types(card, [&self_, &mat2], &[&out], cubeMathType)?;
    check_shapes(&self_, &mat2, &out)?;
    not_tiled(&[&self_, &out])?;
    let precision = Precision::new(card, &self_, &mat2, out.dtype(), cubeMathType);
    plan(card, self_, mat2, out, precision)
}

/// The same for weights in FRACTAL_NZ.
#[doc(alias = "aclnn_batch_matmul.h")]
pub fn aclnnBatchMatMulWeightNz(card: &Card, self_: In, mat2: In, out: Out, cubeMathType: i8) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::of_type(&self_, Dtypes::HALVES)?;
    validate::same_dtype(&mat2, &self_)?;
    validate::dtype_in(&out, Dtypes::of(&[self_.dtype(), ACL_FLOAT]))?;
    check_shapes(&self_, &mat2, &out)?;
    tiled_storage(&mat2, 5, None)?;
    if cubeMathType != KEEP_DTYPE_TO_FLOAT {
        known_math(cubeMathType)?;
    }
    validate::undocumented(card, !is_tiled(&mat2), || format!("mat2 has the format {}", mat2.format()));
    if self_.is_empty() && !out.is_empty() {
        validate::same_dtype(&out, &self_).map_err(validate::in_planning)?;
    }
    let result = if (cubeMathType, self_.dtype()) == (USE_FP16, ACL_FLOAT16) { ACL_FLOAT16 } else { out.dtype() };
    let precision = Precision { factors: self_.dtype(), rounding: Rounding::Exact, result };
    plan(card, self_, mat2, out, precision)
}

pub(super) fn check_batches(a: &In, b: &In) -> Result<()> {
    validate::rank_within(a, 3..=3)?;
    validate::rank_within(b, 3..=3)?;
    same_depth(a, b)?;
    batch_of(a, b).map(drop)
}

fn check_shapes(a: &In, b: &In, out: &Out) -> Result<()> {
    check_batches(a, b)?;
    no_single_line(b)?;
    validate::shape_is(out, &[a.dims()[0].max(b.dims()[0]), a.dims()[1], b.dims()[2]])
}

fn plan(card: &Card, a: In, b: In, out: Out, precision: Precision) -> Result<Plan> {
    let dims = [a.dims()[0], a.dims()[1], b.dims()[2]];
    if dims.contains(&0) {
        return Ok(Plan::empty());
    }
    if b.is_empty() {
        // The card makes its zeros for the batch of `self` alone.
        validate::result_fits(&dims, &out)?;
        return zeros(card, out);
    }
    product(card, a, b, out, precision)
}
