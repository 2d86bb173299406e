//! Exponentials and logarithms.

use super::function::{real, real_or_complex};
use crate::ops::prelude::*;

/// Plans `out = exp(self)`.
pub fn aclnnExp(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(&self_, Dtypes::INEXACT.and(&[ACL_BOOL, ACL_INT64]).and_bfloat16(card))?;
    let dtype = validate::floating(self_.dtype());
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    validate::shape_is(&out, self_.dims())?;
    validate::rank_at_most(&self_, 8)?;
    map(card, dtype, [self_], [out], formula!(inexact, |x| x.exp()))
}

/// Plans `selfRef = exp(selfRef)`.
pub fn aclnnInplaceExp(card: &Card, selfRef: InOut) -> Result<Plan> {
    validate::dtype_in(&selfRef, Dtypes::INEXACT.and_bfloat16(card))?;
    let (input, out) = selfRef.split();
    aclnnExp(card, input, out)
}

/// Plans `out = ln(self)`.
pub fn aclnnLog(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(&self_, Dtypes::NUMBERS.and_bfloat16(card))?;
    validate::dtype_in(&out, Dtypes::INEXACT.and_bfloat16(card))?;
    validate::can_hold(out.name, out.dtype(), self_.name, self_.dtype())?;
    validate::keeps_shape(&self_, &out)?;
    map(card, validate::floating(self_.dtype()), [self_], [out], formula!(inexact, |x| x.ln()))
}

/// Plans `selfRef = ln(selfRef)`.
pub fn aclnnInplaceLog(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnLog(card, input, out)
}

/// Plans `out = 2 ^ self`.
pub fn aclnnExp2(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310B | P910);
    let dtype = validate::check_fractions(&self_, Dtypes::BASIC.and_bfloat16(card), &out)?;
    real(card, if dtype == ACL_BF16 { ACL_FLOAT } else { dtype }, self_, out, f64::exp2)
}

/// Plans `selfRef = 2 ^ selfRef`.
pub fn aclnnInplaceExp2(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnExp2(card, input, out)
}

/// Plans `out = exp(self) - 1`.
pub fn aclnnExpm1(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtype = validate::check_fractions(&self_, Dtypes::core_floats(card).and(&[ACL_BOOL, ACL_INT64]), &out)?;
    real(card, dtype, self_, out, f64::exp_m1)
}

/// Plans `selfRef = exp(selfRef) - 1`.
pub fn aclnnInplaceExpm1(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnExpm1(card, input, out)
}

/// Plans `out = ln(1 + self)`. Integers are first converted to the type of `out`.
pub fn aclnnLog1p(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::check_unary(&self_, Dtypes::BASIC.and_bfloat16(card), &out, Dtypes::FLOATS.and_bfloat16(card))?;
    real(card, validate::own_or_output_type(&self_, &out), self_, out, f64::ln_1p)
}

/// Plans `selfRef = ln(1 + selfRef)`.
pub fn aclnnInplaceLog1p(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnLog1p(card, input, out)
}

/// Plans `out` = the logarithm of `self` to base 2.
pub fn aclnnLog2(card: &Card, self_: In, out: Const<Out>) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    validate::check_unary(&self_, Dtypes::NUMBERS.and_bfloat16(card), &out, Dtypes::INEXACT.and_bfloat16(card))?;
    validate::can_hold(out.name, out.dtype(), self_.name, self_.dtype())?;
    real_or_complex(card, validate::floating(self_.dtype()), self_, out, f64::log2, |z| z.log(2.0))
}

/// Plans `selfRef = log2(selfRef)`.
pub fn aclnnInplaceLog2(card: &Card, selfRef: Const<InOut>) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnLog2(card, input, out)
}

/// Plans `out` = the logarithm of `self` to base 10.
pub fn aclnnLog10(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    let dtype = validate::floating(self_.dtype());
    validate::check_unary(&self_, Dtypes::NUMBERS.and(&[ACL_BF16]), &out, Dtypes::of(&[dtype]))?;
    real_or_complex(card, dtype, self_, out, f64::log10, |z| z.log(10.0))
}

/// Plans `selfRef = log10(selfRef)`.
pub fn aclnnInplaceLog10(card: &Card, selfRef: InOut) -> Result<Plan> {
    validate::dtype_in(&selfRef, Dtypes::INEXACT.and_bfloat16(card))?;
    let (input, out) = selfRef.split();
    aclnnLog10(card, input, out)
}
