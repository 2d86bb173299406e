//! Variances and standard deviations. No `dim` means all axes.

use super::reduced::Reduced;
use crate::ops::prelude::*;

/// Plans `out` = the standard deviation of `self` along `dim`, with `correction` taken from the count.
pub fn aclnnStd(card: &Card, self_: In, dim: Option<Ints>, correction: i64, keepdim: bool, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtypes_in(&[&self_, &out], Dtypes::core_floats(card))?;
    Spread { is_root: true, correction, keep: keepdim }.plan(card, self_, dim, out, None)
}

/// As `aclnnStd`, and `meanOut` = the mean.
pub fn aclnnStdMeanCorrection(
    card: &Card,
    self_: In,
    dim: Option<Ints>,
    correction: i64,
    keepdim: bool,
    stdOut: Out,
    meanOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtypes_in(&[&self_, &stdOut, &meanOut], Dtypes::core_floats(card))?;
    if !card.is(P950) {
        validate::typed_like(&self_, &[&stdOut, &meanOut])?;
    }
    Spread { is_root: true, correction, keep: keepdim }.plan(card, self_, dim, stdOut, Some(meanOut))
}

/// Plans `out` = the variance of `self` along `dim`, with 1 taken from the count if `unbiased`.
pub fn aclnnVar(card: &Card, self_: In, dim: Option<Ints>, unbiased: bool, keepdim: bool, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtypes_in(&[&self_, &out], Dtypes::core_floats(card))?;
    Spread { is_root: false, correction: unbiased.into(), keep: keepdim }.plan(card, self_, dim, out, None)
}

/// Plans `out` = the variance of `self` along `dim`, with `correction` taken from the count.
#[doc(alias = "aclnn_var.h")]
pub fn aclnnVarCorrection(
    card: &Card,
    self_: In,
    dim: Option<Ints>,
    correction: i64,
    keepdim: bool,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtypes_in(&[&self_, &out], Dtypes::core_floats(card))?;
    Spread { is_root: false, correction, keep: keepdim }.plan(card, self_, dim, out, None)
}

/// As `aclnnVarCorrection`, and `meanOut` = the mean.
pub fn aclnnVarMean(
    card: &Card,
    self_: In,
    dim: Option<Ints>,
    correction: i64,
    keepdim: bool,
    varOut: Out,
    meanOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let dtypes = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]).and_if(card.is(P950), &[ACL_BF16]);
    validate::dtypes_in(&[&self_, &meanOut, &varOut], dtypes)?;
    Spread { is_root: false, correction, keep: keepdim }.plan(card, self_, dim, varOut, Some(meanOut))
}

#[derive(Clone, Copy)]
struct Spread {
    is_root: bool,
    correction: i64,
    keep: bool,
}

impl Spread {
    fn plan(self, card: &Card, source: In, dims: Option<Ints>, out: Out, mean: Option<Out>) -> Result<Plan> {
        let named = dims.map_or(Ok(Dims::new()), |dims| validate::distinct_axes(&dims, &source))?;
        let outputs = || std::iter::once(&out).chain(&mean);
        validate::rank_at_most(&source, 8)?;
        outputs().try_for_each(|out| validate::rank_at_most(out, 8))?;
        let Reduced { axes, shape } = Reduced::new(&source, &named, self.keep);
        // Without axes, the deviations leave the shape to their final copy.
        if !(self.is_root && named.is_empty()) {
            outputs().try_for_each(|out| validate::shape_is(out, &shape))?;
        }
        if source.is_empty() {
            return constants(card, outputs().map(|out| (out.clone(), f64::NAN)));
        }
        let count = source.element_count() / shape.iter().product::<usize>();
        let freedom = (count as f64 - self.correction as f64).max(0.0) as f32;
        // Without degrees of freedom the host fills in the result, except where Ascend950 has a mean to compute too.
        let is_filled = freedom == 0.0 && !(card.is(P950) && mean.is_some());
        let filling = is_filled.then_some(if count == 1 { f32::NAN } else { f32::INFINITY });
        if let (Some(value), None) = (filling, &mean) {
            return constants(card, [(out, value.into())]);
        }
        outputs().try_for_each(|out| validate::result_fits(&shape, out))?;
        // The older products keep the mean in a tensor of the input's type.
        let kept_as = if card.is(P950) { ACL_FLOAT } else { source.dtype() };
        let formula = formula!([f32], |[x], [spread, mean]| {
            let centre = (sum(x) / x.len() as f32).rounded(kept_as);
            let variance = filling.unwrap_or_else(|| sum_of(x, x, &|x, _| (x - centre) * (x - centre)) / freedom);
            (spread[0], mean[0]) = (if self.is_root { variance.sqrt() } else { variance }, centre);
        });
        rows(card, source.dtype(), axes, [source], [Some(out), mean], formula)
    }
}
