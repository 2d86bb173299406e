//! The norm of each tensor.

use super::lists::check_generated;
use crate::base::{Finding, Kind};
use crate::ops::prelude::*;

/// Plans `out[i]` = the norm of `x[i]` of the order `scalar`: 1, 2 or, on Ascend950, infinity. Any other order counts
/// as 1 if that is its whole part, and else as 2.
pub fn aclnnForeachNorm(card: &Card, x: List<In>, scalar: Scalar, out: Const<List<Out>>) -> Result<Plan> {
    validate::type_in(scalar.name, scalar.dtype, Dtypes::of(&[ACL_FLOAT, ACL_DOUBLE, ACL_INT64]))?;
    check_generated(card, &x, &out)?;
    out.iter()
        .try_for_each(|out| validate::rank_at_most(out, 8).and(validate::count_is(out, 1)))
        .map_err(validate::in_tiling)?;
    let asked: f32 = value_of(scalar)?;
    let (order, norm): (f32, fn(&[f32]) -> f32) = if asked.trunc() == 1.0 {
        (1.0, |x| sum_of(x, x, &|x, _| x.abs()))
    } else if asked == f32::INFINITY && card.is(P950) {
        // As bits, a NaN is the largest magnitude.
        (asked, |x| f32::from_bits(x.iter().map(|x| x.abs().to_bits()).max().unwrap_or(0)))
    } else {
        (2.0, |x| dot(x, x).sqrt())
    };
    if order != asked {
        let message = format!("scalar is {asked}; the card has no norm of that order, and gives that of order {order}");
        card.warn(Finding::new(Kind::Undocumented, message));
    }
    let plan = whole(card, (x.value, out.value), move |(x, out)| {
        zip(x, out).try_for_each(|(x, mut out)| out.store(&[norm(&x.dense()?)]))
    });
    Ok(plan?.with_reuse(Reuse::Generated))
}
