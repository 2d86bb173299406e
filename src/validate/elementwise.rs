//! The types and shapes of operators that work element by element.

use super::dtype::{Dtypes, dtype_in, dtypes_in, typed_like};
use super::promotion::{can_hold, common_type_of, floating};
use super::shape::{all_shaped, broadcast_all, rank_at_most, ranks_at_most, shape_is};
use crate::base::{DataType, Operand, Result};

/// The usual rule for one input: `out` has its shape, of at most 8 dimensions.
pub fn keeps_shape(input: &Operand, out: &Operand) -> Result<()> {
    rank_at_most(input, 8)?;
    shape_is(out, input.dims())
}

/// The usual rule for several: each has at most 8 dimensions, and `out` has the shape to which they broadcast.
pub fn broadcasts_to(inputs: &[&Operand], out: &Operand) -> Result<()> {
    ranks_at_most(inputs, 8)?;
    shape_is(out, &broadcast_all(inputs)?)
}

/// `model` is of one of `dtypes`, and the others have its type and shape.
pub fn check_alike(model: &Operand, dtypes: Dtypes, others: &[&Operand]) -> Result<()> {
    dtype_in(model, dtypes)?;
    typed_like(model, others)?;
    all_shaped(model.dims(), others)
}

/// Each is of one of `dtypes`. Gives the type in which they are combined.
pub fn check_mixed(operands: &[&Operand], dtypes: Dtypes) -> Result<DataType> {
    dtypes_in(operands, dtypes)?;
    common_type_of(operands)
}

/// The most common checks: each side has a list of types, and the shape is kept.
pub fn check_unary(input: &Operand, inputs: Dtypes, out: &Operand, outputs: Dtypes) -> Result<()> {
    dtype_in(input, inputs)?;
    dtype_in(out, outputs)?;
    keeps_shape(input, out)
}

/// The checks where any `out` will do that holds fractions. Gives the type to compute in.
pub fn check_fractions(input: &Operand, inputs: Dtypes, out: &Operand) -> Result<DataType> {
    dtype_in(input, inputs)?;
    let dtype = floating(input.dtype());
    can_hold(out.name, out.dtype(), "the result", dtype)?;
    keeps_shape(input, out)?;
    Ok(dtype)
}
