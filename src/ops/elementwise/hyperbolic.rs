//! The hyperbolic functions and their inverses.

use super::function::real_or_complex;
use crate::kernels::exponential::tanh;
use crate::ops::prelude::*;

const RESULTS: Dtypes = Dtypes::INEXACT.and(&[ACL_BF16]);

/// Plans `out = sinh(self)`. Integers are first converted to the type of `out`.
pub fn aclnnSinh(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2 | P310P | P910);
    check(card, &self_, &out, Dtypes::INEXACT.and_bfloat16(card))?;
    real_or_complex(card, validate::own_or_output_type(&self_, &out), self_, out, f64::sinh, Complex64::sinh)
}

/// Plans `selfRef = sinh(selfRef)`.
pub fn aclnnInplaceSinh(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnSinh(card, input, out)
}

/// Plans `out = cosh(self)`.
pub fn aclnnCosh(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2 | P310P | P910);
    let dtype = check(card, &self_, &out, RESULTS)?;
    validate::public_on_register_cores(card, &[&self_, &out])?;
    real_or_complex(card, dtype, self_, out, f64::cosh, Complex64::cosh)
}

/// Plans `selfRef = cosh(selfRef)`.
pub fn aclnnInplaceCosh(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnCosh(card, input, out)
}

/// Plans `out = tanh(self)`.
pub fn aclnnTanh(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&self_, Dtypes::core_floats(card).and(Dtypes::BOOL_AND_INTEGERS))?;
    validate::dtype_in(&out, Dtypes::core_floats(card))?;
    validate::one_public_format(&[&self_, &out])?;
    validate::keeps_shape(&self_, &out)?;
    map(card, validate::floating(self_.dtype()), [self_], [out], formula!([f32], |x| tanh(x)))
}

/// Plans `selfRef = tanh(selfRef)`.
pub fn aclnnInplaceTanh(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnTanh(card, input, out)
}

/// Plans `gradInput = gradOutput * (1 - output^2)`, where `output` is the result of `aclnnTanh`.
pub fn aclnnTanhBackward(card: &Card, gradOutput: In, output: In, gradInput: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&gradOutput, Dtypes::FLOATS.and_bfloat16(card))?;
    validate::typed_like(&gradOutput, &[&output, &gradInput])?;
    validate::broadcasts_to(&[&gradOutput, &output], &gradInput)?;
    if !gradInput.is_empty() {
        validate::format_kept(&gradOutput, &gradInput)?;
    }
    map(card, output.dtype(), [gradOutput, output], [gradInput], formula!(floats, |dy, y| dy * (1.0 - y * y)))
}

/// Plans `out = asinh(input)`.
pub fn aclnnAsinh(card: &Card, input: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check(card, &input, &out, RESULTS)?;
    validate::public_on_register_cores(card, &[&input, &out])?;
    real_or_complex(card, dtype, input, out, libm::asinh, complex_asinh)
}

/// Plans `inputRef = asinh(inputRef)`.
pub fn aclnnInplaceAsinh(card: &Card, inputRef: InOut) -> Result<Plan> {
    let (input, out) = inputRef.split();
    aclnnAsinh(card, input, out)
}

/// Plans `out = acosh(self)`.
pub fn aclnnAcosh(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check(card, &self_, &out, RESULTS)?;
    validate::can_hold(out.name, out.dtype(), self_.name, self_.dtype())?;
    validate::public_on_register_cores(card, &[&self_, &out])?;
    real_or_complex(card, dtype, self_, out, |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) }, Complex64::acosh)
}

/// Plans `selfRef = acosh(selfRef)`.
pub fn aclnnInplaceAcosh(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnAcosh(card, input, out)
}

/// Plans `out = atanh(input)`.
pub fn aclnnAtanh(card: &Card, input: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check(card, &input, &out, RESULTS)?;
    real_or_complex(card, dtype, input, out, libm::atanh, complex_atanh)
}

/// Plans `inputRef = atanh(inputRef)`.
pub fn aclnnInplaceAtanh(card: &Card, inputRef: InOut) -> Result<Plan> {
    let (input, out) = inputRef.split();
    aclnnAtanh(card, input, out)
}

/// Gives the type to compute in.
fn check(card: &Card, input: &In, out: &Out, results: Dtypes) -> Result<DataType> {
    validate::check_unary(input, Dtypes::NUMBERS.and_bfloat16(card), out, results)?;
    Ok(validate::floating(input.dtype()))
}

/// In the left half plane the terms of the usual formula cancel.
fn complex_asinh(z: Complex64) -> Complex64 {
    if z.re.is_sign_negative() { -(-z).asinh() } else { z.asinh() }
}

/// On a branch cut, the sign of a zero chooses the side.
fn complex_atanh(z: Complex64) -> Complex64 {
    (Complex64::new(1.0 + z.re, z.im).ln() - Complex64::new(1.0 - z.re, -z.im).ln()) / 2.0
}
