//! The axes that a reduction removes.

use crate::ops::prelude::*;

pub struct Reduced {
    pub axes: Axes,
    /// The shape of the result.
    pub shape: Dims,
}

impl Reduced {
    /// No `axes` means all. With `keep`, the result has them with length 1.
    pub fn new(source: &Operand, axes: &[usize], keep: bool) -> Reduced {
        let is_reduced = |axis: &usize| axes.is_empty() || axes.contains(axis);
        let lengths = source.dims().iter().enumerate();
        let shape =
            lengths.filter_map(|(axis, &length)| if is_reduced(&axis) { keep.then_some(1) } else { Some(length) });
        let axes: Dims = (0..source.rank()).filter(is_reduced).collect();
        Reduced { axes: Axes::along(source.dims(), &axes), shape: shape.collect() }
    }

    /// From an argument that may name each axis once.
    pub fn named(source: &Operand, dims: &Ints, keep: bool) -> Result<Reduced> {
        validate::rank_at_most(source, 8)?;
        Ok(Reduced::new(source, &validate::distinct_axes(dims, source)?, keep))
    }
}

/// For a reduction that has no value for a row without elements.
pub fn none_empty(source: &Operand, axes: &[usize]) -> Result<()> {
    let (name, dims) = (source.name, source.dims());
    match axes.iter().find(|&&axis| dims.get(axis) == Some(&0)) {
        Some(axis) => {
            Err(Error::invalid(format!("{name} has shape {dims:?}; axis {axis} is reduced and may not be empty")))
        }
        None => Ok(()),
    }
}
