//! Overwrites slices that are picked by several coordinates at once.

use super::placement::{NOWHERE, Placement, Starts, Updates};
use super::update::Route;
use crate::kernels::copy;
use crate::kernels::gather::BadIndex;
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans `out` = `data`, with `updates` in the slices whose leading coordinates lie along the last axis of `indices`.
pub fn aclnnScatterNd(card: &Card, data: In, indices: In, updates: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(&data, Dtypes::core_floats(card).and(&[ACL_BOOL]))?;
    validate::dtype_in(&indices, Dtypes::INDEX)?;
    validate::same_dtype(&updates, &data)?;
    validate::same_dtype(&out, &data)?;
    [&data, &indices, &updates].into_iter().try_for_each(|input| validate::rank_within(input, 1..=8))?;
    validate::shape_is(&out, data.dims())?;
    validate::shape_is(&updates, &picked_shape(&data, &indices)?)?;
    if data.is_empty() || indices.is_empty() || updates.is_empty() {
        return Ok(Plan::empty());
    }
    let reuse = Route::Input.follow(card, &data, &out)?;
    Ok(plan(card, data, indices, updates, out)?.with_reuse(reuse))
}

/// Plans writing `updates` to the slices of `varRef` whose leading coordinates lie along the last axis of `indices`.
pub fn aclnnScatterNdUpdate(card: &Card, varRef: InOut, indices: In, updates: In) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(&varRef, on_ai_core(card))?;
    validate::dtype_in(&indices, Dtypes::INDEX)?;
    validate::same_dtype(&updates, &varRef)?;
    if varRef.is_empty() || indices.is_empty() || updates.is_empty() {
        return Ok(Plan::empty());
    }
    // Nothing checks the shapes before the kernel, which takes the updates as they come.
    let shape = picked_shape(&varRef, &indices).map_err(validate::in_planning)?;
    if validate::saturating_count(&shape) != updates.element_count() {
        validate::shape_is(&updates, &shape).map_err(validate::in_planning)?;
    }
    validate::undocumented(card, *shape != *updates.dims(), || {
        format!("updates has shape {:?} for slices of shape {shape:?}", updates.dims())
    });
    let (input, out) = varRef.split();
    let reuse = reuse_in_place(&out);
    Ok(plan(card, input, indices, updates, out)?.with_reuse(reuse))
}

fn on_ai_core(card: &Card) -> Dtypes {
    Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16, ACL_BOOL])
        .and_if(card.is(NEWER), &[ACL_BF16, ACL_INT64, ACL_INT8])
        .and_if(card.is(A2), &[ACL_INT16, ACL_INT32])
        .and_if(card.is(P950), &[ACL_UINT8, ACL_FLOAT8_E5M2, ACL_FLOAT8_E4M3FN, ACL_HIFLOAT8])
}

pub(super) fn on_bad_index(card: &Card, dtype: DataType) -> OnBadIndex {
    let on_ai_core = on_ai_core(card).contains(dtype);
    if on_ai_core && card.is(P950) { OnBadIndex::Skip } else { OnBadIndex::fault(on_ai_core) }
}

/// The kernel works on the program's tensor, with no final copy, unless that has to be packed.
pub(super) fn reuse_in_place(out: &Out) -> Reuse {
    if out.is_contiguous() { Reuse::Direct } else { Reuse::Composed }
}

fn picked_shape(target: &Operand, indices: &In) -> Result<Dims> {
    validate::rank_within(indices, 1..=8)?;
    let mut shape = Dims::from_slice(indices.dims());
    let coordinates = shape.pop().unwrap_or(0);
    validate::within("the length of the last axis of indices", coordinates, 0..=target.rank())?;
    shape.extend_from_slice(&target.dims()[coordinates..]);
    Ok(shape)
}

fn plan(card: &Card, input: In, indices: In, updates: In, out: Out) -> Result<Plan> {
    let (coordinates, on_bad_index) = (indices.dims()[indices.rank() - 1], on_bad_index(card, out.dtype()));
    let axes: Vec<_> =
        zip(out.dims(), out.strides()).take(coordinates).map(|(&bound, &stride)| (bound, stride)).collect();
    let placement = Placement::assigning(&out.dims()[coordinates..], move |indices, tuning| {
        locate(&copy::dense(indices, tuning)?, &axes, on_bad_index)
    });
    placement.plan(card, input, indices, Updates::Tensor(updates), out)
}

/// `indices` has a coordinate for each of `axes` in turn. An axis is the bound of its coordinates, and their stride.
pub(super) fn locate(indices: &[i64], axes: &[(usize, usize)], on_bad_index: OnBadIndex) -> Result<Starts> {
    let (mut starts, mut first_bad) = (zeroed::<i64>(indices.len() / axes.len())?, None);
    for (position, (&value, &(bound, stride))) in zip(indices, axes.iter().cycle()).enumerate() {
        let start = &mut starts[position / axes.len()];
        if !(0..bound as i64).contains(&value) {
            first_bad.get_or_insert(BadIndex { value, position, bound });
            *start = NOWHERE;
        } else if *start != NOWHERE {
            *start += value * stride as i64;
        }
    }
    Ok((starts, on_bad_index.outcome(first_bad, "indices", false)?))
}
