//! Gated units: one half of a tensor, activated, times the other.

use std::ops::Deref;

use super::gelu::{gelu_by_erf, gelu_by_tanh, named_approximation, numbered_approximation};
use super::sigmoid::{sigmoid, silu};
use crate::ops::prelude::*;

/// Plans `out = silu(a) * b`, where `a` and `b` are the halves of `x` along `dim`.
pub fn aclnnSwiGlu(card: &Card, x: In, dim: Int, out: Const<Out>) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P)?;
    validate::dtype_in(&x, Dtypes::core_floats(card))?;
    validate::same_dtype(&out, &x)?;
    if x.is_empty() && out.is_empty() {
        return Ok(Plan::empty());
    }
    let axis = validate::axis(dim, &x)?;
    let [a, b] = check_tiling(card, &x, axis, &out).map_err(validate::in_tiling)?;

    validate::undocumented(card, out.dims() != a.dims(), || {
        format!("out has shape {:?} and not {:?}", out.dims(), a.dims())
    });
    let out = validate::filled_from_start(card, out, a.dims())?;
    Ok(map(card, x.dtype(), [a, b], [out], formula!([f32], |a, b| silu(a) * b))?.with_reuse(Reuse::Generated))
}

pub(super) fn check_tiling(card: &Card, x: &In, axis: usize, out: &Out) -> Result<[In; 2]> {
    if x.is_empty() {
        return Err(Error::invalid(format!("out has shape {:?}; it must be empty, like x", out.dims())));
    }
    let halves = halves(x, axis)?;
    let bytes = halves[0].dims()[axis..].iter().product::<usize>() * x.dtype().size();
    if card.is(P310P) && !bytes.is_multiple_of(64) {
        return Err(Error::invalid(format!(
            "x has shape {:?}, so a half from axis {axis} on has {bytes} bytes; on this product that must be a \
             multiple of 64",
            x.dims()
        )));
    }
    Ok(halves)
}

/// Plans `outGelu = GELU(b)` and `out = a * outGelu`, where `a` and `b` are the halves of `self` along `dim`.
/// `approximate` is as for `aclnnGeluV2`.
#[doc(alias = "aclnn_geglu.h")]
pub fn aclnnGeGlu(card: &Card, self_: In, dim: Int, approximate: i64, out: Out, outGelu: Out) -> Result<Plan> {
    aclnnGeGluV3(card, self_, dim, approximate, false, out, outGelu)
}

/// Plans `aclnnGeGlu`, with the halves exchanged if `activateLeft` is true.
#[doc(alias = "aclnn_geglu.h")]
pub fn aclnnGeGluV3(
    card: &Card,
    self_: In,
    dim: Int,
    approximate: i64,
    activateLeft: bool,
    out: Out,
    outGelu: Out,
) -> Result<Plan> {
    for operand in [&*self_, &out, &outGelu] {
        validate::dtype_in(operand, Dtypes::core_floats(card))?;
        validate::rank_at_most(operand, 8)?;
    }
    let axis = validate::axis(dim, &self_)?;
    // The card takes rank 0 for an empty vector.
    let [left, right] = halves(&if self_.rank() == 0 { self_.restrided(&[0], &[1], 0) } else { self_ }, axis)?;
    validate::all_shaped(left.dims(), &[&out, &outGelu])?;
    let by_tanh = numbered_approximation(approximate)?;
    if left.is_empty() {
        return Ok(Plan::empty());
    }
    validate::typed_like(&left, &[&out, &outGelu])?;
    validate::has_kernel_on(card, NEWER | P310P)?;
    let dtype = left.dtype();
    let formula = formula!([f32], |gate, value| {
        let gate = if by_tanh { gelu_by_tanh(gate) } else { gelu_by_erf(gate) };
        [gate.rounded(dtype) * value, gate]
    });
    map(card, dtype, if activateLeft { [left, right] } else { [right, left] }, [out, outGelu], formula)
}

/// Plans `out = GELU(a) * b`, where `a` and `b` are the halves of the last axis. `approximateOptional` is "none", which
/// null also means, or "tanh".
pub fn aclnnGeluMul(card: &Card, input: In, approximateOptional: Option<Mut<Text>>, out: Const<Out>) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::dtype_in(&input, Dtypes::core_floats(card))?;
    validate::same_dtype(&out, &input)?;
    if input.is_empty() && out.is_empty() {
        return Ok(Plan::empty());
    }
    let tiling = || {
        let by_tanh = approximateOptional.as_ref().map_or(Ok(false), named_approximation)?;
        validate::at_least("the rank of input", input.rank(), 2)?;
        let (axis, length) = (input.rank() - 1, input.dims()[input.rank() - 1]);
        validate::within("the last length of input", length, 1..=1024)?;
        validate::within("the number of rows of input", input.element_count() / length, 0..=200_000)?;
        Ok((by_tanh, halves(&input, axis)?))
    };
    let (by_tanh, [a, b]) = tiling().map_err(validate::in_tiling)?;
    let out = validate::filled_from_start(card, out, a.dims())?;
    let formula = formula!([f32], |a, b| b * if by_tanh { gelu_by_tanh(a) } else { gelu_by_erf(a) });
    Ok(map(card, input.dtype(), [a, b], [out], formula)?.with_reuse(Reuse::Generated))
}

/// Plans `out = a * sigmoid(b)`, where `a` and `b` are the halves of `self` along `dim`.
pub fn aclnnGlu(card: &Card, self_: In, dim: Int, out: Const<Out>) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtypes_in(&[&self_, &out], Dtypes::FLOATS.and_bfloat16(card))?;
    validate::rank_within(&self_, 1..=8)?;
    let [a, b] = halves(&self_, validate::axis(dim, &self_)?)?;
    validate::shape_is(&out, a.dims())?;
    let formula = formula!([f32], |a, b| a * sigmoid(b)).or(formula!([f64], |a, b| a / (1.0 + (-b).exp())));
    map(card, self_.dtype(), [a, b], [out], formula)
}

pub(super) fn halves<T: Restride + Deref<Target = Operand>>(input: &T, axis: usize) -> Result<[T; 2]> {
    let length = input.dims().get(axis).copied().unwrap_or(1);
    if !length.is_multiple_of(2) {
        return Err(Error::invalid(format!("{} has length {length} on axis {axis}; it must be even", input.name)));
    }
    Ok([input.narrowed(axis, 0..length / 2), input.narrowed(axis, length / 2..length)])
}
