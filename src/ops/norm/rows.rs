//! What the operators that normalise the last axes have in common.

use crate::ops::prelude::*;

/// Checks that `gamma` has the last axes of `x`, and gives the shape of a statistic of the rows.
pub fn statistic_dims(x: &Operand, gamma: &Operand) -> Result<Vec<usize>> {
    validate::rank_within(x, 1..=8)?;
    validate::rank_within(gamma, 1..=x.rank())?;
    let (leading, trailing) = x.dims().split_at(x.rank() - gamma.rank());
    validate::shape_is(gamma, trailing).map(|()| [leading, &Dims::from_elem(1, gamma.rank())].concat())
}

pub fn warn_of_short_rows(card: &Card, x: &Operand) {
    let bytes = x.dims()[x.rank() - 1] * x.dtype().size();
    validate::undocumented(card, card.is(P310P) && bytes < 32, || format!("the last axis of x has {bytes} bytes"));
}

/// The inverse root of the mean square.
pub fn inverse_rms(row: &[f32], epsilon: f64) -> f32 {
    (dot(row, row) / row.len() as f32 + epsilon as f32).sqrt().recip()
}

/// Normalises each row and applies `gamma`, rounding after both steps to the type `steps`.
pub fn normalise(values: &mut [f32], gamma: &[f32], epsilon: f64, steps: DataType) {
    for row in values.chunks_mut(gamma.len()) {
        let scale = inverse_rms(row, epsilon);
        zip(row, gamma).for_each(|(x, gamma)| *x = ((*x * scale).rounded(steps) * gamma).rounded(steps));
    }
}
