//! Whether all or any elements are true.

use super::reduced::Reduced;
use crate::ops::prelude::*;

/// Plans `out` = whether no element of `self` along `dim` is zero. No `dim` means all axes.
pub fn aclnnAll(card: &Card, self_: In, dim: Ints, keepdim: bool, out: Out) -> Result<Plan> {
    check(card, &self_, &out)?;
    validate::public_format(&[&self_])?;
    let Reduced { axes, shape } = Reduced::named(&self_, &dim, keepdim)?;
    validate::shape_is(&out, &shape)?;
    if self_.is_empty() {
        return constants(card, [(out, 1.0)]);
    }
    rows(card, ACL_BOOL, axes, [self_], [out], formula!([i64], |[x], [y]| y[0] = (!x.contains(&0)).into()))
}

/// Plans `out` = whether some element of `self` along `dim` is not zero. No `dim` means all axes.
pub fn aclnnAny(card: &Card, self_: In, dim: Ints, keepdim: bool, out: Out) -> Result<Plan> {
    check(card, &self_, &out)?;
    let Reduced { axes, shape } = Reduced::new(&self_, &validate::axes(&dim, &self_)?, keepdim);
    if self_.is_empty() {
        return constants(card, [(out, 0.0)]);
    }
    validate::shape_fits(&out, &shape)?;
    rows(card, ACL_BOOL, axes, [self_], [out], formula!([i64], |[x], [y]| y[0] = x.iter().any(|&x| x != 0).into()))
}

fn check(card: &Card, source: &In, out: &Out) -> Result<()> {
    validate::dtype_in(source, Dtypes::BASIC.and_bfloat16(card))?;
    validate::of_type(out, &[ACL_BOOL, ACL_UINT8])?;
    validate::rank_at_most(source, 8)?;
    validate::rank_at_most(out, 8)
}
