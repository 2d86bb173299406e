//! The triangular root of a positive definite matrix.

use super::matrices::square;
use crate::base::status::ACL_ERROR_RT_VECTOR_CORE_EXCEPTION;
use crate::ops::prelude::*;

/// Plans `out` = the lower triangle `L` with `L @ L.T = self`, or its transpose if `upper`. Only that triangle of
/// `self` is used. The task fails if a matrix is not positive definite.
pub fn aclnnLinalgCholesky(card: &Card, self_: In, upper: bool, out: Out) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::listed_for(card, A2);
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&self_, Dtypes::core_floats(card))?;
    validate::one_public_format(&[&self_, &out])?;
    validate::rank_within(&self_, 2..=8)?;
    validate::shape_is(&out, self_.dims())?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let size = square(&self_)?;
    validate::within("the size of a matrix of self", size, 1..=8192)?;
    let mut order: Dims = (0..self_.rank()).collect();
    if upper {
        order[self_.rank() - 2..].reverse();
    }
    whole(card, (self_, Overwrites(out)), move |(input, mut out)| {
        let mut matrices = input.permuted(&order).dense::<f64>()?.into_owned();
        for (number, matrix) in matrices.chunks_mut(size * size).enumerate() {
            factorise(matrix, size).map_err(|minor| {
                let message = format!(
                    "matrix {number} of self must be positive definite; its leading minor of order {minor} is not"
                );
                Error::new(ACL_ERROR_RT_VECTOR_CORE_EXCEPTION, message)
            })?;
        }
        out.part(|out| out.permuted(&order)).store(&matrices)
    })
}

/// Fails with the order of the first leading minor that is not positive.
fn factorise(matrix: &mut [f64], size: usize) -> std::result::Result<(), usize> {
    for step in 0..size {
        let (done, rest) = matrix.split_at_mut(step * size);
        let row = &mut rest[..size];
        for (column, earlier) in done.chunks(size).enumerate() {
            row[column] = (row[column] - dot(&row[..column], earlier)) / earlier[column];
        }
        let remainder = row[step] - dot(&row[..step], row);
        if remainder.is_nan() || remainder <= 0.0 {
            return Err(step + 1);
        }
        row[step] = remainder.sqrt();
        row[step + 1..].fill(0.0);
    }
    Ok(())
}
