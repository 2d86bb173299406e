//! The logistic function, its product with its argument, and their piecewise linear forms.

use crate::kernels::exponential::exp;
use crate::ops::prelude::*;
use crate::validate::{check_alike, check_mixed};

#[inline]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

#[inline]
pub fn silu(x: f32) -> f32 {
    x / (1.0 + exp(-x))
}

#[inline]
fn hard_sigmoid(x: f32) -> f32 {
    (x + 3.0).clamp(0.0, 6.0) / 6.0
}

/// Plans `out = 1 / (1 + exp(-self))`. Integers are first converted to the type of `out`.
pub fn aclnnSigmoid(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::check_unary(&self_, Dtypes::NUMBERS.and_bfloat16(card), &out, Dtypes::INEXACT.and(&[ACL_BF16]))?;
    let dtype = validate::own_or_output_type(&self_, &out);
    let wider = formula!([f64, Complex32, Complex64], |x| 1.0 / (1.0 + (-x).exp()));
    map(card, dtype, [self_], [out], formula!([f32], |x| sigmoid(x)).or(wider))
}

/// Plans `selfRef = 1 / (1 + exp(-selfRef))`.
pub fn aclnnInplaceSigmoid(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnSigmoid(card, input, out)
}

/// Plans `gradInput = gradOutput * output * (1 - output)`, where `output` is the result of `aclnnSigmoid`.
pub fn aclnnSigmoidBackward(card: &Card, gradOutput: In, output: In, gradInput: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&gradOutput, Dtypes::INEXACT.and_bfloat16(card))?;
    validate::dtypes_in(&[&output, &gradInput], Dtypes::INEXACT.and(&[ACL_BF16]))?;
    let dtype = validate::common_type(&gradOutput, &output)?;
    validate::can_hold(gradInput.name, gradInput.dtype(), "the gradient", dtype)?;
    validate::broadcasts_to(&[&gradOutput, &output], &gradInput)?;
    map(card, dtype, [gradOutput, output], [gradInput], formula!(inexact, |dy, y| dy * y * (1.0 - y)))
}

/// Plans `out = self * sigmoid(self)`.
pub fn aclnnSilu(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, Dtypes::core_floats(card))?;
    validate::same_dtype(&out, &self_)?;
    validate::shape_is(&out, self_.dims())?;
    map(card, self_.dtype(), [self_], [out], formula!([f32], |x| silu(x)))
}

/// Plans `gradInput` = `gradOutput` times the derivative of `aclnnSilu` at `self`.
pub fn aclnnSiluBackward(card: &Card, gradOutput: In, self_: In, gradInput: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtypes_in(&[&gradOutput, &self_], Dtypes::core_floats(card))?;
    // Only register-based cores mix types and broadcast.
    if card.is(P950) && gradOutput.dtype() != self_.dtype() {
        validate::of_type(&gradInput, &[ACL_FLOAT])?;
    } else {
        validate::typed_like(&self_, &[&gradOutput, &gradInput])?;
    }
    if !card.is(P950) {
        validate::shape_is(&gradOutput, self_.dims())?;
    }
    validate::broadcasts_to(&[&gradOutput, &self_], &gradInput)?;
    let formula = formula!([f32], |dy, x| {
        let gate = sigmoid(x);
        dy * gate * (1.0 + x * (1.0 - gate))
    });
    map(card, gradInput.dtype(), [gradOutput, self_], [gradInput], formula)
}

/// Plans `out = clamp(self / 6 + 1 / 2, 0, 1)`. An integer result loses its fraction.
pub fn aclnnHardsigmoid(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&self_, Dtypes::core_floats(card).and(&[ACL_INT32]))?;
    validate::keeps_shape(&self_, &out)?;
    validate::same_dtype(&out, &self_)?;
    validate::same_format(&out, &self_)?;
    map(card, validate::floating(self_.dtype()), [self_], [out], formula!([f32], |x| hard_sigmoid(x)))
}

/// Plans `aclnnHardsigmoid` in place.
pub fn aclnnInplaceHardsigmoid(card: &Card, self_: Const<InOut>) -> Result<Plan> {
    let (input, out) = self_.split();
    aclnnHardsigmoid(card, input, out)
}

/// Plans `out = self * clamp(self / 6 + 1 / 2, 0, 1)`.
pub fn aclnnHardswish(card: &Card, self_: In, out: Const<Out>) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtypes_in(&[&self_, &out], Dtypes::core_floats(card))?;
    validate::shape_is(&out, self_.dims())?;
    if !self_.is_empty() {
        validate::format_kept(&self_, &out)?;
    }
    map(card, self_.dtype(), [self_], [out], formula!([f32], |x| x * hard_sigmoid(x)))
}

/// Plans `aclnnHardswish` in place.
pub fn aclnnInplaceHardswish(card: &Card, self_: Const<InOut>) -> Result<Plan> {
    let (input, out) = self_.split();
    aclnnHardswish(card, input, out)
}

/// Plans `out = -3 < self < 3 ? gradOutput / 6 : 0`.
pub fn aclnnHardsigmoidBackward(card: &Card, gradOutput: In, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = check_mixed(&[&gradOutput, &self_], Dtypes::core_floats(card))?;
    validate::can_hold(out.name, out.dtype(), "the gradient", dtype)?;
    validate::keeps_shape(&self_, &gradOutput)?;
    validate::shape_is(&out, self_.dims())?;
    map(card, dtype, [gradOutput, self_], [out], formula!([f32], |dy, x| if x.abs() < 3.0 { dy / 6.0 } else { 0.0 }))
}

/// Plans `out` = `gradOutput` times the derivative of `aclnnHardswish`. At -3 and 3 that is the one of the curved part.
pub fn aclnnHardswishBackward(card: &Card, gradOutput: In, self_: In, out: Out) -> Result<Plan> {
    hardswish_backward(card, [gradOutput, self_], 3.0, out)
}

/// Plans `aclnnHardswishBackward`, with the derivatives of the straight parts at -3 and 3.
pub fn aclnnHardswishBackwardV2(card: &Card, gradOutput: In, self_: In, out: Out) -> Result<Plan> {
    hardswish_backward(card, [gradOutput, self_], 3f32.next_down(), out)
}

/// The curved part reaches from `-edge` to `edge`.
fn hardswish_backward(card: &Card, [gradient, input]: [In; 2], edge: f32, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_alike(&input, Dtypes::core_floats(card), &[&gradient, &out])?;
    validate::rank_at_most(&input, 8)?;
    let formula = formula!([f32], |dy, x| {
        let straight = if x < 0.0 { 0.0 } else { 1.0 };
        dy * if x.abs() <= edge { x / 3.0 + 0.5 } else { straight }
    });
    map(card, input.dtype(), [gradient, input], [out], formula)
}
