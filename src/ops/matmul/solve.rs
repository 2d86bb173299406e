//! Triangular systems of equations.

use num_complex::ComplexFloat;

use super::factor::batch_of;
use crate::ops::prelude::*;

/// Plans solving `A @ xOut = self`, with one triangle of `A`, or its conjugate transpose. `mOut` gets `A`, broadcast.
/// A null gives 561103.
pub fn aclnnTriangularSolve(
    card: &Card,
    self_: In,
    A: In,
    upper: bool,
    transpose: bool,
    unitriangular: bool,
    xOut: Out,
    mOut: Option<Out>,
) -> Result<Plan> {
    let (a, b, x) = (A, self_, xOut);
    check_arguments(card, &b, &a, &x, mOut.as_ref())?;
    if a.is_empty() || b.is_empty() {
        return Ok(Plan::empty());
    }
    if unitriangular {
        validate::dtype_in(&a, Dtypes::of(&[ACL_FLOAT]))?;
    }
    mOut.iter().try_for_each(|copy| validate::format_kept(&a, copy))?;
    validate::format_kept(&b, &x)?;
    let (dtype, size, axes) = (b.dtype(), a.dims()[a.rank() - 1], Axes::last(x.dims(), 2));
    let formula = formula!(inexact, |[b, a], [x, copy]| {
        fill(copy, a.iter().copied());
        x.copy_from_slice(b);
        substitute(x, size, upper != transpose, |row, column| {
            let value = if transpose { ComplexFloat::conj(a[column * size + row]) } else { a[row * size + column] };
            // The card masks the diagonal by a product, so what is not finite there makes a NaN.
            if unitriangular && row == column { value * T::from(0.0) + T::from(1.0) } else { value }
        });
    });
    rows(card, dtype, axes, [b, a], [Some(x), mOut], formula)
}

fn check_arguments(card: &Card, b: &In, a: &In, x: &Out, copy: Option<&Out>) -> Result<()> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(b, Dtypes::of(&[ACL_FLOAT, ACL_DOUBLE]).and(Dtypes::COMPLEX))?;
    [&**a, x].into_iter().chain(copy.map(|copy| &**copy)).try_for_each(|other| validate::same_dtype(other, b))?;
    [&**b, a, x].into_iter().try_for_each(|matrices| validate::rank_within(matrices, 2..=8))?;
    let &[size, columns] = b.dims().last_chunk().expect("two axes");
    validate::shape_is(a, &[&a.dims()[..a.rank() - 2], &[size, size]].concat())?;
    let batch = batch_of(a, b)?;
    validate::shape_is(x, &[&batch[..], &[size, columns]].concat())?;
    copy.map_or(Ok(()), |copy| validate::shape_is(copy, &[&batch[..], &[size, size]].concat()))
}

/// Turns the `size` rows of the right side into those of the solution, from the last if the matrix is upper.
pub fn substitute<T: ComplexFloat>(x: &mut [T], size: usize, is_upper: bool, element: impl Fn(usize, usize) -> T) {
    let width = x.len() / size;
    for step in 0..size {
        let row = if is_upper { size - 1 - step } else { step };
        let (before, rest) = x.split_at_mut(row * width);
        let (unknown, after) = rest.split_at_mut(width);
        let (first, solved) = if is_upper { (row + 1, after) } else { (0, before) };
        for (column, known) in (first..).zip(solved.chunks_exact(width)) {
            let factor = element(row, column);
            zip(&mut *unknown, known).for_each(|(value, &known)| *value = *value - factor * known);
        }
        let diagonal = element(row, row);
        unknown.iter_mut().for_each(|value| *value = *value / diagonal);
    }
}
