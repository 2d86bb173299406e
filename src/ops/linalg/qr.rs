//! The QR decomposition, by Householder reflections with the signs that LAPACK gives them.

use super::matrices::*;
use crate::ops::prelude::*;

/// Plans `Q @ R = self`, with orthonormal columns and an upper triangle. `mode` is 0 for as few columns as are needed,
/// 1 for a square `Q`, or 2 for `R` alone. A null gives 561103.
pub fn aclnnLinalgQr(card: &Card, self_: In, mode: i64, Q: Out, R: Out) -> Result<Plan> {
    validate::listed_for(card, A2 | P910);
    validate::undocumented(card, !(0..=2).contains(&mode), || format!("mode is {mode}"));
    plan(card, self_, [mode == 1, mode != 2], Q, R)
}

/// Plans `Q @ R = self`, with orthonormal columns and an upper triangle. Without `some`, `Q` is square.
/// A null gives 561103.
pub fn aclnnQr(card: &Card, self_: In, some: bool, Q: Out, R: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    plan(card, self_, [!some, true], Q, R)
}

fn plan(card: &Card, source: In, [is_full, has_q]: [bool; 2], q: Out, r: Out) -> Result<Plan> {
    validate::dtypes_in(&[&source, &q, &r], Dtypes::INEXACT)?;
    validate::rank_within(&source, 2..=8)?;
    let (batch, [height, width]) = split(&source)?;
    let depth = if is_full { height } else { height.min(width) };
    validate::shape_is(&q, &if has_q { [batch, &[height, depth]].concat() } else { vec![0] })?;
    validate::shape_is(&r, &[batch, &[depth, width]].concat())?;
    let formula = formula!([f64, Complex64], |[x], [q, r]| {
        let mut columns = columns_of(x, width);
        let reflections = triangulate(&mut columns);
        store(&columns, r);
        store(&basis(&reflections, height, if has_q { depth } else { 0 }), q);
    });
    rows(card, widest(source.dtype()), Axes::last(source.dims(), 2), [source], [has_q.then_some(q), Some(r)], formula)
}

/// `I - scale * normal * normal^H`, on as many of the last rows as `normal` has.
pub(super) struct Reflection<T> {
    scale: T,
    normal: Vec<T>,
}

impl<T: Field> Reflection<T> {
    fn apply(&self, scale: T, column: &mut [T]) {
        let first = column.len() - self.normal.len();
        let factor = scale * inner(&self.normal, &column[first..]);
        subtract_multiple(&mut column[first..], factor, &self.normal);
    }
}

/// Turns the columns into those of `R`, whose diagonal is real. Gives the reflections whose product is `Q`.
pub(super) fn triangulate<T: Field>(columns: &mut [Vec<T>]) -> Vec<Reflection<T>> {
    let mut reflections = Vec::new();
    for step in 0..columns.len().min(columns.first().map_or(0, Vec::len)) {
        let (column, later) = columns[step..].split_first_mut().expect("a column for each step");
        let (head, tail) = (column[step], length(&column[step + 1..]));
        if tail == 0.0 && head.im() == 0.0 {
            continue;
        }
        let diagonal = T::real(-libm::hypot(head.abs(), tail).copysign(head.re()));
        let below = column[step + 1..].iter().map(|&value| value / (head - diagonal));
        let normal = std::iter::once(T::real(1.0)).chain(below).collect();
        let reflection = Reflection { scale: (diagonal - head) / diagonal, normal };
        later.iter_mut().for_each(|column| reflection.apply(reflection.scale.conj(), column));
        column[step] = diagonal;
        column[step + 1..].fill(T::real(0.0));
        reflections.push(reflection);
    }
    reflections
}

/// The first `count` columns of `Q`.
pub(super) fn basis<T: Field>(reflections: &[Reflection<T>], height: usize, count: usize) -> Columns<T> {
    let mut columns = identity(height, count);
    for column in &mut columns {
        reflections.iter().rev().for_each(|reflection| reflection.apply(reflection.scale, column));
    }
    columns
}
