//! The elements that a mask picks.

use super::flags::true_positions;
use crate::kernels::number::Bool;
use crate::ops::prelude::*;

/// Plans `out` = the elements of `self` where `mask` is true, with the two broadcast. `out` has room for all of them;
/// phase two waits for the stream, and gives it the shape of the result.
pub fn aclnnMaskedSelect(card: &Card, self_: In, mask: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtypes = Dtypes::BASIC.and_bfloat16(card).and_if(card.is(P950), Dtypes::WIDE_UNSIGNED);
    validate::dtype_in(&self_, dtypes)?;
    validate::dtype_in(&mask, Dtypes::of(&[ACL_BOOL, ACL_UINT8]))?;
    validate::dtype_in(&out, dtypes)?;
    validate::rank_at_most(&self_, 8)?;
    validate::rank_at_most(&mask, 8)?;
    let shape = validate::broadcast(&self_, &mask)?;
    validate::shape_is(&out, &[validate::saturating_count(&shape)])?;
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    validate::undocumented(card, !out.is_contiguous(), || "out is not contiguous".to_owned());
    rearrange(card, (self_.broadcast_to(&shape), mask.broadcast_to(&shape), Resized(out)), |(source, mask, mut out)| {
        let flags = mask.dense::<Bool>()?;
        let mut out = out.shaped(&[true_positions(&flags).count()])?;
        match source.dtype() {
            dtype if dtype == out.dtype() => out.pick_elements(&source, true_positions(&flags)),
            ACL_UINT64 => converted::<u64>(&source, &flags, &mut out),
            dtype if Category::of(dtype) == Some(Category::Floating) => converted::<f64>(&source, &flags, &mut out),
            _ => converted::<i64>(&source, &flags, &mut out),
        }
    })
}

/// `T` holds every value of `source`.
fn converted<T: Number>(source: &Tensor, flags: &[Bool], out: &mut Target) -> Result<()> {
    let (values, mut picked) = (source.dense::<T>()?, zeroed(out.element_count())?);
    fill(&mut picked, true_positions(flags).map(|position| values[position]));
    out.store(&picked)
}
