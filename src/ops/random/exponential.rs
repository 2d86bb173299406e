//! The exponential distribution.

use super::origin::Origin;
use super::runs::{check_offset, drawn};
use crate::kernels::philox::{Draws, chance};
use crate::ops::prelude::*;

/// Plans filling `selfRef`, which has `count` elements, from the exponential distribution whose rate is `lambda`.
pub fn aclnnSimThreadExponential(
    card: &Card,
    selfRef: Out,
    count: i64,
    lambda: f64,
    seed: i64,
    offset: i64,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::dtype_in(&selfRef, Dtypes::core_floats(card))?;
    if selfRef.is_empty() {
        return Ok(Plan::empty());
    }
    let rate = lambda as f32;
    check_tiling(card, &selfRef, count, rate, offset).map_err(validate::in_tiling)?;
    validate::undocumented(card, rate < 0.0, || format!("lambda is {lambda}"));
    // A draw of 1 would give 0, which the distribution lacks.
    let value = move |word: u32| -1.0 / rate * libm::logf(chance(word)).min(-f32::EPSILON / 2.0);
    let plan = drawn(card, selfRef, Origin::given(Draws::by_thread(seed, offset)), move |words| words.map(value))?;
    Ok(plan.with_reuse(Reuse::Generated))
}

fn check_tiling(card: &Card, out: &Out, count: i64, rate: f32, offset: i64) -> Result<()> {
    let wanted = out.element_count() as i64;
    validate::require(count == wanted, || format!("count is {count}; it must be {wanted}, the size of selfRef"))?;
    let is_refused = rate == 0.0 || rate.is_nan() || card.is(P950) && rate < 0.0;
    validate::require(!is_refused, || format!("lambda is {rate} as a FLOAT; it must be greater than 0"))?;
    if card.is(P950) { check_offset(offset) } else { Ok(()) }
}
