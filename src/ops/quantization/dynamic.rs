//! Quantisation with a scale that each row decides for itself.

use super::groups::{Listing, covering, ranges};
use super::levels::{adjust, check_quantised_shape, quantised_types, range_of, store_quantised, stretch_rows};
use crate::ops::prelude::*;
use crate::validate::if_given;

/// Plans `yOut = round(s / scaleOut)`, where `s = x * smoothScalesOptional` and `scaleOut` takes the largest magnitude
/// of each row to the highest value of the output.
pub fn aclnnDynamicQuant(
    card: &Card,
    x: In,
    smoothScalesOptional: Option<In>,
    yOut: Const<Out>,
    scaleOut: Const<Out>,
) -> Result<Plan> {
    aclnnDynamicQuantV2(card, x, smoothScalesOptional, None, 0, yOut, scaleOut, None)
}

/// Plans `aclnnDynamicQuant` with a row of smoothing scales for each group of rows; `groupIndexOptional` says where
/// they end. With `offsetOut`, the range of each row is mapped to that of the output. `dstType` is not used.
pub fn aclnnDynamicQuantV2(
    card: &Card,
    x: In,
    smoothScalesOptional: Option<In>,
    groupIndexOptional: Option<In>,
    #[expect(unused_variables, reason = "the card takes the type of yOut")] dstType: i64,
    yOut: Const<Out>,
    scaleOut: Const<Out>,
    offsetOut: Option<Const<Out>>,
) -> Result<Plan> {
    let (mut smooth, mut groups) = (smoothScalesOptional, groupIndexOptional);
    validate::only_on(card, NEWER | P310P | P910)?;
    validate::dtype_in(&x, Dtypes::of(&[ACL_FLOAT16]).and_bfloat16(card))?;
    if_given(&[&smooth], |smooth| validate::same_dtype(smooth, &x))?;
    validate::undocumented(card, smooth.is_none() && groups.take().is_some(), || {
        "groupIndexOptional is given without smoothScalesOptional".into()
    });
    if_given(&[&groups], |groups| validate::dtype_in(groups, Dtypes::INDEX))?;
    validate::dtype_in(&yOut, quantised_types(card))?;
    validate::of_type(&scaleOut, &[ACL_FLOAT])?;
    if_given(&[&offsetOut], |offset| validate::of_type(offset, &[ACL_FLOAT]))?;
    validate::rank_within(&x, 2..=8)?;
    let (leading, length) = (&x.dims()[..x.rank() - 1], x.dims()[x.rank() - 1]);
    match &groups {
        Some(groups) => validate::rank_within(groups, 1..=1)?,
        None => if_given(&[&smooth], |smooth| validate::shape_is(smooth, &[length]))?,
    }
    check_quantised_shape(&yOut, x.dims())?;
    validate::shape_is(&scaleOut, leading)?;
    if_given(&[&offsetOut], |offset| validate::shape_is(offset, leading))?;
    if x.is_empty() {
        return Ok(Plan::empty());
    }
    if let (Some(smooth), Some(groups)) = (&smooth, &groups) {
        check_groups(smooth, groups, length).map_err(validate::in_planning)?;
    }
    if !card.is(NEWER) {
        validate::undocumented(card, smooth.take().is_some(), || "this product ignores smoothScalesOptional".into());
        validate::undocumented(card, offsetOut.is_some(), || "offsetOut is given on this product".into());
        validate::undocumented(card, !length.is_multiple_of(32), || format!("the last axis of x is {length}"));
    }
    let operands = (x, [smooth, groups], [yOut, scaleOut], offsetOut);
    whole(card, operands, move |(x, [smooth, groups], [mut y, mut scale], offset)| {
        let (mut values, smooth) = (x.dense()?.into_owned(), dense_if_given(&smooth)?);
        if let (Some(smooth), Some(ends)) = (&smooth, dense_if_given(&groups)?) {
            let (name, count) = ("groupIndexOptional", scale.element_count());
            let groups = covering(name, ranges(name, &ends, Listing::Ends, count)?, count)?;
            for (rows, smooth) in zip(groups, smooth.chunks(length)) {
                adjust(&mut values[rows.start * length..rows.end * length], Some(smooth), |x, smooth| x * smooth);
            }
        } else {
            adjust(&mut values, smooth.as_deref(), |x, smooth| x * smooth);
        }
        match offset {
            None => scale.store(&stretch_rows(&mut values, length, y.dtype())?)?,
            Some(mut offset) => {
                let (scales, offsets): (Vec<_>, Vec<_>) =
                    values.chunks_mut(length).map(|row| fit(row, y.dtype())).unzip();
                scale.store(&scales)?;
                offset.store(&offsets)?;
            }
        }
        store_quantised(&mut y, &mut values)
    })
}

fn check_groups(smooth: &In, groups: &In, length: usize) -> Result<()> {
    validate::of_type(groups, &[ACL_INT32])?;
    validate::within("the length of groupIndexOptional", groups.element_count(), 1..=1024)?;
    validate::shape_is(smooth, &[groups.element_count(), length])
}

/// Maps the range of a row to that of `dtype`, and gives the scale and the offset.
fn fit(row: &mut [f32], dtype: DataType) -> (f32, f32) {
    let (lowest, highest) = range_of(dtype);
    let (least, most) = row.iter().fold((row[0], row[0]), |(least, most), &x| (least.min(x), most.max(x)));
    let scale = ((most - least) / (highest - lowest)).max(1e-12);
    let offset = highest - most / scale;
    row.iter_mut().for_each(|x| *x = *x / scale + offset);
    (scale, offset)
}
