//! A tensor that is broadcast to the result of a product and added to it.

use std::borrow::Cow;

use crate::base::{broadcast_dims, dense_strides};
use crate::ops::prelude::*;

pub fn broadcast_with(addend: &In, product: &[usize]) -> Result<Dims> {
    broadcast_dims(addend.dims(), product).ok_or_else(|| {
        let (name, dims) = (addend.name, addend.dims());
        Error::invalid(format!("{name} has shape {dims:?}; it must broadcast to {product:?}, the shape of the product"))
    })
}

pub struct Addend<'a> {
    values: Cow<'a, [f32]>,
    /// The length of each axis of the result and the stride of the values along it, from the last axis to the first.
    axes: Vec<(usize, usize)>,
}

impl<'a> Addend<'a> {
    /// `values` have the shape `own`.
    pub fn new(values: Cow<'a, [f32]>, own: &[usize], result: &[usize]) -> Addend<'a> {
        let strides = dense_strides(own);
        let strides = zip(own, strides).rev().map(|(&length, stride)| if length == 1 { 0 } else { stride });
        Addend { values, axes: zip(result.iter().copied().rev(), strides.chain(std::iter::repeat(0))).collect() }
    }

    /// Replaces each sum by `combine(sum, addend)`. They are part of a row, from the row-major number `first` on.
    pub fn apply(&self, first: usize, sums: &mut [f32], combine: impl Fn(f32, f32) -> f32) {
        let step =
            |(rest, offset), &(length, stride): &(usize, usize)| (rest / length, offset + rest % length * stride);
        let values = &self.values[self.axes.iter().fold((first, 0), step).1..];
        match self.axes[0].1 {
            0 => sums.iter_mut().for_each(|sum| *sum = combine(*sum, values[0])),
            _ => zip(sums, values).for_each(|(sum, &value)| *sum = combine(*sum, value)),
        }
    }
}
