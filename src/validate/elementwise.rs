//! The shapes of operators that work element by element.

use super::shape::{rank_at_most, shape_is};
use crate::base::{Dims, Error, Operand, Result};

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

/// The shape to which all the operands broadcast.
pub fn broadcast_all(operands: &[&Operand]) -> Result<Dims> {
    let rank = operands.iter().map(|operand| operand.rank()).max().unwrap_or(0);
    // For each axis, the first operand that is not of length 1 there.
    let mut deciders = smallvec::SmallVec::<[Option<&Operand>; 8]>::from_elem(None, rank);
    let mut dims = Dims::from_elem(1, rank);
    for &operand in operands {
        for (axis, &length) in (rank - operand.rank()..).zip(operand.dims()).filter(|(_, length)| **length != 1) {
            match deciders[axis] {
                None => (deciders[axis], dims[axis]) = (Some(operand), length),
                Some(earlier) if dims[axis] != length => {
                    return Err(Error::invalid(format!(
                        "{} has shape {:?} and {} has shape {:?}; counted from the last axis, their lengths must be \
                         equal or 1",
                        earlier.name,
                        earlier.dims(),
                        operand.name,
                        operand.dims()
                    )));
                }
                Some(_) => {}
            }
        }
    }
    Ok(dims)
}
