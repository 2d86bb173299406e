//! The shapes of operators that work element by element.

use super::shape::{broadcast_all, rank_at_most, shape_is};
use crate::base::{Operand, Result};

/// The usual rule for one input: `out` has its shape, of at most 8 dimensions.
pub fn keeps_shape(input: &Operand, out: &Operand) -> Result<()> {
    rank_at_most(input, 8)?;
    shape_is(out, input.dims())
}

/// The usual rule for several: each has at most 8 dimensions, and `out` has the shape to which they broadcast.
pub fn broadcasts_to(inputs: &[&Operand], out: &Operand) -> Result<()> {
    inputs.iter().try_for_each(|input| rank_at_most(input, 8))?;
    shape_is(out, &broadcast_all(inputs)?)
}
