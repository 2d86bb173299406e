//! Writes single elements, numbered in row-major order or picked by a mask.

use super::flags::true_positions;
use super::placement::{NOWHERE, Placement, Updates};
use super::scatter_nd::{on_bad_index, reuse_in_place};
use crate::kernels::copy;
use crate::kernels::number::Bool;
use crate::kernels::offsets::Offsets;
use crate::kernels::scatter::Reduction;
use crate::ops::bad_index::{OnBadIndex, out_of_bounds};
use crate::ops::prelude::*;

/// Plans writing each element of `source` to the element of `selfRef` that `index` numbers, or adding it there.
pub fn aclnnInplacePut(card: &Card, selfRef: InOut, index: In, source: In, accumulate: bool) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&selfRef, Dtypes::NUMBERS.and_if(card.is(NEWER) && !accumulate, &[ACL_BF16]))?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    validate::same_dtype(&source, &selfRef)?;
    validate::rank_at_most(&selfRef, 8)?;
    validate::rank_at_most(&index, 8)?;
    validate::count_is(&source, index.element_count())?;
    if index.is_empty() {
        return Ok(Plan::empty());
    }
    validate::last_axes_filled(&selfRef, selfRef.rank())?;
    let ((input, out), name) = (selfRef.split(), index.name);
    let (offsets, reuse) = (Offsets::of(out.dims(), out.strides()), reuse_in_place(&out));
    let on_bad_index = if accumulate { OnBadIndex::Fault } else { on_bad_index(card, out.dtype()) };
    let mut placement = Placement::assigning(&[], move |index, tuning| {
        let mut starts = copy::dense::<i64>(index, tuning)?.into_owned();
        let finding = on_bad_index.check(name, &starts, offsets.count())?;
        for start in &mut starts {
            let number = usize::try_from(*start).ok().filter(|&number| number < offsets.count());
            *start = number.map_or(NOWHERE, |number| offsets.at(number) as i64);
        }
        Ok((starts, finding))
    });
    if accumulate {
        placement.reduction = Reduction::Add;
    }
    Ok(placement.plan(card, input, index, Updates::Tensor(source), out)?.with_reuse(reuse))
}

/// Plans writing the first elements of `source`, one after another, to those of `selfRef` where `mask` is true.
pub fn aclnnInplaceMaskedScatter(card: &Card, selfRef: InOut, mask: In, source: In) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(&selfRef, Dtypes::BASIC.and_bfloat16(card))?;
    validate::dtype_in(&mask, Dtypes::of(&[ACL_BOOL, ACL_UINT8]))?;
    validate::same_dtype(&source, &selfRef)?;
    [&*selfRef, &mask, &source].into_iter().try_for_each(|tensor| validate::rank_at_most(tensor, 8))?;
    validate::shape_fits(&selfRef, &validate::broadcast(&selfRef, &mask)?)?;
    if selfRef.is_empty() {
        return Ok(Plan::empty());
    }
    let (input, out) = selfRef.split();
    let (offsets, available) = (Offsets::of(out.dims(), out.strides()), source.element_count());
    let placement = Placement::assigning(&[], move |mask, tuning| {
        let flags = copy::dense::<Bool>(mask, tuning)?;
        let needed = true_positions(&flags).count();
        if needed > available {
            return Err(out_of_bounds(format!(
                "source has {available} elements; it must have the {needed} that mask picks"
            )));
        }
        let mut starts = zeroed(needed)?;
        fill(&mut starts, true_positions(&flags).map(|position| offsets.at(position) as i64));
        Ok((starts, None))
    });
    placement.plan(card, input, mask.broadcast_to(out.dims()), Updates::Tensor(source), out)
}
