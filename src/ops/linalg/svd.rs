//! The singular value decomposition, by one-sided Jacobi rotations.

use super::matrices::*;
use super::qr::{basis, triangulate};
use crate::ops::prelude::*;

/// Far more than convergence takes.
const MOST_SWEEPS: usize = 60;

/// Plans `u @ diag(sigma) @ v^H = input`, with `sigma` falling. With `fullMatrices`, `u` and `v` are square; without
/// `computeUV`, they are left alone.
pub fn aclnnSvd(
    card: &Card,
    input: In,
    fullMatrices: bool,
    computeUV: bool,
    sigma: Out,
    u: Out,
    v: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(&input, WIDE)?;
    validate::typed_like(&input, &[&sigma, &u, &v])?;
    validate::rank_within(&input, 2..=8)?;
    let (batch, [height, width]) = split(&input)?;
    let depth = height.min(width);
    validate::shape_is(&sigma, &[batch, &[depth]].concat())?;
    for (out, size) in [(&u, height), (&v, width)].into_iter().filter(|_| computeUV) {
        validate::shape_is(out, &[batch, &[size, if fullMatrices { size } else { depth }]].concat())?;
    }
    if input.is_empty() {
        return Ok(Plan::empty());
    }
    let long_count = computeUV.then_some(if fullMatrices { height.max(width) } else { depth });
    let formula = formula!([f64, Complex64], |[x], [sigma, u, v]| decompose(x, width, long_count, [sigma, u, v]));
    let outputs = [Some(sigma), computeUV.then_some(u), computeUV.then_some(v)];
    rows(card, widest(input.dtype()), Axes::last(input.dims(), 2), [input], outputs, formula)
}

/// `long_count` is the number of vectors that are wanted on the longer side, if any are.
fn decompose<T: Field>(matrix: &[T], width: usize, long_count: Option<usize>, [sigma, u, v]: [&mut [T]; 3]) {
    // A wide matrix is decomposed as its conjugate transpose.
    let is_wide = matrix.len() / width < width;
    let mut columns = match is_wide {
        true => matrix.chunks(width).map(|row| row.iter().map(|value| value.conj()).collect()).collect(),
        false => columns_of(matrix, width),
    };
    let scale = length(matrix).max(f64::MIN_POSITIVE);
    columns.iter_mut().flatten().for_each(|value| *value = *value * T::real(scale.recip()));
    let (height, depth) = (columns[0].len(), columns.len());
    let mut short = identity(if long_count.is_some() { depth } else { 0 }, depth);
    orthogonalise(&mut columns, &mut short);

    let mut triples: Vec<_> = zip(columns, short).map(|(column, vector)| (length(&column), column, vector)).collect();
    triples.sort_by(|a, b| b.0.total_cmp(&a.0));
    fill(sigma, triples.iter().map(|triple| T::real(triple.0 * scale)));
    let Some(long_count) = long_count else { return };
    // Reflections give orthonormal vectors also where a singular value is zero, and beyond the last one.
    let (mut columns, short): (Columns<T>, Columns<T>) = triples.into_iter().map(|(_, a, b)| (a, b)).unzip();
    let mut long = basis(&triangulate(&mut columns), height, long_count);
    for (at, (vector, column)) in zip(&mut long, &columns).enumerate() {
        turn(vector, column[at].phase());
    }
    let (mut left, mut right) = if is_wide { (short, long) } else { (long, short) };
    // Each pair has a free sign, which is chosen to make the largest element of `v` positive.
    for (left, right) in zip(&mut left, &mut right) {
        let largest = right.iter().fold(right[0], |best, &value| if value.abs() > best.abs() { value } else { best });
        turn(left, largest.phase().conj());
        turn(right, largest.phase().conj());
    }
    store(&left, u);
    store(&right, v);
}

fn turn<T: Field>(vector: &mut [T], phase: T) {
    vector.iter_mut().for_each(|value| *value = *value * phase);
}

/// Rotates pairs of `columns`, whose norm is at most 1, until all are orthogonal, and those of `others` with them.
fn orthogonalise<T: Field>(columns: &mut [Vec<T>], others: &mut [Vec<T>]) {
    let (count, tolerance) = (columns.len(), f64::EPSILON * (columns[0].len() as f64).sqrt());
    for _ in 0..MOST_SWEEPS {
        let mut is_done = true;
        for (first, second) in (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second))) {
            let (a, b) = (&columns[first], &columns[second]);
            let (a_square, b_square, overlap) = (inner(a, a).re(), inner(b, b).re(), inner(a, b));
            if overlap.abs() > tolerance * (a_square * b_square).sqrt() + f64::EPSILON.powi(3) {
                let cotangent = (b_square - a_square) / (2.0 * overlap.abs());
                let tangent = cotangent.signum() / (cotangent.abs() + libm::hypot(1.0, cotangent));
                let cosine = T::real(libm::hypot(1.0, tangent).recip());
                let sine = cosine * T::real(tangent) * overlap.phase();
                for matrix in [&mut *columns, &mut *others] {
                    let [a, b] = matrix.get_disjoint_mut([first, second]).expect("two columns");
                    zip(a, b).for_each(|(a, b)| (*a, *b) = (cosine * *a - sine.conj() * *b, sine * *a + cosine * *b));
                }
                is_done = false;
            }
        }
        if is_done {
            return;
        }
    }
}
