//! The rotary position embedding of a query and a key together.

use super::rotary::{HALVES, NEIGHBOURS, QUARTERS, turn};
use super::sources::Table;
use crate::kernels::copy::dense;
use crate::ops::bad_index::check_indices;
use crate::ops::prelude::*;
use crate::validate::require;

const BSND: i64 = 1;
const BNSD: i64 = 3;
const TND: i64 = 4;
/// The bytes of a vector core's buffer on A2.
const BUFFER: usize = 192 << 10;

/// Plans `aclnnRotaryPositionEmbedding` of both tensors in place, pairing the halves. `layout` is 1 for BSND, 2 for SBND,
/// 3 for BNSD and 4 for TND. Channels past those of the tables stay as they are.
pub fn aclnnApplyRotaryPosEmb(
    card: &Card,
    queryRef: InOut,
    keyRef: InOut,
    cos: In,
    sin: In,
    layout: i64,
) -> Result<Plan> {
    aclnnApplyRotaryPosEmbV2(card, queryRef, keyRef, cos, sin, layout, None)
}

/// Plans `aclnnApplyRotaryPosEmb` with the `rotaryMode` half, interleave or quarter.
pub fn aclnnApplyRotaryPosEmbV2(
    card: &Card,
    queryRef: InOut,
    keyRef: InOut,
    cos: In,
    sin: In,
    layout: i64,
    rotaryMode: Option<Mut<Text>>,
) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P | P910)?;
    validate::listed_for(card, NEWER | P310P);
    validate::dtype_in(&queryRef, Dtypes::core_floats(card))?;
    validate::typed_like(&queryRef, &[&keyRef, &cos, &sin])?;
    if queryRef.is_empty() && keyRef.is_empty() {
        return Ok(Plan::empty());
    }
    let mode = rotaryMode.map_or(Ok(0), |mode| validate::word_among(&mode, &["half", "interleave", "quarter"]));
    let mut mode = [HALVES, NEIGHBOURS, QUARTERS][mode.map_err(validate::in_tiling)?];
    check_tiling(card, [&queryRef, &keyRef], [&cos, &sin], layout, mode).map_err(validate::in_tiling)?;
    validate::written_in_place(card, &[&queryRef, &keyRef]);
    if !card.is(P950) {
        validate::undocumented(card, mode != HALVES, || "this product takes any rotaryMode for half".into());
        mode = HALVES;
    }
    let products = if queryRef.dtype() == ACL_FLOAT16 && !card.is(P950) { ACL_FLOAT16 } else { ACL_FLOAT };
    let tables = [cos, sin].map(|table| if layout == TND { table.unsqueezed(0) } else { table });
    let plan = whole(card, (tables, [queryRef, keyRef]), move |([cos, sin], targets)| {
        let (cos, sin) = (Table::of(&cos, cos.tuning)?, Table::of(&sin, sin.tuning)?);
        for mut target in targets {
            let (&[outer, inner, length], tuning) = (target.dims().last_chunk().expect("three axes"), target.tuning);
            let values = dense::<f32>(&target, tuning)?.into_owned();
            target.fill_rows(length, |row, y| {
                let (x, place) =
                    (&values[row * length..][..length], [row / (outer * inner), row / inner % outer, row % inner]);
                y.copy_from_slice(x);
                turn(mode, products, [&x[..cos.row(place).len()], cos.row(place), sin.row(place)], y);
            })?;
        }
        Ok(())
    })?;
    Ok(plan.with_reuse(Reuse::Generated))
}

fn check_tiling(card: &Card, [query, key]: [&InOut; 2], [cos, sin]: [&In; 2], layout: i64, mode: i64) -> Result<()> {
    validate::within("layout", layout, BSND..=TND)?;
    require(card.is(P950) || [BSND, TND].contains(&layout), || {
        format!("layout is {layout}; on this product it must be 1 or 4")
    })?;
    let rank = if layout == TND { 3 } else { 4 };
    [&**query, key, cos].into_iter().try_for_each(|tensor| validate::rank_within(tensor, rank..=rank))?;
    let (heads, last) = (if layout == BNSD { 1 } else { rank - 2 }, rank - 1);
    validate::same_off_axis(key, query, heads)?;
    let (depth, turned, mut table) = (query.dims()[last], cos.dims()[last], Dims::from_slice(query.dims()));
    (table[heads], table[last]) = (1, turned);
    let batch = usize::from(layout == 2);
    if card.is(P950) && layout != TND && cos.dims()[batch] == 1 {
        table[batch] = 1;
    }
    validate::all_shaped(&table, &[cos, sin])?;
    validate::within("the last axis of cos", turned, 1..=depth)?;
    if card.is(P950) {
        validate::within("the last axis of queryRef", depth, 1..=1024)?;
        return validate::multiple_of("the last axis of cos", turned, if mode == QUARTERS { 4 } else { 2 });
    }
    require([depth, turned].iter().all(|length| [64, 128].contains(length)), || {
        format!("the last axes of queryRef and cos are {depth} and {turned}; each must be 64 or 128")
    })?;
    [query, key].into_iter().try_for_each(|tensor| validate::last_axes_filled(tensor, rank))?;
    let (count, size) = (query.dims()[heads] + key.dims()[heads], query.dtype().size());
    let (working, tables) = if query.dtype() == ACL_BF16 { (4, 4 * size + 8) } else { (size, 4 * size) };
    validate::undocumented(
        card,
        card.is(A2) && count.saturating_mul(5 * working * depth) > BUFFER - tables * depth,
        || format!("queryRef and keyRef have {count} heads, more than a core's buffer holds"),
    );
    Ok(())
}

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
