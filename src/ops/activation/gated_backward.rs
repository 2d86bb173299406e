//! The gradients of the gated units. Each half of the input gets its own.

use super::gated::{check_tiling, halves};
use super::gelu::{gelu_slope, numbered_approximation};
use super::sigmoid::silu;
use super::smooth::silu_slope;
use crate::ops::prelude::*;
use crate::validate::check_alike;

/// Plans `out` = the gradient of `aclnnGlu` by `self`.
pub fn aclnnGluBackward(card: &Card, gradOut: In, self_: In, dim: Int, out: Const<Out>) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_alike(&self_, Dtypes::FLOATS.and_bfloat16(card), &[&out])?;
    validate::same_dtype(&gradOut, &self_)?;
    validate::rank_within(&self_, 1..=8)?;
    let axis = validate::axis(dim, &self_)?;
    let [a, b] = halves(&self_, axis)?;
    validate::shape_is(&gradOut, a.dims())?;
    let formula = formula!(floats, |dy, a, b| {
        let gate = 1.0 / (1.0 + (-b).exp());
        [dy * gate, dy * gate * a * (1.0 - gate)]
    });
    map(card, self_.dtype(), [gradOut, a, b], halves(&out, axis)?, formula)
}

/// Plans `out` = the gradient of `aclnnSwiGlu` by `x`.
pub fn aclnnSwiGluGrad(card: &Card, yGrad: In, x: In, dim: Int, out: Const<Out>) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P)?;
    validate::dtype_in(&x, Dtypes::core_floats(card))?;
    validate::typed_like(&x, &[&yGrad, &out])?;
    if x.is_empty() && out.is_empty() {
        return Ok(Plan::empty());
    }
    let axis = validate::axis(dim, &x)?;
    let [a, b] = check_tiling(card, &x, axis, &out).map_err(validate::in_tiling)?;
    validate::shape_is(&yGrad, a.dims()).map_err(validate::in_tiling)?;
    let out = validate::filled_from_start(card, out, x.dims())?;
    let formula = formula!([f32], |dy, a, b| [dy * b * silu_slope(a), dy * silu(a)]);
    Ok(map(card, x.dtype(), [yGrad, a, b], halves(&out, axis)?, formula)?.with_reuse(Reuse::Generated))
}

/// Plans `gradInput` = the gradient of `aclnnGeGlu` by `self`. `gelu` is its `outGelu`.
#[doc(alias = "aclnn_geglu_backward.h")]
pub fn aclnnGeGluBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    gelu: In,
    dim: Int,
    approximate: i64,
    gradInput: Out,
) -> Result<Plan> {
    aclnnGeGluV3Backward(card, gradOutput, self_, gelu, dim, approximate, false, gradInput)
}

/// Plans `gradInput` = the gradient of `aclnnGeGluV3` by `self`. `gelu` is its `outGelu`.
#[doc(alias = "aclnn_geglu_backward.h")]
pub fn aclnnGeGluV3Backward(
    card: &Card,
    gradOutput: In,
    self_: In,
    gelu: In,
    dim: Int,
    approximate: i64,
    activateLeft: bool,
    gradInput: Out,
) -> Result<Plan> {
    check_alike(&gradOutput, Dtypes::core_floats(card), &[&gelu])?;
    validate::same_dtype(&self_, &gradOutput)?;
    check_alike(&self_, Dtypes::core_floats(card), &[&gradInput])?;
    let axis = validate::axis(dim, &self_)?;
    let ([mut value, mut gate], mut outputs) = (halves(&self_, axis)?, halves(&gradInput, axis)?);
    validate::shape_is(&gradOutput, gate.dims())?;
    let by_tanh = numbered_approximation(approximate)?;
    if gradOutput.is_empty() {
        return Ok(Plan::empty());
    }
    validate::has_kernel_on(card, NEWER | P310P)?;
    if activateLeft {
        std::mem::swap(&mut value, &mut gate);
        outputs.reverse();
    }
    let formula = formula!([f32], |dy, gelu, value, gate| [dy * gelu, dy * value * gelu_slope(gate, by_tanh)]);
    map(card, self_.dtype(), [gradOutput, gelu, value, gate], outputs, formula)
}
