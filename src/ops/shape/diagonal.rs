//! Reads and makes diagonals. A positive `diagonal` lies above the main one.

use crate::ops::prelude::*;

/// Plans `out` = a `diagonal` of `self` if that is a matrix, and otherwise what `aclnnDiagFlat` makes of it.
pub fn aclnnDiag(card: &Card, self_: In, diagonal: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, dtypes(card))?;
    validate::same_dtype(&out, &self_)?;
    validate::rank_at_most(&self_, 2)?;
    let just_misses =
        self_.rank() == 2 && diagonal != 0 && self_.dims()[usize::from(diagonal > 0)] as u64 == diagonal.unsigned_abs();
    if self_.is_empty() && diagonal == 0 || just_misses {
        return Ok(Plan::empty());
    }
    if self_.is_empty() {
        validate::dtype_in(&out, Dtypes::BASIC.and(&[ACL_BF16]))?;
        return constant(card, 0.0.into(), out);
    }
    if self_.rank() < 2 {
        validate::shape_fits(&out, &square(&self_, diagonal))?;
        return spread(card, self_, diagonal, out);
    }
    let taken = diagonal_of(&self_, diagonal);
    validate::shape_fits(&out, taken.dims())?;
    rearrange(card, (taken, out), |(taken, mut out)| out.copy_from(&taken))
}

/// Plans `out` = a square of zeros with the elements of `self` on a `diagonal`. A null gives 561103.
pub fn aclnnDiagFlat(card: &Card, self_: In, diagonal: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2 | P310P | P910);
    for tensor in [&*self_, &*out] {
        validate::dtype_in(tensor, dtypes(card))?;
        validate::rank_at_most(tensor, 8)?;
    }
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    validate::result_fits(&square(&self_, diagonal), &out)?;
    spread(card, self_, diagonal, out)
}

fn dtypes(card: &Card) -> Dtypes {
    Dtypes::BASIC.and(&[ACL_COMPLEX64]).and_bfloat16(card)
}

fn square(values: &In, diagonal: i64) -> [usize; 2] {
    [values.element_count() + diagonal.unsigned_abs() as usize; 2]
}

fn spread(card: &Card, values: In, diagonal: i64, out: Out) -> Result<Plan> {
    let out = out.broadcast_to(&square(&values, diagonal));
    rearrange(card, (values, out), move |(values, mut out)| {
        out.fill_with(0.0.into())?;
        out.part(|out| diagonal_of(out, diagonal).unflattened(0, values.dims())).copy_from(&values)
    })
}

fn diagonal_of<M: Restride>(matrix: &M, diagonal: i64) -> M {
    let ((dims, strides), axis, offset) =
        (matrix.geometry(), usize::from(diagonal > 0), diagonal.unsigned_abs() as usize);
    let length = dims[axis].saturating_sub(offset).min(dims[1 - axis]);
    let stride = if length > 1 { strides[0] + strides[1] } else { 0 };
    matrix.restrided(&[length], &[stride], if length > 0 { offset * strides[axis] } else { 0 })
}
