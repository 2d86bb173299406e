//! Running extremes. Of equal values the last wins.

use super::order::{First, is_nan};
use crate::ops::prelude::*;

/// Plans `valuesOut` = the largest element so far of `self` along `dim`, and `indicesOut` = its position.
pub fn aclnnCummax(card: &Card, self_: In, dim: Int, valuesOut: Out, indicesOut: Out) -> Result<Plan> {
    validate::listed_for(card, A2 | P910);
    validate::rank_within(&self_, 1..=8)?;
    let axes = check(&self_, dim, [&valuesOut, &indicesOut], Dtypes::BASIC.and_bfloat16(card))?;
    plan(card, First::Largest, true, axes, self_, [valuesOut, indicesOut])
}

/// Plans `valuesOut` = the smallest element so far of `self` along `dim`, and `indicesOut` = its position.
pub fn aclnnCummin(card: &Card, self_: In, dim: Int, valuesOut: Out, indicesOut: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let axes = check(&self_, dim, [&valuesOut, &indicesOut], Dtypes::BASIC.and(&[ACL_BF16]))?;
    validate::unlisted_bfloat16(card, &self_);
    // Ascend950 converts its values only where it has had to widen bytes.
    if card.is(P950) && self_.dtype().size() > 1 && !self_.is_empty() {
        validate::same_dtype(&valuesOut, &self_).map_err(validate::in_planning)?;
    }
    // Its kernel only asks whether the value so far is the smaller, and so forgets a NaN.
    let keeps_nan = !card.is(P950) || self_.dtype() == ACL_DOUBLE;
    plan(card, First::Smallest, keeps_nan, axes, self_, [valuesOut, indicesOut])
}

fn check(source: &In, dim: Int, [values, indices]: [&Out; 2], dtypes: Dtypes) -> Result<Axes> {
    let axis = validate::axis(dim, source)?;
    validate::dtypes_in(&[source, values], dtypes)?;
    validate::dtype_in(indices, Dtypes::INDEX)?;
    validate::keeps_shape(source, values)?;
    validate::shape_is(indices, source.dims())?;
    Ok(Axes::along(source.dims(), &[axis]))
}

fn plan(card: &Card, first: First, keeps_nan: bool, axes: Axes, source: In, outputs: [Out; 2]) -> Result<Plan> {
    let formula = formula!([f32, f64, i64], |[x], [values], [indices]| {
        let mut best = 0;
        for (at, value) in x.iter().enumerate() {
            let is_beaten = if first == First::Largest { x[best] > *value } else { x[best] < *value };
            if !(is_beaten || keeps_nan && is_nan(&x[best]) && !is_nan(value)) {
                best = at;
            }
            (values[at], indices[at]) = (x[best], best as i64);
        }
    });
    rows(card, source.dtype(), axes, [source], outputs, formula)
}
