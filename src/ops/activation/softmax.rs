//! Exponentials that sum to one along an axis.

use crate::kernels::exponential::exp;
use crate::ops::prelude::*;

/// The exponential, in a form that vectorises where there is one.
trait QuickExp {
    fn quick_exp(self) -> Self;
}

impl QuickExp for f32 {
    #[inline]
    fn quick_exp(self) -> f32 {
        exp(self)
    }
}

impl QuickExp for f64 {
    fn quick_exp(self) -> f64 {
        self.exp()
    }
}

/// Plans `out = exp(self) / sum(exp(self))`, with the sum along `dim`.
pub fn aclnnSoftmax(card: &Card, self_: In, dim: Int, out: Out) -> Result<Plan> {
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    validate::dtypes_in(&[&self_, &out], Dtypes::FLOATS.and_bfloat16(card))?;
    let axes = Axes::along(self_.dims(), &[validate::axis(dim, &self_)?]);
    validate::keeps_shape(&self_, &out)?;
    let formula = formula!(floats, |[x], [y]| {
        let largest = x.iter().copied().fold(T::NEG_INFINITY, T::max);
        fill(y, x.iter().map(|x| (x - largest).quick_exp()));
        let total = sum(y);
        y.iter_mut().for_each(|y| *y /= total);
    });
    rows(card, self_.dtype(), axes, [self_], [out], formula)
}

/// Plans `out = self - ln(sum(exp(self)))`, with the sum along `dim`. `self` is first converted to the type of `out`.
#[doc(alias = "aclnn_logsoftmax.h")]
pub fn aclnnLogSoftmax(card: &Card, self_: In, dim: Int, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let axes = Axes::along(self_.dims(), &[validate::axis(dim, &self_)?]);
    validate::check_unary(&self_, Dtypes::FLOATS.and_bfloat16(card), &out, Dtypes::FLOATS.and_bfloat16(card))?;
    let formula = formula!(floats, |[x], [y]| {
        let largest = x.iter().copied().fold(T::NEG_INFINITY, T::max);
        fill(y, x.iter().map(|x| (x - largest).quick_exp()));
        let logarithm = sum(y).ln();
        fill(y, x.iter().map(|x| x - largest - logarithm));
    });
    rows(card, out.dtype(), axes, [self_], [out], formula)
}

/// Plans `out = output * (gradOutput - sum(gradOutput * output))`, where `output` is the result of `aclnnSoftmax`.
pub fn aclnnSoftmaxBackward(card: &Card, gradOutput: In, output: In, dim: Int, out: Out) -> Result<Plan> {
    let formula = formula!([f32], |[dy, y], [dx]| {
        let total = dot(dy, y);
        fill(dx, zip(dy, y).map(|(dy, y)| y * (dy - total)));
    });
    backward(card, [gradOutput, output], dim, out, formula)
}

/// Plans `out = gradOutput - exp(output) * sum(gradOutput)`, where `output` is the result of `aclnnLogSoftmax`.
#[doc(alias = "aclnn_logsoftmax_backward.h")]
pub fn aclnnLogSoftmaxBackward(card: &Card, gradOutput: In, output: In, dim: Int, out: Out) -> Result<Plan> {
    let formula = formula!([f32], |[dy, y], [dx]| {
        let total = sum(dy);
        fill(dx, zip(dy, y).map(|(dy, &y)| dy - exp(y) * total));
    });
    backward(card, [gradOutput, output], dim, out, formula)
}

fn backward(card: &Card, [gradient, output]: [In; 2], dim: Int, out: Out, formula: impl Formulas) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    if !card.is(P950) && (gradient.is_empty() || output.is_empty()) {
        return Ok(Plan::empty());
    }
    validate::dtype_in(&gradient, Dtypes::core_floats(card))?;
    validate::same_dtype(&output, &gradient)?;
    let axes = Axes::along(gradient.dims(), &[validate::axis(dim, &gradient)?]);
    validate::keeps_shape(&gradient, &output)?;
    validate::shape_is(&out, gradient.dims())?;
    rows(card, gradient.dtype(), axes, [gradient, output], [out], formula)
}
