//! Rounding to whole numbers.

use crate::ops::prelude::*;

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
