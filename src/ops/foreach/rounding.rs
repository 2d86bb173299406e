//! Rounding to whole numbers.

use super::formulas::Arithmetic;
use super::lists::{FLOATS, Lists};
use crate::ops::prelude::*;

const FRACTION: i8 = 7;
const ROUND: Arithmetic = |lane| {
    let integers = formula!([i64], |x, mode| if mode == i64::from(FRACTION) { 0 } else { x });
    formula!([f32], |x, mode| round(x, mode as i8)).or(integers)(lane)
};

/// Plans `aclnnForeachRoundOffNumberV2`, where `roundMode` is a tensor of one INT8.
pub fn aclnnForeachRoundOffNumber(card: &Card, x: List<In>, roundMode: In, out: Const<List<Out>>) -> Result<Plan> {
    validate::of_type(&roundMode, &[ACL_INT8])?;
    let lists = Lists::direct(card, [x], with_kernels(card), out)?;
    validate::rank_at_most(&roundMode, 8).and(validate::count_is(&roundMode, 1)).map_err(validate::in_tiling)?;
    lists.plan(card, |_| Some(roundMode.broadcast_to(&[]).into()), ROUND)
}

/// Plans `out[i]` = `x[i]` rounded as `roundMode` says: 1 to nearest even, 2 down, 3 up, 4 to nearest with ties away
/// from 0, 5 towards 0, and 6 to odd. 7 gives the fraction, and any other leaves the values as they are.
pub fn aclnnForeachRoundOffNumberV2(card: &Card, x: List<In>, roundMode: Scalar, out: List<Out>) -> Result<Plan> {
    let lists = Lists::check(card, [x], with_kernels(card).and(&[ACL_INT32]), out)?.written_directly(card);
    if lists.count() == 0 {
        return Ok(Plan::empty());
    }
    validate::type_in(roundMode.name, roundMode.dtype, Dtypes::of(&[ACL_INT8, ACL_INT64]))?;
    validate::type_in("x[0]", lists.dtype, with_kernels(card)).map_err(validate::in_planning)?;
    let mode = scalar_as(roundMode, ACL_INT8)?;
    lists.plan(card, |_| Some(Source::Exact(mode)), ROUND)
}

fn with_kernels(card: &Card) -> Dtypes {
    FLOATS.and_if(card.is(A2), &[ACL_INT16])
}

fn round(x: f32, mode: i8) -> f32 {
    match mode {
        1 => x.round_ties_even(),
        2 => x.floor(),
        3 => x.ceil(),
        4 => x.round(),
        5 => x.trunc(),
        6 if x.floor() % 2.0 == 0.0 => x.ceil(),
        6 => x.floor(),
        FRACTION => x.fract(),
        _ => x,
    }
}
