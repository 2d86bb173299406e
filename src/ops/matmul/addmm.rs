//! `beta * self + alpha * (a @ b)`, for matrices and for batches.

use super::addend::{Addend, broadcast_with};
use super::batch::check_batches;
use super::cube::*;
use super::factor::*;
use super::product::{check_matrices, single_precision};
use super::weights::Weights;
use crate::base::Format::{ACL_FORMAT_FRACTAL_NZ, ACL_FORMAT_ND};
use crate::ops::prelude::*;

/// Plans `out = beta * self + alpha * (mat1 @ mat2)`, with `self` broadcast.
pub fn aclnnAddmm(
    card: &Card,
    self_: In,
    mat1: In,
    mat2: In,
    beta: Scalar,
    alpha: Scalar,
    out: Out,
    cubeMathType: i8,
) -> Result<Plan> {
    check_types(card, [&mat1, &mat2], &[&self_, &out], cubeMathType)?;
    check_matrices(&mat1, &mat2)?;
    not_tiled(&[&self_])?;
    check_fused_math(card, cubeMathType)?;
    let sum = Sum::new(self_, [mat1, mat2], [beta, alpha], out, cubeMathType)?;
    let precision = single_precision(card, &sum.a, &sum.b, &sum.out, cubeMathType);
    sum.of_matrices(card, precision)
}

/// Plans `selfRef = beta * selfRef + alpha * (mat1 @ mat2)`.
pub fn aclnnInplaceAddmm(
    card: &Card,
    selfRef: Const<InOut>,
    mat1: In,
    mat2: In,
    beta: Scalar,
    alpha: Scalar,
    cubeMathType: i8,
) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnAddmm(card, input, mat1, mat2, beta, alpha, out, cubeMathType)
}

/// As `aclnnAddmm`, for a weight `mat2` in FRACTAL_NZ.
#[doc(alias = "aclnn_addmm.h")]
pub fn aclnnAddmmWeightNz(
    card: &Card,
    self_: In,
    mat1: In,
    mat2: In,
    beta: Scalar,
    alpha: Scalar,
    out: Out,
    cubeMathType: i8,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    [&self_, &mat1].into_iter().try_for_each(|input| validate::format_in(input, &[ACL_FORMAT_ND]))?;
    validate::format_in(&mat2, &[ACL_FORMAT_FRACTAL_NZ])?;
    validate::of_type(&mat1, Dtypes::HALVES)?;
    validate::same_dtype(&mat2, &mat1)?;
    check_types(card, [&mat1, &mat2], &[&self_, &out], cubeMathType)?;
    check_matrices(&mat1, &mat2)?;
    tiled_storage(&mat2, 4, Some(&tiled_dims(mat2.dims(), 16)))?;
    no_single_line(&mat2)?;
    let precision = Precision::new(card, &mat1, &mat2, out.dtype(), cubeMathType);
    Sum::new(self_, [mat1, mat2], [beta, alpha], out, cubeMathType)?.of_matrices(card, precision)
}

/// Plans `out[i] = beta * self[i] + alpha * (batch1[i] @ batch2[i])`, with `self` and `batch2` broadcast.
pub fn aclnnBaddbmm(
    card: &Card,
    self_: In,
    batch1: In,
    batch2: In,
    beta: Scalar,
    alpha: Scalar,
    out: Out,
    cubeMathType: i8,
) -> Result<Plan> {
    check_types(card, [&batch1, &batch2], &[&self_, &out], cubeMathType)?;
    check_batches(&batch1, &batch2)?;
    let dims = [batch1.dims()[0], batch1.dims()[1], batch2.dims()[2]];
    if self_.is_empty() != dims.contains(&0) {
        let own = self_.dims();
        return Err(Error::invalid(format!(
            "{} has shape {own:?} and the product has {dims:?}; both or neither must be empty",
            self_.name
        )));
    }
    let broadcast = broadcast_with(&self_, &dims)?;
    validate::shape_is(&out, &broadcast)?;
    if zip(&broadcast, dims).any(|(&length, own)| own == 1 && length != 1) {
        validate::shape_is(&out, &dims)?;
    }
    validate::same_format(&batch2, &batch1)?;
    validate::same_format(&out, &batch1)?;
    check_fused_math(card, cubeMathType)?;
    let sum = Sum::new(self_, [batch1, batch2], [beta, alpha], out, cubeMathType)?;
    if dims.contains(&0) {
        return Ok(Plan::empty());
    }
    // The checks go by the batch of `batch1` alone.
    let product = [batch_of(&sum.a, &sum.b)?[0], dims[1], dims[2]];
    if is_near(sum.beta, 0.0) || sum.out.element_count() != validate::saturating_count(&product) {
        validate::result_fits(&product, &sum.out)?;
    }
    let precision = Precision::new(card, &sum.a, &sum.b, sum.out.dtype(), cubeMathType);
    let is_wide = card.is(NEWER) && are_same_halves(&sum.a, &sum.b) && sum.is_wide(card.is(A2));
    sum.plan(card, precision, is_wide)
}

/// Plans `selfRef[i] = beta * selfRef[i] + alpha * (batch1[i] @ batch2[i])`.
pub fn aclnnInplaceBaddbmm(
    card: &Card,
    selfRef: Const<InOut>,
    batch1: In,
    batch2: In,
    beta: Scalar,
    alpha: Scalar,
    cubeMathType: i8,
) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnBaddbmm(card, input, batch1, batch2, beta, alpha, out, cubeMathType)
}

fn check_fused_math(card: &Card, math: i8) -> Result<()> {
    if math == USE_FP32_ADD && !card.is(NEWER) {
        return Err(Error::invalid(format!("cubeMathType is 4; on {} it must be from 0 to 3", card.product.name)));
    }
    Ok(())
}

/// The card skips a step whose factor is this close to having no effect.
pub(super) fn is_near(factor: f32, value: f32) -> bool {
    (factor - value).abs() <= f32::EPSILON
}

pub(super) struct Sum {
    addend: In,
    a: In,
    b: In,
    beta: f32,
    alpha: f32,
    out: Out,
    math: i8,
}

impl Sum {
    pub fn new(addend: In, [a, b]: [In; 2], factors: [Scalar; 2], out: Out, math: i8) -> Result<Sum> {
        let [beta, alpha] = factors.map(value_of);
        Ok(Sum { addend, a, b, beta: beta?, alpha: alpha?, out, math })
    }

    /// Whether 16-bit factors have every later step done in FLOAT.
    fn is_wide(&self, has_fp32_add: bool) -> bool {
        self.out.dtype() == ACL_FLOAT || has_fp32_add && self.math == USE_FP32_ADD
    }

    fn of_matrices(self, card: &Card, mut precision: Precision) -> Result<Plan> {
        let Sum { addend, a, b, beta, alpha, out, math } = &self;
        let dims = [a.dims()[0], b.dims()[1]];
        validate::rank_at_most(addend, 2)?;
        if addend.storage_rank() == 0 {
            return Err(Error::invalid(format!(
                "the storage shape of {} has no dimensions; it must have one",
                addend.name
            )));
        }
        let broadcast = broadcast_with(addend, &dims)?;
        if !(dims.contains(&0) && out.is_empty() || out.dims().starts_with(&dims) && !dims.contains(&0)) {
            validate::shape_is(out, &dims)?;
        }
        if addend.is_empty() || out.is_empty() {
            return Ok(Plan::empty());
        }
        let (skips_product, beta) = (a.is_empty() || is_near(*alpha, 0.0), *beta);
        validate::result_fits(if skips_product || !is_near(beta, 0.0) { &broadcast } else { &dims }, out)?;
        if skips_product {
            return map(card, addend.dtype(), [self.addend], [self.out], formula!([f32], |x| x * beta));
        }
        let is_wide = card.is(NEWER) && are_same_halves(a, b) && self.is_wide(true);
        let is_row = addend.dims().last() == Some(&dims[1]) && addend.element_count() == dims[1];
        if is_row && is_near(*alpha, 1.0) && is_near(beta, 1.0) {
            // The cube starts its sums from a bias.
            let via = precision.result;
            return self.plan_steps(card, precision.rounding, [ACL_FLOAT, ACL_FLOAT, via]);
        }
        let keeps_sums = card.is(A2) && are_same_halves(a, b) && matches!(*math, KEEP_DTYPE | USE_HF32);
        if keeps_sums && !is_near(beta, 0.0) && !is_tiled(b) {
            precision.result = ACL_FLOAT;
        }
        self.plan(card, precision, is_wide)
    }

    fn plan(self, card: &Card, precision: Precision, is_wide: bool) -> Result<Plan> {
        let [addend, product] = if is_wide { [ACL_FLOAT; 2] } else { [self.addend.dtype(), precision.result] };
        let total = if is_near(self.beta, 0.0) || addend == product { product } else { ACL_FLOAT };
        self.plan_steps(card, precision.rounding, [addend, product, total])
    }

    /// The types are those to which the scaled addend, the product and their sum are rounded.
    pub fn plan_steps(self, card: &Card, rounding: Rounding, [scaled, product, total]: [DataType; 3]) -> Result<Plan> {
        let Sum { addend, a, b, beta, alpha, out, .. } = self;
        let (addend, (b, weights)) = (Some(addend).filter(|_| !is_near(beta, 0.0)), Weights::of(b)?);
        let dims = Dims::from_slice(out.dims());
        whole(card, (addend, Overwrites(out), plain(a), b), move |(addend, mut out, a, b)| {
            let values =
                addend.as_ref().map(|it| it.dense().map(|values| Addend::new(values, it.dims(), &dims))).transpose()?;
            let (a, b) = (Matrix::of(&a).rounded(rounding), weights.matrix(&b).rounded(rounding));
            matmul_then(&a, &b, &mut out, total, |first, sums| match &values {
                Some(values) => values
                    .apply(first, sums, |sum, value| (beta * value).rounded(scaled) + alpha * sum.rounded(product)),
                None => sums.iter_mut().for_each(|sum| *sum = alpha * sum.rounded(product)),
            })
        })
    }
}
