//! Rounding, and what it cuts off.

use crate::ops::prelude::*;
use crate::ops::shape::unchanged::passed_on;

/// Plans `out` = `self` rounded up.
pub fn aclnnCeil(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&self_, Dtypes::FLOATS.and_bfloat16(card))?;
    validate::keeps_shape(&self_, &out)?;
    map(card, self_.dtype(), [self_], [out], formula!(floats, |x| x.ceil()))
}

/// Plans rounding `selfRef` up.
pub fn aclnnInplaceCeil(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnCeil(card, input, out)
}

/// Plans `out` = `self` rounded down.
pub fn aclnnFloor(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_same_type(&self_, Dtypes::FLOATS.and(Dtypes::INTEGERS).and(Dtypes::WIDE_UNSIGNED).and_bfloat16(card), &out)?;
    validate::public_format(&[&self_, &out])?;
    if !validate::is_floating(self_.dtype()) {
        return passed_on(card, self_, out);
    }
    map(card, self_.dtype(), [self_], [out], formula!(floats, |x| x.floor()))
}

/// Plans rounding `selfRef` down.
pub fn aclnnInplaceFloor(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnFloor(card, input, out)
}

/// Plans `out` = `self` rounded towards zero.
pub fn aclnnTrunc(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_same_type(&self_, Dtypes::core_floats(card).and_if(card.is(P950), &[ACL_INT8, ACL_UINT8, ACL_INT32]), &out)?;
    map(card, self_.dtype(), [self_], [out], formula!([f32], |x| x.trunc()).or(formula!([i64], |x| x)))
}

/// Plans rounding `selfRef` towards zero.
pub fn aclnnInplaceTrunc(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnTrunc(card, input, out)
}

/// Plans `out = input - trunc(input)`.
pub fn aclnnFrac(card: &Card, input: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_same_type(&input, Dtypes::core_floats(card).and(Dtypes::INTEGERS), &out)?;
    map(card, input.dtype(), [input], [out], formula!([f32], |x| x - x.trunc()).or(formula!([i64], |_| 0i64)))
}

/// Plans `inputRef -= trunc(inputRef)`.
pub fn aclnnInplaceFrac(card: &Card, inputRef: InOut) -> Result<Plan> {
    let (input, out) = inputRef.split();
    aclnnFrac(card, input, out)
}

/// Plans `out` = the whole number nearest to `self`, and the even one for a tie.
pub fn aclnnRound(card: &Card, self_: In, out: Out) -> Result<Plan> {
    aclnnRoundDecimals(card, self_, 0, out)
}

/// Plans rounding `selfRef` to the nearest whole number.
pub fn aclnnInplaceRound(card: &Card, selfRef: Const<InOut>) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnRound(card, input, out)
}

/// Plans `out` = `self` rounded to so many `decimals`, with ties to even. A negative number rounds to tens and beyond.
#[doc(alias = "aclnn_round.h")]
pub fn aclnnRoundDecimals(card: &Card, self_: In, decimals: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_same_type(&self_, Dtypes::FLOATS.and(&[ACL_INT32, ACL_INT64]).and_if(!card.is(P910), &[ACL_BF16]), &out)?;
    validate::public_format(&[&self_, &out])?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    validate::format_kept(&self_, &out)?;
    validate::unlisted_bfloat16(card, &self_);
    let dtype = self_.dtype();
    validate::undocumented(card, dtype == ACL_INT64 && decimals < 0, || {
        format!("decimals is {decimals} for {dtype}, whose digits the card cuts off instead of rounding them")
    });
    let scale = 10f64.powf(decimals.unsigned_abs() as f64);
    // Older cores lose the sign of a zero.
    let zero = if card.is(P950) || dtype == ACL_DOUBLE { -0.0 } else { 0.0 };
    let floats = formula!(floats, |x| match decimals {
        0 => x.round_ties_even() + zero as T,
        1.. => (x * scale as T).round_ties_even() / scale as T,
        _ => (x / scale as T).round_ties_even() * scale as T,
    });
    let integers =
        formula!([i64], |x| if decimals < 0 { nearest_multiple(x, decimals.unsigned_abs(), dtype) } else { x });
    map(card, dtype, [self_], [out], floats.or(integers))
}

/// Plans rounding `selfRef` to so many `decimals`.
#[doc(alias = "aclnn_round.h")]
pub fn aclnnInplaceRoundDecimals(card: &Card, selfRef: InOut, decimals: i64) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnRoundDecimals(card, input, decimals, out)
}

fn check_same_type(input: &In, dtypes: Dtypes, out: &Out) -> Result<()> {
    validate::dtype_in(input, dtypes)?;
    validate::same_dtype(out, input)?;
    validate::keeps_shape(input, out)
}

/// Of `10 ^ digits`. One that `dtype` cannot hold becomes its least value.
fn nearest_multiple(value: i64, digits: u64, dtype: DataType) -> i64 {
    let step = 10i128.pow(digits.min(20) as u32);
    let (below, rest) = (i128::from(value).div_euclid(step), i128::from(value).rem_euclid(step));
    let nearest = (below + i128::from(2 * rest + (below & 1) > step)) * step;
    match dtype {
        ACL_INT32 => i32::try_from(nearest).unwrap_or(i32::MIN).into(),
        _ => i64::try_from(nearest).unwrap_or(i64::MIN),
    }
}
