//! The rotary position embedding with angles that are looked up by position.

use super::rotary::{HALVES, NEIGHBOURS, turn};
use crate::ops::bad_index::check_indices;
use crate::ops::prelude::*;

/// Plans turning the first channels of each head of a token by row `positions[token]` of `cosSinCache`, which has the
/// cosines and then the sines. `isNeoxStyle` pairs the halves, and otherwise neighbours. With three rows of positions,
/// `mropeSection` says how many angles each supplies.
pub fn aclnnRopeWithSinCosCache(
    card: &Card,
    positions: In,
    queryIn: In,
    keyIn: In,
    cosSinCache: Option<In>,
    mropeSection: Option<Ints>,
    headSize: i64,
    isNeoxStyle: bool,
    queryOut: Out,
    keyOut: Out,
) -> Result<Plan> {
    // The card packs it before any check.
    let cosSinCache = validate::not_null("cosSinCache", cosSinCache).map_err(validate::in_planning)?;
    validate::only_on(card, A2)?;
    let listed = Dtypes::core_floats(card).and(&[ACL_INT32, ACL_INT64, ACL_BOOL]);
    [&positions, &queryIn].into_iter().try_for_each(|input| validate::dtype_in(input, listed))?;
    validate::typed_like(&queryIn, &[&keyIn, &cosSinCache, &queryOut, &keyOut])?;
    let ([tokens, _], [_, key_width]) = (validate::lengths_of(&queryIn)?, validate::lengths_of(&keyIn)?);
    let [cached, turned] = validate::lengths_of(&cosSinCache)?;
    validate::all_shaped(&[tokens, key_width], &[&keyIn, &keyOut])?;
    validate::shape_is(&queryOut, queryIn.dims())?;
    validate::at_least("headSize", headSize, 1)?;
    let (depth, half) = (headSize as usize, turned / 2);
    let tile = || {
        validate::of_type(&positions, &[ACL_INT64])?;
        validate::dtype_in(&queryIn, Dtypes::core_floats(card))?;
        validate::multiple_of("the last axis of queryIn", queryIn.dims()[1], depth)?;
        validate::multiple_of("the last axis of keyIn", key_width, depth)?;
        validate::within("the last axis of cosSinCache", turned, 2..=depth)?;
        validate::multiple_of("the last axis of cosSinCache", turned, 2)?;
        let Some(sections) = mropeSection.filter(|sections| sections.first().is_some_and(|&first| first != 0)) else {
            return validate::shape_is(&positions, &[tokens]).map(|()| vec![half]);
        };
        // In place of its default, `torch-npu` passes memory that it has already given up.
        if positions.dims() == [tokens] && sections.iter().any(|&length| !(0..=half as i64).contains(&length)) {
            validate::undocumented(card, true, || "mropeSection is given with one row of positions".into());
            return Ok(vec![half]);
        }
        validate::count_in(&sections, &[3])?;
        validate::each_value(&sections, |length| (0..=half as i64).contains(&length), || format!("from 0 to {half}"))?;
        validate::within("the sum of mropeSection", sections.iter().map(|&length| length as usize).sum(), half..=half)?;
        validate::shape_is(&positions, &[3, tokens]).map(|()| sections.iter().map(|&length| length as usize).collect())
    };
    let sections: Vec<usize> = tile().map_err(validate::in_planning)?;
    let step = 64 / queryIn.dtype().size();
    validate::undocumented(card, depth > 128 || !depth.is_multiple_of(step) || !turned.is_multiple_of(step), || {
        format!("headSize is {depth} and cosSinCache has rows of {turned}, not both multiples of {step} up to 128")
    });
    validate::taken_for_contiguous(card, &positions);
    for input in [&queryIn, &keyIn] {
        validate::undocumented(card, input.strides()[1] != 1, || {
            format!("{} has strides {:?}", input.name, input.strides())
        });
    }
    let operands = ([positions, cosSinCache], [queryIn, keyIn], [queryOut, keyOut].map(Overwrites));
    whole(card, operands, move |([positions, cache], [query, key], outputs)| {
        let (positions, mut angles) = (positions.dense::<i64>()?, zeroed::<f32>(tokens.saturating_mul(2 * turned))?);
        check_indices("positions", &positions, cached, |_| false)?;
        for (token, angles) in angles.chunks_mut(2 * turned).enumerate() {
            let mut start = 0;
            for (section, length) in sections.iter().enumerate() {
                let position = positions[section * tokens + token] as usize;
                let row = cache.narrowed(0, position..position + 1);
                for (table, values) in zip(angles.chunks_mut(turned), row.dense::<f32>()?.chunks(half)) {
                    for (at, &value) in values.iter().enumerate().skip(start).take(*length) {
                        let [first, second] = if isNeoxStyle { [at, half + at] } else { [2 * at, 2 * at + 1] };
                        (table[first], table[second]) = (value, value);
                    }
                }
                start += length;
            }
        }
        for (values, mut out) in zip([query.dense::<f32>()?, key.dense()?], outputs) {
            let (heads, mode) = (out.dims()[1] / depth, if isNeoxStyle { HALVES } else { NEIGHBOURS });
            out.fill_rows(depth, |row, y| {
                let (x, (cos, sin)) =
                    (&values[row * depth..][..depth], angles[row / heads * 2 * turned..].split_at(turned));
                y.copy_from_slice(x);
                turn(mode, ACL_FLOAT, [&x[..turned], cos, sin], y);
            })?;
        }
        Ok(())
    })
}
