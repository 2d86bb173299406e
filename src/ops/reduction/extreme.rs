//! The largest and the smallest element, and where they are. A NaN counts as both.

use super::order::First;
use super::reduced::{Reduced, none_empty};
use super::types::REALS;
use crate::ops::prelude::*;

/// Plans `out` = the largest element of `self`.
pub fn aclnnMax(card: &Card, self_: In, out: Out) -> Result<Plan> {
    of_all(card, First::Largest, self_, out)
}

/// Plans `out` = the smallest element of `self`.
pub fn aclnnMin(card: &Card, self_: In, out: Out) -> Result<Plan> {
    of_all(card, First::Smallest, self_, out)
}

fn of_all(card: &Card, first: First, source: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    for tensor in [&*source, &*out] {
        validate::dtype_in(tensor, Dtypes::BASIC.and_bfloat16(card))?;
        validate::rank_at_most(tensor, 8)?;
    }
    if source.is_empty() || out.is_empty() {
        return Ok(Plan::empty());
    }
    validate::shape_fits(&out, &[])?;
    let formula = formula!([f32, f64, i64], |[x], [y]| y[0] = x[first.position(x)]);
    rows(card, source.dtype(), Axes::last(source.dims(), source.rank()), [source], [out], formula)
}

/// Plans `out` = the position of the first largest element of `self` along `dim`.
#[doc(alias = "aclnn_argmax.h")]
pub fn aclnnArgMax(card: &Card, self_: In, dim: Int, keepdim: bool, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, REALS.and_if(card.is(NEWER | P310B), &[ACL_BF16]).and_if(card.is(P950), &[ACL_UINT16]))?;
    validate::ranks_at_most(&[&self_, &out], 8)?;
    let Reduced { axes, shape } = Reduced::new(&self_, &[validate::axis(dim, &self_)?], keepdim);
    if self_.is_empty() || out.is_empty() {
        return Ok(Plan::empty());
    }
    check_positions(card, &out, &shape)?;
    let formula = formula!([f32, f64, i64], |[x], [], [at]| at[0] = First::Largest.position(x) as i64);
    rows(card, self_.dtype(), axes, [self_], [out], formula)
}

/// Plans `out` = the position of the first smallest element of `self` along `dim`.
#[doc(alias = "aclnn_argmin.h")]
pub fn aclnnArgMin(card: &Card, self_: In, dim: Int, keepdim: bool, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let axis = validate::axis(dim, &self_)?;
    validate::dtype_in(&self_, REALS.and_if(card.is(NEWER | P310B), &[ACL_BF16]))?;
    validate::dtype_in(&out, Dtypes::INDEX)?;
    validate::public_format(&[&self_, &out])?;
    validate::ranks_at_most(&[&self_, &out], 8)?;
    none_empty(&self_, &[axis])?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let Reduced { axes, shape } = Reduced::new(&self_, &[axis], keepdim);
    if self_.rank() == 0 {
        validate::result_fits(&shape, &out)?;
    }
    validate::shape_fits(&out, &shape)?;
    let formula = formula!([f32, f64, i64], |[x], [], [at]| at[0] = First::Smallest.position(x) as i64);
    rows(card, self_.dtype(), axes, [self_], [out], formula)
}

/// Plans `out` = the largest elements of `self` along `dim`, and `indices` = their first positions.
pub fn aclnnMaxDim(card: &Card, self_: In, dim: Int, keepdim: bool, out: Out, indices: Out) -> Result<Plan> {
    along(card, First::Largest, self_, (dim, keepdim), out, indices)
}

/// Plans `out` = the smallest elements of `self` along `dim`, and `indices` = their first positions.
pub fn aclnnMinDim(card: &Card, self_: In, dim: Int, keepdim: bool, out: Out, indices: Out) -> Result<Plan> {
    along(card, First::Smallest, self_, (dim, keepdim), out, indices)
}

fn along(card: &Card, first: First, source: In, (dim, keep): (Int, bool), out: Out, indices: Out) -> Result<Plan> {
    const DTYPES: Dtypes = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16, ACL_INT64, ACL_BOOL]);
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&source, DTYPES.and_bfloat16(card).and_if(card.is(P950), &[ACL_INT32]))?;
    validate::same_dtype(&out, &source)?;
    validate::ranks_at_most(&[&source, &out, &indices], 8)?;
    let Reduced { axes, shape } = Reduced::new(&source, &[validate::axis(dim, &source)?], keep);
    if source.is_empty() {
        return Ok(Plan::empty());
    }
    check_positions(card, &indices, &shape)?;
    validate::shape_fits(&out, &shape)?;
    let dtype = if source.dtype() == ACL_INT64 && card.is(P310P | P310B) { ACL_FLOAT } else { source.dtype() };
    let formula = formula!([f32, i64], |[x], [y], [at]| {
        let position = first.position(x);
        (y[0], at[0]) = (x[position], position as i64);
    });
    rows(card, dtype, axes, [source], [out, indices], formula)
}

/// Register-based cores write positions themselves. The others convert them to any type.
fn check_positions(card: &Card, out: &Out, shape: &[usize]) -> Result<()> {
    if card.is(P950) {
        validate::dtype_in(out, Dtypes::INDEX).map_err(validate::in_planning)?;
    }
    validate::listed_dtypes(card, out, Dtypes::INDEX);
    validate::shape_fits(out, shape)
}
