//! The error function, the gamma function and their kin.

use std::f64::consts::{FRAC_2_PI, FRAC_2_SQRT_PI, PI};

use super::function::real;
use crate::ops::prelude::*;

/// Plans `out = erf(self)`.
pub fn aclnnErf(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let dtype = validate::check_fractions(&self_, error_function_types(card), &out)?;
    real(card, dtype, self_, out, libm::erf)
}

/// Plans `selfRef = erf(selfRef)`.
pub fn aclnnInplaceErf(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnErf(card, input, out)
}

/// Plans `out = 1 - erf(self)`.
pub fn aclnnErfc(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = validate::check_fractions(&self_, error_function_types(card), &out)?;
    real(card, dtype, self_, out, libm::erfc)
}

/// Plans `selfRef = 1 - erf(selfRef)`.
pub fn aclnnInplaceErfc(card: &Card, selfRef: Const<InOut>) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnErfc(card, input, out)
}

/// Plans `out` = the number whose `erf` is `self`.
pub fn aclnnErfinv(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let dtype = validate::check_fractions(&self_, Dtypes::core_floats(card).and(Dtypes::BOOL_AND_INTEGERS), &out)?;
    real(card, dtype, self_, out, inverse_erf)
}

/// Plans `selfRef = erfinv(selfRef)`.
pub fn aclnnInplaceErfinv(card: &Card, selfRef: Const<InOut>) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnErfinv(card, input, out)
}

/// Plans `out = ln(|gamma(self)|)`.
pub fn aclnnLgamma(card: &Card, self_: In, out: Out) -> Result<Plan> {
    of_gamma(card, self_, out, libm::lgamma)
}

/// Plans `out` = the derivative of `ln(gamma)` at `self`.
pub fn aclnnDigamma(card: &Card, self_: In, out: Out) -> Result<Plan> {
    of_gamma(card, self_, out, digamma)
}

fn error_function_types(card: &Card) -> Dtypes {
    Dtypes::FLOATS.and(&[ACL_BOOL, ACL_INT64]).and_bfloat16(card)
}

fn of_gamma(card: &Card, input: In, out: Out, function: fn(f64) -> f64) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::same_dtype(&out, &input)?;
    validate::dtype_in(&input, Dtypes::FLOATS)?;
    validate::same_format(&out, &input)?;
    validate::keeps_shape(&input, &out)?;
    real(card, input.dtype(), input, out, function)
}

/// Winitzki's approximation has three digits, and Newton's method then gives more than FLOAT holds.
fn inverse_erf(y: f64) -> f64 {
    const SHAPE: f64 = 0.147;
    if y.abs() == 1.0 {
        return y * f64::INFINITY;
    }
    let log = (-y * y).ln_1p();
    let middle = FRAC_2_PI / SHAPE + log / 2.0;
    let guess = ((middle * middle - log / SHAPE).sqrt() - middle).sqrt().copysign(y);
    (0..3).fold(guess, |x, _| x - (libm::erf(x) - y) * (x * x).exp() / FRAC_2_SQRT_PI)
}

fn digamma(mut x: f64) -> f64 {
    /// The Bernoulli numbers B(2k), each divided by 2k.
    const SERIES: [f64; 7] =
        [1.0 / 12.0, -1.0 / 120.0, 1.0 / 252.0, -1.0 / 240.0, 1.0 / 132.0, -691.0 / 32760.0, 1.0 / 12.0];
    if x < 0.0 {
        return if x == x.floor() { f64::NAN } else { digamma(1.0 - x) - PI / (PI * x.fract()).tan() };
    }
    // The series is only good for large arguments.
    let mut steps = 0.0;
    while x < 12.0 {
        steps += x.recip();
        x += 1.0;
    }
    x.ln() - 0.5 / x - SERIES.iter().rfold(0.0, |rest, term| (rest + term) / (x * x)) - steps
}
