//! The gradients of scaling by the root of the mean square.

use super::rows::{statistic_dims, warn_of_short_rows};
use crate::ops::prelude::*;

/// Plans the gradients of `aclnnRmsNorm` by `x` and by `gamma`.
pub fn aclnnRmsNormGrad(
    card: &Card,
    dy: In,
    x: In,
    rstd: In,
    gamma: In,
    dxOut: Const<Out>,
    dgammaOut: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P | P910)?;
    validate::listed_for(card, NEWER | P310P);
    validate::dtype_in(&dy, Dtypes::core_floats(card))?;
    validate::typed_like(&dy, &[&x, &dxOut])?;
    validate::of_type(&rstd, &[ACL_FLOAT])?;
    validate::dtype_in(&gamma, Dtypes::of(&[x.dtype()]).and_if(card.is(NEWER), &[ACL_FLOAT]))?;
    validate::of_type(&dgammaOut, &[ACL_FLOAT])?;
    if dxOut.is_empty() && dgammaOut.is_empty() {
        return Ok(Plan::empty());
    }
    check_tiling(card, [&dy, &x, &rstd, &gamma], [&dxOut, &dgammaOut]).map_err(validate::in_tiling)?;
    warn_of_short_rows(card, &x);
    validate::written_in_place(card, &[&dxOut, &dgammaOut]);
    let operands = ([dy, x, rstd, gamma], Overwrites(dxOut), dgammaOut);
    let plan = whole(card, operands, |([dy, x, rstd, gamma], mut dx, mut dgamma)| {
        let (dy, x, rstd, gamma) = (dy.dense::<f32>()?, x.dense::<f32>()?, rstd.dense::<f32>()?, gamma.dense::<f32>()?);
        let (length, mut sums) = (gamma.len(), zeroed::<f64>(gamma.len())?);
        for ((dy, x), rstd) in zip(zip(dy.chunks(length), x.chunks(length)), rstd.iter()) {
            zip(&mut sums, zip(dy, x)).for_each(|(sum, (dy, x))| *sum += f64::from(dy * (x * rstd)));
        }
        dgamma.store(&sums)?;
        dx.fill_rows(length, |row, dx| {
            let (dy, x, rstd) = (&dy[row * length..], &x[row * length..][..length], rstd[row]);
            fill(dx, zip(dy, gamma.iter()).map(|(dy, gamma)| dy * gamma));
            let mean = dot(dx, x) * rstd / length as f32;
            zip(dx, x).for_each(|(dx, x)| *dx = (*dx - x * rstd * mean) * rstd);
        })
    })?;
    Ok(plan.with_reuse(Reuse::Generated))
}

fn check_tiling(card: &Card, [dy, x, rstd, gamma]: [&In; 4], [dx, dgamma]: [&Out; 2]) -> Result<()> {
    let statistic = statistic_dims(x, gamma)?;
    validate::all_shaped(x.dims(), &[dy, dx])?;
    validate::shape_is(dgamma, gamma.dims())?;
    validate::last_axes_filled(x, if card.is(P950) { gamma.rank() } else { x.rank() })?;
    // Axes of length 1 at its end may be missing, or too many.
    if rstd.element_count() != statistic.iter().product::<usize>() || zip(rstd.dims(), &statistic).any(|(a, b)| a != b)
    {
        validate::shape_is(rstd, &statistic)?;
    }
    validate::multiple_of("the size of gamma", gamma.element_count(), if card.is(P910) { 64 } else { 1 })
}
