//! Where a mask is true.

use std::iter::zip;

use crate::kernels::number::Bool;

pub fn true_positions(flags: &[Bool]) -> impl Iterator<Item = usize> {
    (0..flags.len()).filter(|&position| flags[position].is_true())
}

/// Writes the coordinates of a row-major `position` in a tensor of shape `dims`.
pub fn unravel(mut position: usize, dims: &[usize], coordinates: &mut [i64]) {
    for (coordinate, length) in zip(coordinates, dims).rev() {
        (*coordinate, position) = ((position % length) as i64, position / length);
    }
}
