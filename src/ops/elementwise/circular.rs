//! The circular functions, their inverses and the cardinal sine.

use std::f64::consts::PI;

use super::function::{of_two, real, real_or_complex};
use crate::ops::prelude::*;

/// Plans `out = sin(self)`.
pub fn aclnnSin(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::check_unary(&self_, Dtypes::NUMBERS.and_bfloat16(card), &out, Dtypes::INEXACT.and(&[ACL_BF16]))?;
    map(card, validate::floating(self_.dtype()), [self_], [out], formula!(inexact, |x| x.sin()))
}

/// Plans `selfRef = sin(selfRef)`.
pub fn aclnnInplaceSin(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnSin(card, input, out)
}

/// Plans `out = cos(input)`.
pub fn aclnnCos(card: &Card, input: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2 | P310B | P310P | P910);
    validate::check_unary(&input, Dtypes::NUMBERS.and_bfloat16(card), &out, Dtypes::INEXACT.and_bfloat16(card))?;
    map(card, validate::floating(input.dtype()), [input], [out], formula!(inexact, |x| x.cos()))
}

/// Plans `inputRef = cos(inputRef)`.
pub fn aclnnInplaceCos(card: &Card, inputRef: InOut) -> Result<Plan> {
    let (input, out) = inputRef.split();
    aclnnCos(card, input, out)
}

/// Plans `out = tan(self)`.
pub fn aclnnTan(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = validate::check_fractions(&self_, Dtypes::NUMBERS.and_bfloat16(card), &out)?;
    real_or_complex(card, dtype, self_, out, f64::tan, complex_tangent)
}

/// Plans `selfRef = tan(selfRef)`.
pub fn aclnnInplaceTan(card: &Card, selfRef: Const<InOut>) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnTan(card, input, out)
}

/// Plans `out = acos(input)`.
pub fn aclnnAcos(card: &Card, input: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2 | P310P | P910);
    validate::check_unary(&input, Dtypes::BASIC.and_bfloat16(card), &out, Dtypes::ALL_FLOATS)?;
    real(card, validate::floating(input.dtype()), input, out, f64::acos)
}

/// Plans `inputRef = acos(inputRef)`.
pub fn aclnnInplaceAcos(card: &Card, inputRef: InOut) -> Result<Plan> {
    let (input, out) = inputRef.split();
    aclnnAcos(card, input, out)
}

/// Plans `out = asin(self)`.
pub fn aclnnAsin(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::check_unary(&self_, Dtypes::BASIC.and_bfloat16(card), &out, Dtypes::FLOATS.and_bfloat16(card))?;
    let dtype = if self_.dtype() == ACL_BF16 && !card.is(P950) { ACL_FLOAT } else { validate::floating(self_.dtype()) };
    real(card, dtype, self_, out, f64::asin)
}

/// Plans `selfRef = asin(selfRef)`.
pub fn aclnnInplaceAsin(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnAsin(card, input, out)
}

/// Plans `out = atan(input)`.
pub fn aclnnAtan(card: &Card, input: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::check_unary(&input, Dtypes::BASIC.and_bfloat16(card), &out, Dtypes::ALL_FLOATS)?;
    real(card, validate::floating(input.dtype()), input, out, f64::atan)
}

/// Plans `inputRef = atan(inputRef)`.
pub fn aclnnInplaceAtan(card: &Card, inputRef: InOut) -> Result<Plan> {
    let (input, out) = inputRef.split();
    aclnnAtan(card, input, out)
}

/// Plans `out` = the angle of the point whose ordinate is `self` and whose abscissa is `other`, with broadcasting.
pub fn aclnnAtan2(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtypes_in(&[&self_, &other], Dtypes::BASIC.and_bfloat16(card))?;
    validate::broadcasts_to(&[&self_, &other], &out)?;
    let dtype = validate::floating(validate::common_type(&self_, &other)?);
    of_two(card, dtype, [self_.into(), other.into()], out, f64::atan2)
}

/// Plans `selfRef = atan2(selfRef, other)`.
pub fn aclnnInplaceAtan2(card: &Card, selfRef: InOut, other: Mut<In>) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnAtan2(card, input, other, out)
}

/// Plans `out = sin(pi * self) / (pi * self)`, which is 1 for 0. A null gives 561103.
pub fn aclnnSinc(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::check_unary(&self_, Dtypes::BASIC.and_bfloat16(card), &out, Dtypes::ALL_FLOATS)?;
    let dtype = validate::floating(self_.dtype());
    // Older cores take a kernel for each step, and so round each to the tensor's type.
    let stored = if card.is(P950) { ACL_FLOAT } else { dtype };
    let formula = formula!(floats, |x| {
        let angle = (x * (PI as T).rounded(stored)).rounded(stored);
        if x == 0.0 { 1.0 } else { angle.sin().rounded(stored) / angle }
    });
    map(card, dtype, [self_], [out], formula)
}

/// Plans `selfRef = sinc(selfRef)`. A null gives 561103.
pub fn aclnnInplaceSinc(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnSinc(card, input, out)
}

/// Far from the real axis the usual formula divides one infinity by another.
fn complex_tangent(z: Complex64) -> Complex64 {
    if z.im.abs() > 300.0 && z.re.is_finite() { Complex64::new(0.0, z.im.signum()) } else { z.tan() }
}
