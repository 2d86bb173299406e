//! Exponentials and logarithms.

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
