//! Operands that the card's kernel gets as they are, without the usual packing and final copy.

use super::manual::undocumented;
use super::shape::shape_is;
use super::value::require;
use crate::base::{Card, Operand, Out, Restride, Result, dense_strides};

pub fn contiguous(operand: &Operand) -> Result<()> {
    require(operand.is_contiguous(), || {
        format!("{} has strides {:?}; it must be contiguous", operand.name, operand.strides())
    })
}

/// The card ignores its strides, and so touches the wrong elements. aclsim follows them, and warns.
pub fn taken_for_contiguous(card: &Card, operand: &Operand) {
    undocumented(card, !operand.is_contiguous(), || format!("{} has strides {:?}", operand.name, operand.strides()));
}

/// [`taken_for_contiguous`] for the outputs of an entry point that the vendor generates.
pub fn written_in_place(card: &Card, outputs: &[&Operand]) {
    outputs.iter().for_each(|out| taken_for_contiguous(card, out));
}

/// The card ignores its shape too, and writes a result of shape `dims` from its first element on.
pub fn filled_from_start(card: &Card, out: Out, dims: &[usize]) -> Result<Out> {
    taken_for_contiguous(card, &out);
    if out.dims() != dims && out.is_contiguous() && out.element_count() >= dims.iter().product() {
        return Ok(out.flattened().restrided(dims, &dense_strides(dims), 0));
    }
    shape_is(&out, dims).map(|()| out)
}
