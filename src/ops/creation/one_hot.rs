//! Classes as rows with one marked place.

use crate::ops::prelude::*;

/// Plans `out` = `onValue` where the position along the new `axis` is the element of `self`, and `offValue` elsewhere.
/// An element that is not below `numClasses`, or is negative, marks nothing.
pub fn aclnnOneHot(
    card: &Card,
    self_: In,
    numClasses: i32,
    onValue: In,
    offValue: In,
    axis: i64,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, Dtypes::INDEX.and_if(card.is(P950), &[ACL_UINT8]))?;
    validate::dtype_in(
        &out,
        Dtypes::INDEX.and(&[ACL_FLOAT, ACL_FLOAT16]).and_if(card.is(P950), &[ACL_INT8, ACL_UINT8]),
    )?;
    for value in [&onValue, &offValue] {
        validate::same_dtype(value, &out)?;
        validate::rank_at_most(value, 8)?;
    }
    validate::rank_at_most(&self_, 7)?;
    validate::at_least("numClasses", numClasses, i32::from(self_.is_empty()))?;
    validate::within("axis", axis, -1..=self_.rank() as i64)?;
    let (axis, mut dims) = (usize::try_from(axis).unwrap_or(self_.rank()), Dims::from_slice(self_.dims()));
    dims.insert(axis, numClasses as usize);
    validate::shape_is(&out, &dims)?;
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    validate::format_kept(&onValue, &out)?;
    let values = [first_of(onValue)?, first_of(offValue)?];
    let mark = if validate::is_floating(out.dtype()) { mark::<f32> } else { mark::<i64> };
    rearrange(card, (self_, values, out), move |(classes, values, out)| mark(&classes, &values, axis, out))
}

/// The card reads no more than that.
fn first_of(value: In) -> Result<In> {
    validate::require(!value.is_empty(), || format!("{} is empty; it must have an element", value.name))?;
    Ok(value.restrided(&[], &[], 0).unpacked())
}

fn mark<T: Number>(classes: &Tensor, [on, off]: &[Tensor; 2], axis: usize, mut out: Target) -> Result<()> {
    let (on, off) = (on.dense::<T>()?[0], off.dense::<T>()?[0]);
    let (count, inner) = (out.dims()[axis], classes.dims()[axis..].iter().product::<usize>());
    let classes = classes.dense::<i64>()?;
    out.fill_rows(count * inner, |outer, block: &mut [T]| {
        block.fill(off);
        for (place, &class) in classes[outer * inner..][..inner].iter().enumerate() {
            if (0..count as i64).contains(&class) {
                block[class as usize * inner + place] = on;
            }
        }
    })
}
