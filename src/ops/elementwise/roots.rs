//! Square roots and reciprocals.

use crate::ops::prelude::*;

/// Plans `out = sqrt(self)`.
pub fn aclnnSqrt(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&self_, Dtypes::NUMBERS.and_if(!card.is(P910), &[ACL_BF16]))?;
    let dtype = if self_.dtype() == ACL_INT64 { ACL_DOUBLE } else { validate::floating(self_.dtype()) };
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    validate::keeps_shape(&self_, &out)?;
    map(card, dtype, [self_], [out], formula!(inexact, |x| x.sqrt()))
}

/// Plans `self = sqrt(self)`.
pub fn aclnnInplaceSqrt(card: &Card, self_: InOut) -> Result<Plan> {
    validate::dtype_in(&self_, Dtypes::INEXACT.and_bfloat16(card))?;
    let (input, out) = self_.split();
    aclnnSqrt(card, input, out)
}

/// Plans `out = 1 / sqrt(self)`. Integers are first converted to the type of `out`.
pub fn aclnnRsqrt(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::check_unary(&self_, Dtypes::NUMBERS.and_bfloat16(card), &out, Dtypes::INEXACT.and(&[ACL_BF16]))?;
    let dtype = validate::own_or_output_type(&self_, &out);
    map(card, dtype, [self_], [out], formula!(inexact, |x| 1.0 / x.sqrt()))
}

/// Plans `selfRef = 1 / sqrt(selfRef)`.
pub fn aclnnInplaceRsqrt(card: &Card, selfRef: InOut) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnRsqrt(card, input, out)
}

/// Plans `out = 1 / self`.
pub fn aclnnReciprocal(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, Dtypes::NUMBERS.and_bfloat16(card))?;
    validate::dtype_in(&out, Dtypes::INEXACT.and_bfloat16(card))?;
    validate::same_format(&out, &self_)?;
    validate::keeps_shape(&self_, &out)?;
    map(card, validate::floating(self_.dtype()), [self_], [out], formula!(inexact, |x| 1.0 / x))
}

/// Plans `selfRef = 1 / selfRef`.
pub fn aclnnInplaceReciprocal(card: &Card, selfRef: Const<InOut>) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnReciprocal(card, input, out)
}
