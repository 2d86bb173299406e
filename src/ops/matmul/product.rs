//! Products of two matrices, or of anything that `torch.matmul` takes.

use super::cube::*;
use super::factor::*;
use super::weights::Weights;
use crate::base::Format::ACL_FORMAT_FRACTAL_NZ;
use crate::base::Operand;
use crate::ops::prelude::*;

/// Plans `out = self @ mat2` for two matrices.
pub fn aclnnMm(card: &Card, self_: In, mat2: In, out: Out, cubeMathType: i8) -> Result<Plan> {
    check_types(card, [&self_, &mat2], &[&out], cubeMathType)?;
    check_matrices(&self_, &mat2)?;
    validate::shape_is(&out, &[self_.dims()[0], mat2.dims()[1]])?;
    let precision = single_precision(card, &self_, &mat2, &out, cubeMathType);
    product(card, self_, mat2, out, precision)
}

/// Plans `out = self @ vec` for a matrix and a vector.
pub fn aclnnMv(card: &Card, self_: In, vec: In, out: Out, cubeMathType: i8) -> Result<Plan> {
    validate::same_dtype(&out, &vec)?;
    if !self_.is_empty() {
        validate::same_dtype(&self_, &vec)?;
    }
    check_types(card, [&self_, &vec], &[&out], cubeMathType)?;
    validate::rank_within(&self_, 2..=2)?;
    validate::shape_is(&vec, &self_.dims()[1..])?;
    validate::shape_is(&out, &self_.dims()[..1])?;
    if self_.is_empty() {
        return zeros(card, out);
    }
    validate::packable(&self_)?;
    let precision = Precision::new(card, &self_, &vec, out.dtype(), cubeMathType);
    product(card, self_, vec.unsqueezed(1), out, precision)
}

/// Plans `out = self @ mat2`. The axes before the last two are broadcast, and a vector counts as a row or a column.
pub fn aclnnMatmul(card: &Card, self_: In, mat2: In, out: Out, cubeMathType: i8) -> Result<Plan> {
    check_types(card, [&self_, &mat2], &[&out], cubeMathType)?;
    check_tiled_type(&self_, &mat2)?;
    validate::rank_within(&self_, 1..=6)?;
    validate::rank_within(&mat2, 1..=6)?;
    same_depth(&self_, &mat2)?;
    let mut dims = batch_of(&self_, &mat2)?;
    not_tiled(&[&self_, &out])?;
    if self_.is_empty() || mat2.is_empty() {
        return zeros(card, out);
    }
    dims.extend(self_.dims().iter().nth_back(1).copied());
    dims.extend(mat2.dims().last().copied().filter(|_| mat2.rank() > 1));
    holds_result(card, &dims, &out).map_err(validate::in_planning)?;
    let precision = match (self_.rank(), mat2.rank()) {
        // Two vectors never reach the cube.
        (1, 1) => {
            let dtype = validate::common_type(&self_, &mat2)?;
            Precision { factors: dtype, rounding: Rounding::Exact, result: dtype }
        }
        (_, 1 | 2) => single_precision(card, &self_, &mat2, &out, cubeMathType),
        _ => Precision::new(card, &self_, &mat2, out.dtype(), cubeMathType),
    };
    let a = if self_.rank() == 1 { self_.unsqueezed(0) } else { self_ };
    product(card, a, if mat2.rank() == 1 { mat2.unsqueezed(1) } else { mat2 }, out, precision)
}

/// Plans `out = self @ mat2` for a matrix and a weight in FRACTAL_NZ.
#[doc(alias = "aclnn_matmul.h")]
pub fn aclnnMatmulWeightNz(card: &Card, self_: In, mat2: In, out: Out, cubeMathType: i8) -> Result<Plan> {
    let factor_types = if card.is(A2) {
        Dtypes::core_floats(card)
    } else {
        Dtypes::of(&[ACL_FLOAT16]).and_if(card.is(P950), &[ACL_BF16])
    };
    [&self_, &mat2].into_iter().try_for_each(|factor| validate::dtype_in(factor, factor_types))?;
    check_tiled_type(&self_, &mat2)?;
    if (cubeMathType, self_.dtype(), out.dtype()) == (KEEP_DTYPE, ACL_FLOAT, ACL_FLOAT16) {
        validate::same_dtype(&out, &self_)?;
    }
    validate::only_on(card, NEWER | P310P)?;
    validate::format_in(&mat2, &[ACL_FORMAT_FRACTAL_NZ])?;
    check_matrices(&self_, &mat2)?;
    tiled_storage(&mat2, 4, None)?;
    no_single_line(&mat2)?;
    check_types(card, [&self_, &mat2], &[&out], cubeMathType)?;
    let is_empty = self_.is_empty() || mat2.is_empty();
    if !is_empty {
        let stored = stored_dims(&mat2, is_transposed(&mat2));
        tiled_storage(&mat2, 4, Some(&tiled_dims(&stored, mat2.dtype().bits())))?;
        holds_result(card, &[self_.dims()[0], mat2.dims()[1]], &out)?;
    }
    // No cast follows the product.
    let widens = out.dtype() == ACL_FLOAT && card.is(NEWER) && are_same_halves(&self_, &mat2);
    if !out.is_empty() {
        let dtype =
            if !is_empty && (widens || cubeMathType == KEEP_DTYPE_TO_FLOAT) { ACL_FLOAT } else { self_.dtype() };
        validate::dtype_in(&out, Dtypes::of(&[dtype])).map_err(validate::in_planning)?;
    }
    let has_bfloat16 = [self_.dtype(), mat2.dtype()].contains(&ACL_BF16);
    let math = if cubeMathType == USE_FP16 && has_bfloat16 { KEEP_DTYPE } else { cubeMathType };
    let precision = Precision::new(card, &self_, &mat2, out.dtype(), math);
    if is_empty { zeros(card, out) } else { product(card, self_, mat2, out, precision) }
}

/// Plans `out = a @ b`. `out` has as many elements as the result.
pub(super) fn product(
    card: &Card,
    a: In,
    b: In,
    out: Out,
    Precision { rounding, result, .. }: Precision,
) -> Result<Plan> {
    let (b, weights) = Weights::of(b)?;
    whole(card, (plain(a), b, out), move |(a, b, mut out)| {
        matmul_then(
            &Matrix::of(&a).rounded(rounding),
            &weights.matrix(&b).rounded(rounding),
            &mut out,
            result,
            |_, _| {},
        )
    })
}

/// The plan of a sum without terms.
pub(super) fn zeros(card: &Card, out: Out) -> Result<Plan> {
    constant(card, 0.0.into(), out)
}

pub(super) fn check_matrices(a: &In, b: &In) -> Result<()> {
    validate::rank_within(a, 2..=2)?;
    validate::rank_within(b, 2..=2)?;
    same_depth(a, b)
}

/// Without a batch, a weight in tiles gives sums of the factors' own type.
pub(super) fn single_precision(card: &Card, a: &In, b: &In, out: &Out, math: i8) -> Precision {
    let precision = Precision::new(card, a, b, out.dtype(), math);
    if is_tiled(b) { Precision { result: precision.factors, ..precision } } else { precision }
}

fn check_tiled_type(a: &In, b: &In) -> Result<()> {
    let are_halves = Dtypes::HALVES.contains(&a.dtype()) && Dtypes::HALVES.contains(&b.dtype());
    if is_tiled(b) && are_halves { validate::same_dtype(b, a) } else { Ok(()) }
}

/// The card gives the result whatever shape `out` has.
fn holds_result(card: &Card, dims: &[usize], out: &Operand) -> Result<()> {
    if validate::saturating_count(dims) != out.element_count() {
        return validate::shape_is(out, dims);
    }
    let is_reshaped = !dims.iter().filter(|&&length| length != 1).eq(out.dims().iter().filter(|&&length| length != 1));
    validate::undocumented(card, is_reshaped, || {
        format!("out has shape {:?} for a result of shape {dims:?}", out.dims())
    });
    Ok(())
}
