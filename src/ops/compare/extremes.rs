//! The larger or the smaller of two values. A NaN in either is the result.

use super::relation::promote_by_rank;
use crate::ops::prelude::*;

/// Plans `out` = the larger of `self` and `other`, with broadcasting and type promotion.
pub fn aclnnMaximum(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    let dtype = check(card, &self_, &other, &out)?;
    let floats = formula!(floats, |a, b| if a < b || b.is_nan() { b } else { a });
    map(card, dtype, [self_, other], [out], floats.or(formula!([i64], |a, b| a.max(b))))
}

/// Plans `out` = the smaller of `self` and `other`, with broadcasting and type promotion.
pub fn aclnnMinimum(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    let dtype = check(card, &self_, &other, &out)?;
    let floats = formula!(floats, |a, b| if a > b || b.is_nan() { b } else { a });
    map(card, dtype, [self_, other], [out], floats.or(formula!([i64], |a, b| a.min(b))))
}

/// Gives the type to compare in.
fn check(card: &Card, input: &In, other: &In, out: &Out) -> Result<DataType> {
    validate::listed_for(card, NEWER | P310P | P910);
    for operand in [&**input, other, out] {
        validate::dtype_in(operand, Dtypes::BASIC.and_bfloat16(card))?;
    }
    let dtype = validate::promoted(promote_by_rank(card, input, other), input, other.name, other.dtype())?;
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    validate::broadcasts_to(&[input, other], out)?;
    // Register-based cores convert integers of one type before they compare them, which shows if they wrap.
    let converts_first = card.is(P950) && input.dtype() == other.dtype() && !validate::is_floating(out.dtype());
    Ok(if converts_first { out.dtype() } else { dtype })
}
