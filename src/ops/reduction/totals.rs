//! Sums of something other than the elements themselves.

use super::order::First;
use super::reduced::Reduced;
use crate::ops::prelude::*;

/// Plans `out = log(sum(exp(self)))` along `dim`, or along all axes if there are none.
#[doc(alias = "aclnn_logsumexp.h")]
pub fn aclnnLogSumExp(card: &Card, self_: In, dim: Ints, keepDim: bool, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, Dtypes::core_floats(card).and(Dtypes::BOOL_AND_INTEGERS))?;
    validate::dtype_in(&out, Dtypes::core_floats(card))?;
    let Reduced { axes, shape } = Reduced::named(&self_, &dim, keepDim)?;
    validate::shape_is(&out, &shape)?;
    if self_.is_empty() {
        return constants(card, [(out, f64::NEG_INFINITY)]);
    }
    if card.is(P950) {
        validate::public_format(&[&self_])?;
    }
    let formula = formula!([f32], |[x], [y]| {
        let largest = x[First::Largest.position(x)];
        let shift = if largest.is_infinite() { 0.0 } else { largest };
        y[0] = libm::logf(sum_of(x, x, &|x, _| libm::expf(x - shift))) + shift;
    });
    rows(card, ACL_FLOAT, axes, [self_], [out], formula)
}

/// Plans `out` = the sum of `self`, converted to `dtype`, without its NaNs, along `dim`, or along all axes if there are
/// none.
pub fn aclnnReduceNansum(card: &Card, self_: In, dim: Ints, keepDim: bool, dtype: DataType, out: Out) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    let dtypes = Dtypes::core_floats(card).and_if(card.is(A2), Dtypes::BOOL_AND_INTEGERS);
    validate::dtype_in(&self_, dtypes)?;
    validate::type_in("dtype", dtype, dtypes)?;
    validate::of_type(&out, &[dtype])?;
    validate::can_hold(out.name, dtype, self_.name, self_.dtype())?;
    let Reduced { axes, shape } = Reduced::named(&self_, &dim, keepDim)?;
    validate::rank_at_most(&out, 8)?;
    if self_.is_empty() {
        return constants(card, [(out, 0.0)]);
    }
    validate::shape_fits(&out, &shape)?;
    let formulas = Formulas::or(
        formula!([f32], |[x], [y]| y[0] = sum_of(x, x, &|x: f32, _| if x.is_nan() { 0.0 } else { x })),
        formula!([i64], |[x], [y]| y[0] = sum(x)),
    );
    rows(card, dtype, axes, [self_], [out], formulas)
}
