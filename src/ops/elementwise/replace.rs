//! Replacing the values that are not finite.

use crate::ops::prelude::*;
use crate::ops::shape::unchanged::passed_on;

/// Plans `out = self`, with `nan`, `posinf` and `neginf` in the place of NaN and the two infinities.
pub fn aclnnNanToNum(card: &Card, self_: In, nan: f32, posinf: f32, neginf: f32, out: Out) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&self_, Dtypes::core_floats(card).and(Dtypes::BOOL_AND_INTEGERS))?;
    validate::keeps_shape(&self_, &out)?;
    if !validate::is_floating(self_.dtype()) {
        return passed_on(card, self_, out);
    }
    let formula = formula!([f32], |x| match x {
        f32::INFINITY => posinf,
        f32::NEG_INFINITY => neginf,
        _ if x.is_nan() => nan,
        _ => x,
    });
    map(card, self_.dtype(), [self_], [out], formula)
}

/// Plans putting `nan`, `posinf` and `neginf` in the place of NaN and the two infinities in `selfRef`.
pub fn aclnnInplaceNanToNum(card: &Card, selfRef: InOut, nan: f32, posinf: f32, neginf: f32) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnNanToNum(card, input, nan, posinf, neginf, out)
}
