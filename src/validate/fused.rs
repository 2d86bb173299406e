//! Checks for the fused operators, which have many optional tensors of fixed types.

use std::ops::Deref;

use aclsim_protocol::text::excerpt;

use super::{Dtypes, dtype_in, same_dtype, shape_is, taken_for_contiguous};
use crate::base::{Card, DataType, Error, Operand, Result, Text};

pub fn of_type(operand: &Operand, allowed: &[DataType]) -> Result<()> {
    dtype_in(operand, Dtypes::of(allowed))
}

/// Checks that each has the type of `model`.
pub fn typed_like(model: &Operand, operands: &[&Operand]) -> Result<()> {
    operands.iter().try_for_each(|operand| same_dtype(operand, model))
}

/// Checks that each has the shape `dims`.
pub fn all_shaped(dims: &[usize], operands: &[&Operand]) -> Result<()> {
    operands.iter().try_for_each(|operand| shape_is(operand, dims))
}

/// Checks each of the optional tensors that is given.
pub fn if_given<T: Deref<Target = Operand>>(
    tensors: &[&Option<T>],
    check: impl Fn(&Operand) -> Result<()>,
) -> Result<()> {
    tensors.iter().copied().flatten().try_for_each(|tensor| check(tensor))
}

/// Checks that the shape is one of `allowed`.
pub fn shape_among(operand: &Operand, allowed: &[&[usize]]) -> Result<()> {
    let (name, dims) = (operand.name, operand.dims());
    if !allowed.contains(&dims) {
        return Err(Error::invalid(format!("{name} has shape {dims:?}; it must be one of {allowed:?}")));
    }
    Ok(())
}

/// The lengths of a tensor that must have `N` of them.
pub fn lengths_of<const N: usize>(operand: &Operand) -> Result<[usize; N]> {
    super::rank_within(operand, N..=N).map(|()| std::array::from_fn(|axis| operand.dims()[axis]))
}

/// The position of `text` among the words that it may be.
pub fn word_among(text: &Text, allowed: &[&str]) -> Result<usize> {
    allowed.iter().position(|word| *word == text.value).ok_or_else(|| {
        Error::invalid(format!("{} is {}; it must be {}", text.name, excerpt(&text.value), allowed.join(" or ")))
    })
}

/// [`taken_for_contiguous`] for the outputs of an entry point that the vendor generates.
pub fn written_in_place(card: &Card, outputs: &[&Operand]) {
    outputs.iter().for_each(|out| taken_for_contiguous(card, out));
}
