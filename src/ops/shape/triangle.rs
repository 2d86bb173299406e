//! Keeps one triangle of each matrix.

use std::ops::Range;

use crate::ops::prelude::*;

/// Plans `out` = `self`, with zeros above the `diagonal`th diagonal of its last two axes.
pub fn aclnnTril(card: &Card, self_: In, diagonal: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check(card, &self_, &out)?;
    validate::rank_within(&self_, 2..=8)?;
    plan(card, self_, Keep::Lower, diagonal, out)
}

/// Plans zeros above the `diagonal`th diagonal of the last two axes of `selfRef`.
pub fn aclnnInplaceTril(card: &Card, selfRef: Const<InOut>, diagonal: i64) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnTril(card, input, diagonal, out)
}

/// Plans `out` = `self`, with zeros below the `diagonal`th diagonal of its last two axes.
pub fn aclnnTriu(card: &Card, self_: In, diagonal: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check(card, &self_, &out)?;
    validate::public_format(&[&self_])?;
    validate::rank_within(&self_, if self_.is_empty() { 0..=8 } else { 2..=8 })?;
    plan(card, self_, Keep::Upper, diagonal, out)
}

/// Plans zeros below the `diagonal`th diagonal of the last two axes of `selfRef`.
pub fn aclnnInplaceTriu(card: &Card, selfRef: InOut, diagonal: i64) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnTriu(card, input, diagonal, out)
}

fn check(card: &Card, source: &In, out: &Out) -> Result<()> {
    let dtypes = Dtypes::BASIC.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(card);
    validate::dtype_in(source, dtypes.and_if(card.is(P950), &[ACL_COMPLEX32, ACL_COMPLEX64]))?;
    validate::same_dtype(out, source)?;
    validate::same_format(out, source)?;
    validate::shape_is(out, source.dims())
}

#[derive(Clone, Copy)]
enum Keep {
    Lower,
    Upper,
}

fn plan(card: &Card, source: In, keep: Keep, diagonal: i64, out: Out) -> Result<Plan> {
    rearrange(card, (source, Overwrites(out)), move |(source, mut out)| {
        out.copy_from(&source)?;
        let (top, zero) = (out.dims().len() - 2, Element { dtype: out.dtype(), bytes: [0; 16] });
        let (height, width) = (out.dims()[top], out.dims()[top + 1]);
        let mut clear = |rows: Range<usize>, columns: Range<usize>| {
            out.part(|out| out.narrowed(top, rows).narrowed(top + 1, columns)).fill_with(zero)
        };
        // The two parts of row `r` meet before column `r + edge`. Only the rows of `crossed` have both.
        let edge = i128::from(diagonal) + i128::from(matches!(keep, Keep::Lower));
        let row_at = |column: usize| (column as i128 - edge).clamp(0, height as i128) as usize;
        let (mut crossed, column_in) = (row_at(1)..row_at(width), |row: usize| (row as i128 + edge) as usize);
        match keep {
            Keep::Lower => {
                clear(0..crossed.start, 0..width)?;
                crossed.try_for_each(|row| clear(row..row + 1, column_in(row)..width))
            }
            Keep::Upper => {
                clear(crossed.end..height, 0..width)?;
                crossed.try_for_each(|row| clear(row..row + 1, 0..column_in(row)))
            }
        }
    })
}
