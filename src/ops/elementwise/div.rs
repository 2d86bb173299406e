//! Quotients, element by element.

use crate::ops::prelude::*;

/// The values of `mode`.
const EXACT: i32 = 0;
const TOWARDS_ZERO: i32 = 1;
pub(super) const DOWNWARDS: i32 = 2;

/// Plans `out = self / other`, with broadcasting and type promotion. Integers are divided as FLOAT.
pub fn aclnnDiv(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310B | P910);
    let common = check_tensors(card, &self_, &other, EXACT, &out)?;
    divide(card, validate::floating(common), [self_.into(), other.into()], EXACT, out)
}

/// Plans `selfRef /= other`.
pub fn aclnnInplaceDiv(card: &Card, selfRef: InOut, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnDiv(card, input, other, out)
}

/// Plans `out = self / other` for a scalar `other`.
#[doc(alias = "aclnn_div.h")]
pub fn aclnnDivs(card: &Card, self_: In, other: Scalar, out: Out) -> Result<Plan> {
    check_scalar(card, &self_, other, EXACT, &out)?;
    let own = self_.dtype();
    let dtype = match Category::of(other.dtype) {
        Some(Category::Complex) => validate::promote(validate::floating(own), other.dtype).unwrap_or(other.dtype),
        _ if card.is(P950) => working_type(validate::floating(own)),
        _ => validate::floating(own),
    };
    // Register-based cores multiply by the reciprocal.
    if card.is(P950)
        && Dtypes::core_floats(card).contains(own)
        && validate::is_floating(other.dtype)
        && (self_.is_contiguous() || other.dtype != ACL_DOUBLE)
    {
        let reciprocal = value_of::<f64>(other)?.recip() as f32;
        return map(card, dtype, [self_], [out], formula!([f32], |x| x * reciprocal));
    }
    let is_exact =
        has_mixed_kernel(card, own, other.dtype) || card.is(A2) && (own, other.dtype) == (ACL_BF16, ACL_DOUBLE);
    divide(card, dtype, [self_.into(), if is_exact { Source::Exact(*other) } else { other.into() }], EXACT, out)
}

/// Plans `selfRef /= other` for a scalar `other`.
#[doc(alias = "aclnn_div.h")]
pub fn aclnnInplaceDivs(card: &Card, selfRef: InOut, other: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnDivs(card, input, other, out)
}

/// Plans `out = self / other`: as it is for `mode` 0, rounded towards zero for 1, and rounded down for 2.
#[doc(alias = "aclnn_div.h")]
pub fn aclnnDivMod(card: &Card, self_: In, other: In, mode: i32, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let common = check_tensors(card, &self_, &other, mode, &out)?;
    let dtype = if card.is(P950) || mode == DOWNWARDS {
        common
    } else {
        type_on_older_cores(card, common, [self_.dtype(), other.dtype()])
    };
    divide(card, dtype, [self_.into(), other.into()], mode, out)
}

/// Plans `selfRef /= other`, rounded as by `aclnnDivMod`.
#[doc(alias = "aclnn_div.h")]
pub fn aclnnInplaceDivMod(card: &Card, selfRef: InOut, other: In, mode: i32) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnDivMod(card, input, other, mode, out)
}

/// Plans `out = self / other` for a scalar `other`, rounded as by `aclnnDivMod`.
#[doc(alias = "aclnn_div.h")]
pub fn aclnnDivMods(card: &Card, self_: In, other: Scalar, mode: i32, out: Out) -> Result<Plan> {
    let (own, common) = (self_.dtype(), check_scalar(card, &self_, other, mode, &out)?);
    if has_mixed_kernel(card, own, other.dtype) {
        let dtype = if mode == TOWARDS_ZERO { common } else { own };
        return divide(card, dtype, [self_.into(), Source::Exact(*other)], mode, out);
    }
    let dtype = if card.is(P950) {
        if mode == TOWARDS_ZERO && own == other.dtype { own } else { working_type(common) }
    } else if mode == DOWNWARDS || Dtypes::COMPLEX.contains(&common) {
        common
    } else {
        type_on_older_cores(card, own, [own, other.dtype])
    };
    divide(card, dtype, [self_.into(), other.into()], mode, out)
}

/// Plans `selfRef /= other` for a scalar `other`, rounded as by `aclnnDivMod`.
#[doc(alias = "aclnn_div.h")]
pub fn aclnnInplaceDivMods(card: &Card, selfRef: InOut, other: Scalar, mode: i32) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnDivMods(card, input, other, mode, out)
}

/// Gives the common type.
fn check_tensors(card: &Card, input: &In, other: &In, mode: i32, out: &Out) -> Result<DataType> {
    validate::broadcasts_to(&[input, other], out)?;
    validate::dtypes_in(&[other, input], Dtypes::NUMBERS.and_bfloat16(card))?;
    let common = validate::common_type(input, other)?;
    check_output(card, common, mode, out)?;
    validate::public_format(&[input, other, out])?;
    Ok(common)
}

/// Gives the common type.
fn check_scalar(card: &Card, input: &In, other: Scalar, mode: i32, out: &Out) -> Result<DataType> {
    validate::listed_for(card, NEWER | P910);
    validate::public_format(&[input, out])?;
    validate::type_in(other.name, other.dtype, Dtypes::NUMBERS.and_bfloat16(card))?;
    validate::dtype_in(input, Dtypes::NUMBERS.and_bfloat16(card))?;
    validate::keeps_shape(input, out)?;
    let promote = if card.is(P950) { validate::promote_with_scalar_category } else { validate::promote };
    let common = validate::promoted(promote(input.dtype(), other.dtype), input, other.name, other.dtype)?;
    check_output(card, if card.is(P950) { common } else { input.dtype() }, mode, out)?;
    Ok(common)
}

fn check_output(card: &Card, dtype: DataType, mode: i32, out: &Out) -> Result<()> {
    match mode {
        EXACT if card.is(P950) => validate::can_hold(out.name, out.dtype(), "the quotient", validate::floating(dtype)),
        TOWARDS_ZERO if card.is(P950) => Ok(()),
        EXACT | TOWARDS_ZERO | DOWNWARDS => validate::can_hold(out.name, out.dtype(), "the quotient", dtype),
        _ => Err(Error::invalid(format!("mode is {mode}; it must be 0 (exact), 1 (towards zero) or 2 (downwards)"))),
    }
}

/// Whether the kernel takes both types as they are.
fn has_mixed_kernel(card: &Card, a: DataType, b: DataType) -> bool {
    card.is(A2) && Dtypes::core_floats(card).contains(a) && Dtypes::core_floats(card).contains(b)
}

/// Unless they round down, they divide DOUBLE and nearly all integers as FLOAT.
fn type_on_older_cores(card: &Card, dtype: DataType, operands: [DataType; 2]) -> DataType {
    let is_kept = matches!(dtype, ACL_FLOAT16 | ACL_BF16 | ACL_COMPLEX64 | ACL_COMPLEX128);
    if is_kept || card.is(A2) && operands == [ACL_INT32; 2] { dtype } else { ACL_FLOAT }
}

pub(super) fn divide(card: &Card, dtype: DataType, operands: [Source; 2], mode: i32, out: Out) -> Result<Plan> {
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    if mode == EXACT {
        return map(card, validate::floating(dtype), operands, [out], formula!(inexact, |a, b| a / b));
    }
    if Dtypes::COMPLEX.contains(&dtype) {
        return Err(Error::invalid(format!("mode is {mode}; it must be 0 for a quotient of type {dtype}")));
    }
    let dtype = if dtype == ACL_BOOL { ACL_FLOAT } else { dtype };
    if mode == DOWNWARDS {
        let formula = formula!(floats, |a, b| (a / b).floor()).or(formula!([i64], |a, b| floored(a, b)));
        return map(card, dtype, operands, [out], formula);
    }
    // Older cores store the quotient before they cut off its fraction.
    let stored = if card.is(P950) { ACL_FLOAT } else { dtype };
    let integers = formula!([i64], |a, b| match b {
        0 if dtype == ACL_INT64 && (0..i64::MAX).contains(&a) => u32::MAX.into(),
        0 => -1,
        _ => a.wrapping_div(b),
    });
    map(card, dtype, operands, [out], formula!(floats, |a, b| (a / b).rounded(stored).trunc()).or(integers))
}

fn floored(a: i64, b: i64) -> i64 {
    if b == 0 { -1 } else { a.wrapping_div(b) - i64::from((a < 0) != (b < 0) && a.wrapping_rem(b) != 0) }
}
