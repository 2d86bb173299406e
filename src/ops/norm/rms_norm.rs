//! Scaling by the root of the mean square.

use super::rows::{inverse_rms, statistic_dims, warn_of_short_rows};
use crate::ops::prelude::*;

/// Plans `yOut = x * rstdOut * gamma`, where `rstdOut = 1 / sqrt(mean(x^2) + epsilon)` over the axes of `gamma`.
pub fn aclnnRmsNorm(
    card: &Card,
    x: In,
    gamma: In,
    epsilon: f64,
    yOut: Const<Out>,
    rstdOut: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P | P910)?;
    validate::listed_for(card, NEWER | P310P);
    validate::dtype_in(&x, Dtypes::core_floats(card))?;
    validate::dtype_in(&gamma, Dtypes::of(&[x.dtype()]).and_if(card.is(NEWER), &[ACL_FLOAT]))?;
    plain(card, x, gamma, epsilon, [yOut, rstdOut], false)
}

/// Plans `aclnnRmsNorm` with `1 + gamma` for `gamma`.
pub fn aclnnGemmaRmsNorm(
    card: &Card,
    x: In,
    gamma: In,
    epsilon: f64,
    yOut: Const<Out>,
    rstdOut: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::dtype_in(&x, Dtypes::core_floats(card))?;
    validate::dtype_in(&gamma, Dtypes::of(&[x.dtype()]).and_if(card.is(P950), &[ACL_FLOAT]))?;
    plain(card, x, gamma, epsilon, [yOut, rstdOut], true)
}

fn plain(card: &Card, x: In, gamma: In, epsilon: f64, [yOut, rstdOut]: [Out; 2], adds_one: bool) -> Result<Plan> {
    validate::same_dtype(&yOut, &x)?;
    validate::of_type(&rstdOut, &[ACL_FLOAT])?;
    if yOut.is_empty() && rstdOut.is_empty() {
        return Ok(Plan::empty());
    }
    let row_count = check_plain_tiling(&x, &gamma, epsilon, &yOut, &rstdOut).map_err(validate::in_tiling)?;
    warn_of_short_rows(card, &x);
    let has_spare_room = rstdOut.element_count() > row_count;
    validate::undocumented(card, has_spare_room, || {
        format!("rstdOut has shape {:?} for {row_count} rows", rstdOut.dims())
    });
    let rstd = if has_spare_room { rstdOut.flattened().narrowed(0, 0..row_count) } else { rstdOut };
    let formula = formula!([f32], |[x, gamma], [y, rstd]| {
        // Adding -0.0 changes no value.
        let (scale, shift) = (inverse_rms(x, epsilon), if adds_one { 1.0 } else { -0.0 });
        fill(y, zip(x, gamma).map(|(x, gamma)| x * scale * (gamma + shift)));
        rstd[0] = scale;
    });
    let plan = rows(card, ACL_FLOAT, Axes::last(x.dims(), gamma.rank()), [x, gamma], [yOut, rstd], formula)?;
    Ok(plan.with_reuse(Reuse::Generated))
}

/// Gives the number of rows.
fn check_plain_tiling(x: &In, gamma: &In, epsilon: f64, y: &Out, rstd: &Out) -> Result<usize> {
    let statistic = statistic_dims(x, gamma)?;
    validate::last_axes_filled(x, x.rank())?;
    validate::shape_is(y, x.dims())?;
    let row_count = statistic.iter().product();
    let fits = |(axis, &length): (usize, &usize)| length == 1 || x.dims().get(axis) == Some(&length);
    // The card would write past the end of one that is too small.
    if !rstd.dims().iter().enumerate().all(fits) || rstd.element_count() < row_count {
        validate::shape_is(rstd, &statistic)?;
    }
    validate::at_least("epsilon", epsilon, 0.0).map(|()| row_count)
}

/// Plans `xOut = x1 + x2` and `yOut = xOut * rstdOut * gamma`, where `rstdOut = 1 / sqrt(mean(xOut^2) + epsilon)` over
/// the axes of `gamma`. With a null `rstdOut`, `xOut` may be null too, and `gamma` is one row of a matrix.
pub fn aclnnAddRmsNorm(
    card: &Card,
    x1: In,
    x2: In,
    gamma: In,
    epsilon: f64,
    yOut: Out,
    rstdOut: Option<Out>,
    xOut: Option<Out>,
) -> Result<Plan> {
    check_arguments(card, [&x1, &x2, &gamma], &yOut, rstdOut.as_ref(), xOut.as_ref())?;
    if x1.is_empty() || gamma.is_empty() {
        return Ok(Plan::empty());
    }
    let axes = check_tiling(card, &x1, &gamma, epsilon, rstdOut.as_ref()).map_err(validate::in_planning)?;
    add_and_scale(card, axes, [x1, x2, gamma], epsilon, [Some(yOut), rstdOut, xOut])
}

/// Plans `aclnnAddRmsNorm` with the result in `x1Ref` and the sum in `x2Ref`.
#[doc(alias = "aclnn_inplace_add_rms_norm.h")]
pub fn aclnnInplaceAddRmsNorm(
    card: &Card,
    x1Ref: InOut,
    x2Ref: InOut,
    gamma: In,
    epsilon: f64,
    rstdOut: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P)?;
    validate::dtype_in(&x1Ref, Dtypes::core_floats(card))?;
    validate::typed_like(&x1Ref, &[&x2Ref, &gamma])?;
    validate::of_type(&rstdOut, &[ACL_FLOAT])?;
    if x1Ref.is_empty() && rstdOut.is_empty() {
        return Ok(Plan::empty());
    }
    check_generated_tiling(&x1Ref, &gamma, epsilon, &[&x2Ref], &rstdOut).map_err(validate::in_tiling)?;
    validate::written_in_place(card, &[&x1Ref, &x2Ref, &rstdOut]);
    let (axes, (x1, y), (x2, x)) = (Axes::last(x1Ref.dims(), gamma.rank()), x1Ref.split(), x2Ref.split());
    Ok(add_and_scale(card, axes, [x1, x2, gamma], epsilon, [y, rstdOut, x].map(Some))?.with_reuse(Reuse::Generated))
}

/// Plans `aclnnAddRmsNorm` with the result in `y2Out`, and the same values as FLOAT in `y1Out`.
pub fn aclnnAddRmsNormCast(
    card: &Card,
    x1: In,
    x2: In,
    gamma: In,
    epsilon: f64,
    y1Out: Const<Out>,
    y2Out: Const<Out>,
    rstdOut: Const<Out>,
    xOut: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::of_type(&x1, Dtypes::HALVES)?;
    validate::typed_like(&x1, &[&x2, &gamma, &y2Out, &xOut])?;
    validate::of_type(&y1Out, &[ACL_FLOAT])?;
    validate::of_type(&rstdOut, &[ACL_FLOAT])?;
    if y1Out.is_empty() && rstdOut.is_empty() {
        return Ok(Plan::empty());
    }
    check_generated_tiling(&x1, &gamma, epsilon, &[&x2, &y1Out, &y2Out, &xOut], &rstdOut)
        .map_err(validate::in_tiling)?;
    validate::written_in_place(card, &[&y1Out, &y2Out, &rstdOut, &xOut]);
    let (dtype, axes) = (x1.dtype(), Axes::last(x1.dims(), gamma.rank()));
    let steps = if dtype == ACL_FLOAT16 { dtype } else { ACL_FLOAT };
    let formula = formula!([f32], |[a, b, gamma], [wide, y, rstd, x]| {
        fill(x, zip(a, b).map(|(a, b)| (a + b).rounded(steps)));
        rstd[0] = inverse_rms(x, epsilon);
        fill(y, zip(&*x, gamma).map(|(x, gamma)| ((x * rstd[0]).rounded(steps) * gamma).rounded(dtype)));
        wide.copy_from_slice(y);
    });
    let plan = rows(card, ACL_FLOAT, axes, [x1, x2, gamma], [y1Out, y2Out, rstdOut, xOut], formula)?;
    Ok(plan.with_reuse(Reuse::Generated))
}

fn check_generated_tiling(x: &Operand, gamma: &In, epsilon: f64, like_x: &[&Operand], rstd: &Out) -> Result<()> {
    validate::shape_is(rstd, &statistic_dims(x, gamma)?)?;
    validate::last_axes_filled(x, x.rank())?;
    validate::all_shaped(x.dims(), like_x)?;
    validate::at_least("epsilon", epsilon, 0.0)
}

/// `outputs` are the result, `rstd` and the sum.
fn add_and_scale(card: &Card, axes: Axes, inputs: [In; 3], epsilon: f64, outputs: [Option<Out>; 3]) -> Result<Plan> {
    let dtype = inputs[0].dtype();
    let formula = formula!([f32], |[a, b, gamma], [y, rstd, x]| {
        fill(x, zip(a, b).map(|(a, b)| (a + b).rounded(dtype)));
        rstd[0] = inverse_rms(x, epsilon);
        fill(y, zip(&*x, gamma).map(|(x, gamma)| (x * rstd[0]).rounded(dtype) * gamma));
    });
    rows(card, ACL_FLOAT, axes, inputs, outputs, formula)
}

fn check_arguments(card: &Card, [x1, x2, gamma]: [&In; 3], y: &Out, rstd: Option<&Out>, x: Option<&Out>) -> Result<()> {
    validate::listed_for(card, NEWER | P310P);
    if rstd.is_some() {
        validate::given("xOut", x, "with rstdOut")?;
    }
    let dtypes = Dtypes::of(&[ACL_FLOAT16]).and_if(!card.is(P310P), &[ACL_BF16]).and_if(rstd.is_some(), &[ACL_FLOAT]);
    validate::dtype_in(x1, dtypes)?;
    validate::same_dtype(gamma, x1)?;
    rstd.map_or(Ok(()), |rstd| validate::of_type(rstd, &[ACL_FLOAT]).and(validate::rank_at_most(rstd, 8)))?;
    validate::rank_within(x1, 1..=8)?;
    validate::rank_within(gamma, 1..=if rstd.is_some() { 8 } else { 2 })?;
    for like_x1 in [&**x2, y].into_iter().chain(x.map(|x| &**x)) {
        validate::same_dtype(like_x1, x1)?;
        validate::shape_is(like_x1, x1.dims())?;
    }
    Ok(())
}

/// Gives the axes to normalise over.
fn check_tiling(card: &Card, x: &In, gamma: &In, epsilon: f64, rstd: Option<&Out>) -> Result<Axes> {
    validate::has_kernel_on(card, NEWER | P310P)?;
    validate::at_least("epsilon", epsilon, 0.0)?;
    let Some(rstd) = rstd else {
        validate::shape_is(gamma, &[1, x.dims()[x.rank() - 1]])?;
        return Ok(Axes::last(x.dims(), 1));
    };
    validate::rank_at_most(gamma, x.rank())?;
    let (leading, trailing) = x.dims().split_at(x.rank() - gamma.rank());
    validate::shape_is(gamma, trailing)?;
    validate::result_fits(&[leading, &Dims::from_elem(1, gamma.rank())].concat(), rstd)?;
    Ok(Axes::last(x.dims(), gamma.rank()))
}
