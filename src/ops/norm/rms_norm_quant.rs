//! Scaling by the root of the mean square, followed by a quantisation with a given scale.

use super::rows::normalise;
use crate::ops::prelude::*;
use crate::ops::quantization::levels::{adjust, check_quantised_shape, quantised_types, store_quantised};

/// Plans `y = round((rms_norm(x, gamma) + beta) / scale + offset)` along the last axis.
pub fn aclnnRmsNormQuant(
    card: &Card,
    x: In,
    gamma: In,
    beta: In,
    scale: In,
    offset: In,
    epsilon: f64,
    y: Out,
) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P | P310B)?;
    validate::dtype_in(&x, Dtypes::of(&[ACL_FLOAT16]).and_bfloat16(card).and_if(card.is(P950), &[ACL_FLOAT]))?;
    validate::typed_like(&x, &[&gamma, &beta])?;
    validate::dtype_in(&y, quantised_types(card))?;
    validate::dtype_in(&scale, Dtypes::of(&[x.dtype()]).and_if(card.is(P950), &[ACL_FLOAT]))?;
    let is_mixed = scale.dtype() != x.dtype();
    validate::dtype_in(
        &offset,
        Dtypes::of(&[ACL_INT8]).and_if(card.is(P950), &[scale.dtype()]).and_if(is_mixed, &[ACL_INT32]),
    )?;
    validate::rank_within(&x, 1..=8)?;
    let length = x.dims()[x.rank() - 1];
    [&gamma, &beta].into_iter().try_for_each(|row| validate::shape_among(row, &[&[length], &[1, length]]))?;
    validate::shape_among(&scale, &[&[1], &[if card.is(P950) { length } else { 1 }]])?;
    validate::shape_is(&offset, scale.dims())?;
    check_quantised_shape(&y, x.dims())?;
    validate::last_axes_filled(&x, x.rank())
        .and(validate::at_least("epsilon", epsilon, 0.0))
        .map_err(validate::in_planning)?;
    validate::undocumented(card, card.is(P310P) && length < 32, || format!("the last axis of x is {length}"));
    whole(card, ([x, gamma, beta, scale, offset], y), move |([x, gamma, beta, scale, offset], mut y)| {
        let mut values = x.dense()?.into_owned();
        normalise(&mut values, &gamma.dense()?, epsilon, ACL_FLOAT);
        adjust(&mut values, Some(&beta.dense()?), |y, beta| y + beta);
        adjust(&mut values, Some(&scale.dense()?), |y, scale| y / scale);
        adjust(&mut values, Some(&offset.dense()?), |y, offset| y + offset);
        store_quantised(&mut y, &mut values)
    })
}
