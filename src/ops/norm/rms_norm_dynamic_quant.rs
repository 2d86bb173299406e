//! Scaling a sum by the root of its mean square, followed by quantisations with a scale for each row.

use super::rows::normalise;
use crate::ops::prelude::*;
use crate::ops::quantization::levels::{adjust, check_quantised_shape, store_quantised, stretch_rows};
use crate::validate::{if_given, require};

/// Plans `xOut = x1 + x2`, and `aclnnDynamicQuant` of `rms_norm(xOut, gamma)` with the first smoothing scales. The
/// second pair of outputs is written only with `smoothScale2Optional`.
pub fn aclnnAddRmsNormDynamicQuant(
    card: &Card,
    x1: In,
    x2: In,
    gamma: In,
    smoothScale1Optional: Option<In>,
    smoothScale2Optional: Option<In>,
    epsilon: f64,
    y1Out: Out,
    y2Out: Out,
    xOut: Out,
    scale1Out: Out,
    scale2Out: Out,
) -> Result<Plan> {
    let smooth = [smoothScale1Optional, smoothScale2Optional];
    [&*x1, &x2, &gamma, &xOut].into_iter().try_for_each(|tensor| validate::of_type(tensor, Dtypes::HALVES))?;
    if_given(&smooth.each_ref(), |smooth| validate::of_type(smooth, Dtypes::HALVES))?;
    validate::dtype_in(&y1Out, Dtypes::of(&[ACL_INT8]).and(Dtypes::NARROW_FLOATS))?;
    validate::same_dtype(&y2Out, &y1Out)?;
    [&scale1Out, &scale2Out].into_iter().try_for_each(|scale| validate::of_type(scale, &[ACL_FLOAT]))?;
    check_inputs([&x1, &x2, &gamma], [&smooth[0], &smooth[1], &None]).map_err(validate::in_tiling)?;
    if x1.is_empty() || y2Out.is_empty() {
        return Ok(Plan::empty());
    }
    check_order(&smooth).map_err(validate::in_planning)?;
    let outputs = [Some([y1Out, scale1Out]), smooth[1].is_some().then_some([y2Out, scale2Out])];
    plan(card, [x1, x2, gamma], smooth, None, epsilon, xOut, outputs)
}

/// Plans `aclnnAddRmsNormDynamicQuant` with `betaOptional` added before the quantisation. `outputMask` says which pairs
/// of outputs are written.
pub fn aclnnAddRmsNormDynamicQuantV2(
    card: &Card,
    x1: In,
    x2: In,
    gamma: In,
    smoothScale1Optional: Option<In>,
    smoothScale2Optional: Option<In>,
    betaOptional: Option<In>,
    epsilon: f64,
    outputMask: Option<Bools>,
    y1Out: Out,
    y2Out: Out,
    xOut: Out,
    scale1Out: Out,
    scale2Out: Out,
) -> Result<Plan> {
    let smooth = [smoothScale1Optional, smoothScale2Optional];
    let wanted = match outputMask.as_ref().map(|mask| &mask.value[..]) {
        None => check_order(&smooth).map(|()| [true, smooth[1].is_some()])?,
        Some(&[first, second]) if (first || second && smooth[0].is_none()) && (second || smooth[1].is_none()) => {
            [first, second]
        }
        Some(mask) => {
            let rule = "it must have 2 values, not both false, and be true for each smoothing scale that is given";
            return Err(Error::invalid(format!("outputMask is {mask:?}; {rule}")));
        }
    };
    if x1.is_empty() || x2.is_empty() || gamma.is_empty() || y2Out.is_empty() {
        return Ok(Plan::empty());
    }
    if wanted == [true; 2] {
        validate::same_dtype(&y2Out, &y1Out)?;
    }
    let outputs = [wanted[0].then_some([y1Out, scale1Out]), wanted[1].then_some([y2Out, scale2Out])];
    for [y, _] in outputs.iter().flatten() {
        let status = if y.dtype() == ACL_INT32 { std::convert::identity } else { validate::in_tiling };
        check_quantised_shape(y, x1.dims()).map_err(status)?;
    }
    check_inputs([&x1, &x2, &gamma], [&smooth[0], &smooth[1], &betaOptional]).map_err(validate::in_planning)?;
    plan(card, [x1, x2, gamma], smooth, betaOptional, epsilon, xOut, outputs)
}

fn check_order([first, second]: &[Option<In>; 2]) -> Result<()> {
    require(first.is_some() || second.is_none(), || {
        "smoothScale1Optional is null; smoothScale2Optional needs it".into()
    })
}

fn check_inputs([x1, x2, gamma]: [&In; 3], like_gamma: [&Option<In>; 3]) -> Result<()> {
    validate::shape_is(x2, x1.dims())?;
    validate::rank_within(x1, 1..=8)?;
    validate::shape_is(gamma, &x1.dims()[x1.rank() - 1..])?;
    if_given(&like_gamma, |row| validate::shape_is(row, gamma.dims()))
}

/// Each pair of `outputs` has the values and their scales.
fn plan(
    card: &Card,
    inputs: [In; 3],
    smooth: [Option<In>; 2],
    beta: Option<In>,
    epsilon: f64,
    sum: Out,
    outputs: [Option<[Out; 2]>; 2],
) -> Result<Plan> {
    let tile = || {
        let [x1, x2, gamma] = &inputs;
        validate::has_kernel_on(card, NEWER)?;
        validate::of_type(x1, Dtypes::HALVES)?;
        validate::typed_like(x1, &[x2, gamma, &sum])?;
        if_given(&[&smooth[0], &smooth[1], &beta], |row| validate::same_dtype(row, x1))?;
        require(epsilon as f32 > 0.0 || card.is(P950) && epsilon == 0.0, || {
            format!("epsilon is {epsilon}; it must be above 0")
        })?;
        validate::rank_within(x1, if card.is(P950) { 2..=8 } else { 1..=8 })?;
        validate::shape_is(&sum, x1.dims())?;
        let leading = &x1.dims()[..x1.rank() - 1];
        outputs.iter().flatten().try_for_each(|[y, scale]| {
            validate::dtype_in(
                y,
                Dtypes::of(&[ACL_INT8, ACL_INT4, ACL_INT32]).and_if(card.is(P950), Dtypes::NARROW_FLOATS),
            )?;
            validate::of_type(scale, &[ACL_FLOAT])?;
            check_quantised_shape(y, x1.dims())?;
            validate::shape_among(scale, &[leading, &[leading.iter().product()], &[leading, &[1]].concat()])
        })
    };
    tile().map_err(validate::in_planning)?;
    let operands = (inputs, (smooth, beta), Overwrites(sum), outputs);
    whole(card, operands, move |([x1, x2, gamma], (smooth, beta), mut sum, outputs)| {
        let mut values = x1.dense::<f32>()?.into_owned();
        adjust(&mut values, Some(&x2.dense()?), |a, b| a + b);
        sum.store(&values)?;
        normalise(&mut values, &gamma.dense()?, epsilon, ACL_FLOAT);
        adjust(&mut values, dense_if_given(&beta)?.as_deref(), |y, beta| y + beta);
        for (smooth, pair) in zip(&smooth, outputs) {
            let Some([mut y, mut scale]) = pair else { continue };
            let mut values = values.clone();
            adjust(&mut values, dense_if_given(smooth)?.as_deref(), |y, smooth| y * smooth);
            scale.store(&stretch_rows(&mut values, gamma.element_count(), y.dtype())?)?;
            store_quantised(&mut y, &mut values)?;
        }
        Ok(())
    })
}
