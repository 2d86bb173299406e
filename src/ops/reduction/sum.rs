//! Sums and means.

use super::reduced::Reduced;
use crate::ops::prelude::*;
use crate::ops::shape::unchanged::pass_through;

const MEAN_DTYPES: Dtypes = Dtypes::INEXACT.and(Dtypes::INTEGERS);

/// Plans `out` = the sum of `self`, converted to `dtype`, along `dims`, or along all axes if there are none.
pub fn aclnnReduceSum(card: &Card, self_: In, dims: Ints, keepDims: bool, dtype: DataType, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtypes = Dtypes::NUMBERS.and_bfloat16(card);
    validate::dtype_in(&self_, dtypes)?;
    validate::type_in("dtype", dtype, dtypes)?;
    validate::of_type(&out, &[dtype])?;
    let Reduced { axes, shape } = Reduced::named(&self_, &dims, keepDims)?;
    if self_.is_empty() {
        return of_nothing(card, out, 0.0);
    }
    if self_.rank() == 0 {
        validate::result_fits(&shape, &out)?;
        return unchanged(card, self_, out);
    }
    validate::shape_fits(&out, &shape)?;
    rows(card, dtype, axes, [self_], [out], formula!([f32, f64, i64, Complex32, Complex64], |[x], [y]| y[0] = sum(x)))
}

/// Plans `out` = the mean of `self`, converted to `dtype`, along `dim`, or along all axes if there are none.
pub fn aclnnMean(card: &Card, self_: In, dim: Ints, keepDim: bool, dtype: DataType, out: Out) -> Result<Plan> {
    check_mean(card, &self_, &out)?;
    validate::type_in("dtype", dtype, MEAN_DTYPES.and_bfloat16(card))?;
    validate::can_hold("the sum", dtype, self_.name, self_.dtype())?;
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    let Reduced { axes, shape } = Reduced::named(&self_, &dim, keepDim)?;
    if self_.is_empty() {
        return of_nothing(card, out, f64::NAN);
    }
    validate::shape_fits(&out, &shape)?;
    if self_.rank() == 0 && dtype == self_.dtype() {
        return unchanged(card, self_, out);
    }
    let formulas = Formulas::or(
        formula!([f32, f64, i64], |[x], [y]| y[0] = sum(x) / x.len() as T),
        formula!([Complex32, Complex64], |[x], [y]| y[0] = sum(x).unscale(x.len() as _)),
    );
    rows(card, dtype, axes, [self_], [out], formulas)
}

/// Plans `out` = the mean of `self` along `dim`. If there are none, `noopWithEmptyAxes` chooses a copy over all axes.
#[doc(alias = "aclnn_mean.h")]
pub fn aclnnMeanV2(
    card: &Card,
    self_: In,
    dim: Ints,
    keepDim: bool,
    noopWithEmptyAxes: bool,
    out: Out,
) -> Result<Plan> {
    validate::same_dtype(&out, &self_)?;
    if !noopWithEmptyAxes || !dim.is_empty() || self_.is_empty() {
        return aclnnMean(card, self_, dim, keepDim, out.dtype(), out);
    }
    check_mean(card, &self_, &out)?;
    validate::shape_fits(&out, self_.dims())?;
    pass_through(card, self_, out)
}

fn check_mean(card: &Card, source: &In, out: &Out) -> Result<()> {
    validate::listed_for(card, NEWER | P310P | P910);
    [&**source, out].into_iter().try_for_each(|tensor| {
        validate::dtype_in(tensor, MEAN_DTYPES.and_bfloat16(card))?;
        validate::rank_at_most(tensor, 8)
    })
}

/// For an empty input the card fills `out`, whatever its shape, with a kernel that has no complex types.
pub(super) fn of_nothing(card: &Card, out: Out, value: f64) -> Result<Plan> {
    validate::dtype_in(&out, Dtypes::BASIC.and(&[ACL_BF16]))?;
    constants(card, [(out, value)])
}
