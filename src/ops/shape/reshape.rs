//! Copies a tensor into another shape.

use super::unchanged::pass_through;
use crate::ops::prelude::*;

const DTYPES: Dtypes = Dtypes::INDEX.and(&[ACL_FLOAT, ACL_FLOAT16, ACL_INT8, ACL_UINT8, ACL_BOOL]);

/// Plans `out` = `self`, broadcast to `size`.
pub fn aclnnExpand(card: &Card, self_: In, size: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&self_, DTYPES.and_bfloat16(card))?;
    validate::each_at_least(&size, 0)?;
    let (dims, shape) = (self_.dims(), size.iter().map(|&length| length as usize).collect::<Dims>());
    let fits = zip(dims.iter().rev(), shape.iter().rev()).all(|(&own, &wanted)| own == wanted || own == 1);
    validate::require(fits && dims.len() <= shape.len(), || {
        format!("size is {shape:?}; self, of shape {dims:?}, must broadcast to it")
    })?;
    validate::shape_is(&out, &shape)?;
    validate::rank_at_most(&out, 8)?;
    if shape.is_empty() { pass_through(card, self_, out) } else { copy(card, self_, out) }
}

/// Plans `out` = `self` as a matrix, whose rows run along `axis` and the axes after it.
pub fn aclnnFlatten(card: &Card, self_: In, axis: Int, out: Out) -> Result<Plan> {
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&self_, DTYPES.and(&[ACL_INT16]).and(Dtypes::WIDE_UNSIGNED).and_bfloat16(card))?;
    validate::rank_at_most(&self_, 8)?;
    let (outer, inner) = self_.dims().split_at(validate::axis(axis, &self_)?);
    validate::shape_is(&out, &[outer.iter().product(), inner.iter().product()])?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let out = out.unflattened(1, inner).unflattened(0, outer);
    if card.is(P950) { unchanged(card, self_, out) } else { copy(card, self_, out) }
}
