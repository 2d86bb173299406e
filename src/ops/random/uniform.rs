//! Uniform distributions. The card draws both the real and the whole numbers as floats.

use std::ops::RangeInclusive;

use super::runs::{check_model, drawn};
use crate::kernels::philox::{Draws, fraction};
use crate::ops::prelude::*;

/// Plans filling `selfRef` with numbers spread evenly from `from` up to `to`.
pub fn aclnnInplaceUniform(
    card: &Card,
    selfRef: Const<Out>,
    from: f64,
    to: f64,
    seed: u64,
    offset: u64,
) -> Result<Plan> {
    const INTEGERS: &[DataType] = &[ACL_INT8, ACL_UINT8, ACL_INT16, ACL_INT32, ACL_INT64];
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&selfRef, Dtypes::FLOATS.and(INTEGERS).and_bfloat16(card))?;
    validate::rank_at_most(&selfRef, 8)?;
    validate::at_least("to", to, from)?;
    check_model(&selfRef).map_err(validate::as_null_pointer)?;
    let dtype = selfRef.dtype();
    check_bounds(card, dtype, from, to);
    let (bits, (from, to)) = (digits(dtype).min(24) - 1, (from as f32, to as f32));
    // The generator of A2 gets the bounds in the tensor's type, and leaves out the upper one.
    let is_half_open = card.is(A2);
    let (from, to) = if is_half_open { (from.rounded(dtype), to.rounded(dtype)) } else { (from, to) };
    let product_type = if card.is(P950) && dtype == ACL_FLOAT16 { dtype } else { ACL_FLOAT };
    let width = (to - from).rounded(product_type);
    let start = from.rounded(product_type);
    let value = move |word: u32| {
        let value = ((fraction(word, bits) * width).rounded(product_type) + start).rounded(dtype);
        if is_half_open && value >= to { from } else { value }
    };
    drawn(card, selfRef, Draws::new(seed as i64, offset as i64), move |words| words.map(value))
}

/// Plans filling `selfRef` with whole numbers from `from` up to `to`, which is left out.
pub fn aclnnInplaceRandom(
    card: &Card,
    selfRef: Const<Out>,
    from: i64,
    to: i64,
    seed: i64,
    offset: i64,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&selfRef, Dtypes::BASIC.and(&[ACL_BF16]).and_if(!card.is(P950), Dtypes::COMPLEX))?;
    validate::rank_at_most(&selfRef, 8)?;
    validate::require(from < to, || format!("from is {from}; it must be less than to, which is {to}"))?;
    check_model(&selfRef).map_err(validate::as_null_pointer)?;
    validate::unlisted_bfloat16(card, &selfRef);
    let (dtype, draws) = (selfRef.dtype(), Draws::new(seed, offset));
    check_bounds(card, dtype, from as f64, (to - 1) as f64);
    let (from, to) = narrowed(dtype, from, to);
    let (low, high) = (from as f32, to as f32);
    let real = move |word: u32| fraction(word, 23) * high - (fraction(word, 23) * low - low);
    if dtype == ACL_BOOL {
        return drawn(card, selfRef, draws, move |words| words.map(|word| real(word).round_ties_even()));
    }
    let whole = move |word: u32| (real(word) as i64).min(to.saturating_sub(1)).max(from);
    drawn(card, selfRef, draws, move |words| words.map(whole))
}

/// The bits of a floating type's significand, and all 64 for any other type.
fn digits(dtype: DataType) -> u32 {
    match dtype {
        ACL_BF16 => 8,
        ACL_FLOAT16 => 11,
        ACL_FLOAT => 24,
        ACL_DOUBLE => 53,
        _ => 64,
    }
}

/// Moves each bound inwards by a step of `dtype`, if the numbers beside it would be rounded out of the range.
fn narrowed(dtype: DataType, from: i64, to: i64) -> (i64, i64) {
    let rounded = |value: i64| match dtype {
        ACL_BF16 | ACL_FLOAT16 | ACL_FLOAT => (value as f32).rounded(dtype) as i64,
        ACL_DOUBLE => value as f64 as i64,
        _ => value,
    };
    let step = |value: i64| 1 << (value.unsigned_abs().max(1).ilog2() + 1).saturating_sub(digits(dtype));
    let (second, last) = (rounded(from + 1), rounded(to - 1));
    let from = if second < from { second.saturating_add(step(from + 1)) } else { from };
    (from, if last >= to { last.saturating_sub(step(to - 1)) } else { to })
}

fn check_bounds(card: &Card, dtype: DataType, first: f64, last: f64) {
    let allowed: RangeInclusive<f64> = match dtype {
        ACL_BOOL => 0.0..=1.0,
        ACL_UINT8 => 0.0..=255.0,
        ACL_INT8 => -128.0..=127.0,
        ACL_INT16 => i16::MIN.into()..=i16::MAX.into(),
        ACL_INT32 => i32::MIN.into()..=i32::MAX.into(),
        ACL_FLOAT16 => -65504.0..=65504.0,
        ACL_BF16 | ACL_FLOAT => f32::MIN.into()..=f32::MAX.into(),
        _ => return,
    };
    validate::undocumented(card, card.is(P950) && !(allowed.contains(&first) && allowed.contains(&last)), || {
        format!("the range from {first} to {last} exceeds {dtype}")
    });
}
