//! Inverses and determinants, by Gaussian elimination with partial pivoting.

use super::matrices::{Field, WIDE, square, subtract_multiple, widest};
use crate::ops::matmul::solve::substitute;
use crate::ops::prelude::*;

/// Plans `out` = the inverse of each matrix of `self`. That of a singular one is not finite.
pub fn aclnnInverse(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(&self_, Dtypes::INEXACT)?;
    validate::can_hold(out.name, out.dtype(), "the result", self_.dtype())?;
    validate::keeps_shape(&self_, &out)?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let size = square(&self_)?;
    let formula = formula!([f64, Complex64], |[x], [inverse, triangle]| {
        triangle.copy_from_slice(x);
        fill(inverse, (0..).map(|at: usize| T::real(f64::from(at.is_multiple_of(size + 1)))));
        eliminate(triangle, size, inverse);
        substitute(inverse, size, true, |row, column| triangle[row * size + column]);
    });
    rows(card, widest(self_.dtype()), Axes::last(self_.dims(), 2), [self_], [Some(out), None], formula)
}

/// Plans the sign of the determinant of each matrix of `self`, and the logarithm of its magnitude.
pub fn aclnnSlogdet(card: &Card, self_: In, signOut: Out, logOut: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let size = check_determinant(&self_, &[&signOut, &logOut])?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let formula =
        formula!([f64, Complex64], |[x], [sign, log, triangle]| [sign[0], log[0]] = determinant(x, size, triangle));
    let outputs = [Some(signOut), Some(logOut), None];
    rows(card, widest(self_.dtype()), Axes::last(self_.dims(), 2), [self_], outputs, formula)
}

/// Plans `out` = the logarithm of the determinant of each matrix of `self`.
pub fn aclnnLogdet(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let size = check_determinant(&self_, &[&out])?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let formula = formula!([f64, Complex64], |[x], [y, triangle]| {
        let [sign, log] = determinant(x, size, triangle);
        y[0] = log + sign.ln();
    });
    rows(card, widest(self_.dtype()), Axes::last(self_.dims(), 2), [self_], [Some(out), None], formula)
}

/// Gives the number of rows.
fn check_determinant(source: &In, outputs: &[&Out]) -> Result<usize> {
    validate::dtype_in(source, WIDE)?;
    for out in outputs {
        validate::dtype_in(out, WIDE)?;
        validate::can_hold(out.name, out.dtype(), "the result", source.dtype())?;
    }
    let size = square(source)?;
    outputs.iter().try_for_each(|out| validate::shape_is(out, &source.dims()[..source.rank() - 2])).map(|()| size)
}

/// Gives its sign and the logarithm of its magnitude. `triangle` is room for a matrix.
fn determinant<T: Field>(matrix: &[T], size: usize, triangle: &mut [T]) -> [T; 2] {
    triangle.copy_from_slice(matrix);
    let parity = eliminate(triangle, size, &mut []);
    let (sign, log) = triangle
        .iter()
        .step_by(size + 1)
        .fold((T::real(parity), 0.0), |(sign, log), pivot| (sign * pivot.phase(), log + libm::log(pivot.abs())));
    [if log == f64::NEG_INFINITY { T::real(0.0) } else { sign }, T::real(log)]
}

/// Makes `matrix` upper triangular, with the same steps on the rows of `right`. Gives the sign of its exchanges.
fn eliminate<T: Field>(matrix: &mut [T], size: usize, right: &mut [T]) -> f64 {
    let (width, mut parity) = (right.len() / size, 1.0);
    for step in 0..size {
        let magnitude = |row: usize| matrix[row * size + step].abs();
        let best = (step..size).fold(step, |best, row| if magnitude(row) > magnitude(best) { row } else { best });
        if best != step {
            (0..size).for_each(|column| matrix.swap(step * size + column, best * size + column));
            (0..width).for_each(|column| right.swap(step * width + column, best * width + column));
            parity = -parity;
        }
        let (done, below) = matrix.split_at_mut((step + 1) * size);
        let (right_done, right_below) = right.split_at_mut((step + 1) * width);
        let pivot_row = &done[step * size + step..];
        for (number, row) in below.chunks_mut(size).enumerate().filter(|_| pivot_row[0].abs() != 0.0) {
            let factor = row[step] / pivot_row[0];
            subtract_multiple(&mut row[step..], factor, pivot_row);
            subtract_multiple(&mut right_below[number * width..][..width], factor, &right_done[step * width..]);
        }
    }
    parity
}
