//! A layer norm of a sum.

use super::moments::centre;
use super::rows::statistic_dims;
use crate::ops::prelude::*;
use crate::validate::if_given;

/// Plans the layer norm of `x1 + x2 + biasOptional` over the axes of `gamma`. With `additionalOutput`, `xOut` gets that
/// sum.
pub fn aclnnAddLayerNorm(
    card: &Card,
    x1: In,
    x2: In,
    gamma: In,
    beta: In,
    biasOptional: Option<In>,
    epsilon: f64,
    additionalOutput: bool,
    yOut: Const<Out>,
    meanOut: Const<Out>,
    rstdOut: Const<Out>,
    xOut: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P)?;
    validate::dtype_in(&x1, Dtypes::core_floats(card))?;
    let (is_wide, mixes) = (x1.dtype() == ACL_FLOAT, card.is(NEWER));
    validate::dtype_in(
        &x2,
        Dtypes::of(&[x1.dtype()]).and_if(mixes, if is_wide { Dtypes::HALVES } else { &[ACL_FLOAT] }),
    )?;
    let dtype = if x1.dtype() == x2.dtype() { x1.dtype() } else { ACL_FLOAT };
    validate::dtype_in(&gamma, Dtypes::of(&[dtype]).and_if(mixes, &[ACL_FLOAT]))?;
    validate::same_dtype(&beta, &gamma)?;
    if_given(&[&biasOptional], |bias| validate::of_type(bias, &[dtype]))?;
    for (out, dtype) in [(&yOut, dtype), (&meanOut, ACL_FLOAT), (&rstdOut, ACL_FLOAT), (&xOut, dtype)] {
        validate::of_type(out, &[dtype])?;
    }
    if yOut.is_empty() && meanOut.is_empty() {
        return Ok(Plan::empty());
    }
    let tile = || {
        validate::all_shaped(&statistic_dims(&x1, &gamma)?, &[&meanOut, &rstdOut])?;
        validate::last_axes_filled(&x1, x1.rank())?;
        validate::all_shaped(x1.dims(), &[&x2, &yOut, &xOut])?;
        validate::shape_is(&beta, gamma.dims())?;
        if_given(&[&biasOptional], |bias| {
            let is_one_row = bias.rank() <= x1.rank() && bias.dims().ends_with(gamma.dims());
            if is_one_row && bias.element_count() == gamma.element_count() {
                Ok(())
            } else {
                validate::shape_is(bias, x1.dims())
            }
        })
    };
    tile().map_err(validate::in_tiling)?;
    let row_bytes = x1.dims()[x1.rank() - 1] * dtype.size();
    validate::undocumented(card, !mixes && row_bytes < 32, || format!("the last axis of x1 has {row_bytes} bytes"));
    validate::written_in_place(card, &[&yOut, &meanOut, &rstdOut, &xOut]);
    let formula = formula!([f32], |[a, b, gamma, beta, bias], [y, mean, rstd, x]| {
        fill(x, zip(zip(a, b), bias).map(|((a, b), bias)| a + b + bias));
        let (average, variance) = centre(x, y);
        (mean[0], rstd[0]) = (average, (variance + epsilon as f32).sqrt().recip());
        zip(y, zip(gamma, beta)).for_each(|(y, (gamma, beta))| *y = *y * rstd[0] * gamma + beta);
    });
    let axes = Axes::last(x1.dims(), gamma.rank());
    let inputs = [x1.into(), x2.into(), gamma.into(), beta.into(), or_constant(biasOptional, -0.0)];
    let outputs = [Some(yOut), Some(meanOut), Some(rstdOut), additionalOutput.then_some(xOut)];
    Ok(rows(card, ACL_FLOAT, axes, inputs, outputs, formula)?.with_reuse(Reuse::Generated))
}
