//! The rotary position embedding of a query and a key together.

use super::rotary::{HALVES, NEIGHBOURS, QUARTERS, turn};
use super::sources::Table;
use crate::kernels::copy::dense;
use crate::ops::prelude::*;
use crate::validate::require;

const BSND: i64 = 1;
const BNSD: i64 = 3;
const TND: i64 = 4;
/// The bytes of a vector core's buffer on A2.
const BUFFER: usize = 192 << 10;

/// Plans `aclnnRotaryPositionEmbedding` of both tensors in place, pairing the halves. `layout` is 1 for BSND, 2 for
/// SBND, 3 for BNSD and 4 for TND. Channels past those of the tables stay as they are.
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
