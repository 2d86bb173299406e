//! `beta * self + alpha * (mat @ vec)`, in any real type.

use super::addmm::{Sum, is_near};
use super::cube::*;
use super::factor::not_tiled;
use crate::ops::prelude::*;

const DTYPES: Dtypes = Dtypes::BASIC.and(&[ACL_BF16]);

/// Plans `out = beta * self + alpha * (mat @ vec)`, with `self` broadcast.
pub fn aclnnAddmv(
    card: &Card,
    self_: In,
    mat: In,
    vec: In,
    alpha: Scalar,
    beta: Scalar,
    out: Out,
    cubeMathType: i8,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    [&*self_, &mat, &vec, &out].into_iter().try_for_each(|tensor| validate::dtype_in(tensor, DTYPES))?;
    let product = validate::common_type(&mat, &vec)?;
    let scaled = scaled_type(self_.dtype(), beta)?;
    let total = validate::promote(scaled, scaled_type(product, alpha)?).expect("real types");
    validate::can_hold(out.name, out.dtype(), "the result", total)?;
    validate::rank_at_most(&self_, 1)?;
    validate::rank_within(&mat, 2..=2)?;
    validate::shape_is(&vec, &mat.dims()[1..])?;
    validate::shape_is(&out, &mat.dims()[..1])?;
    let [has_alpha, has_beta] = [value_of(alpha)?, value_of(beta)?].map(|factor| !is_near(factor, 0.0));
    if self_.rank() == 1 && !(self_.dims() == [1] && has_alpha) {
        validate::shape_is(&self_, out.dims())?;
    }
    validate::undocumented(card, cubeMathType == KEEP_DTYPE_TO_FLOAT, || "cubeMathType is -1".to_owned());
    if cubeMathType != KEEP_DTYPE_TO_FLOAT {
        known_math(cubeMathType)?;
    }
    if !card.is(NEWER) {
        [&mat, &vec].into_iter().try_for_each(|factor| may_narrow(card, factor, cubeMathType))?;
    }
    not_tiled(&[&self_, &mat, &vec, &out])?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    if !has_alpha || mat.is_empty() {
        validate::result_fits(self_.dims(), &out)?;
        let formula = formula!([f32, f64, i64], |x, beta| x.times(beta));
        return map(card, scaled, [Source::from(self_), beta.into()], [out], formula);
    }
    let (addend, out) = (self_.unsqueezed(self_.rank()), out.unsqueezed(1));
    if [&addend, &mat, &vec].iter().all(|input| Dtypes::core_floats(card).contains(input.dtype())) {
        let Precision { rounding, result, .. } = Precision::new(card, &mat, &vec, product, cubeMathType);
        let steps = [scaled, result, if Dtypes::HALVES.contains(&total) { total } else { ACL_FLOAT }];
        return Sum::new(addend, [mat, vec.unsqueezed(1)], [beta, alpha], out, cubeMathType)?
            .plan_steps(card, rounding, steps);
    }
    let (axes, addend) = (Axes::last(mat.dims(), 1), if has_beta { addend.into() } else { Source::Exact(0.0.into()) });
    let formula = formula!([f32, f64, i64], |[x, row, vector, alpha, beta], [y]| {
        y[0] = dot(row, vector).times(alpha[0]).plus(x[0].times(beta[0]));
    });
    rows(card, total, axes, [addend, mat.into(), vec.into(), alpha.into(), beta.into()], [out], formula)
}

/// A factor other than 1 counts with its own type, as a tensor would.
fn scaled_type(dtype: DataType, factor: Scalar) -> Result<DataType> {
    validate::type_in(factor.name, factor.dtype, DTYPES)?;
    Ok(if is_near(value_of(factor)?, 1.0) {
        dtype
    } else {
        validate::promote(dtype, factor.dtype).expect("real types")
    })
}
