//! Circular and hyperbolic functions.

use crate::kernels::exponential::tanh;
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
