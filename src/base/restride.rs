//! Other ways to look at the elements of a tensor. None moves any data.

use std::ops::Range;

use super::{Dims, dense_strides};

/// Each method panics if its arguments do not fit the shape, so an operator makes its checks first.
pub trait Restride: Sized {
    /// The lengths and the strides.
    fn geometry(&self) -> (&[usize], &[usize]);

    /// Any elements of the same memory, starting `skipped` elements after the first.
    fn restrided(&self, dims: &[usize], strides: &[usize], skipped: usize) -> Self;

    /// The slices `range` along `axis`.
    fn narrowed(&self, axis: usize, range: Range<usize>) -> Self {
        self.stepped(axis, range, 1)
    }

    /// Every `step`th of those.
    fn stepped(&self, axis: usize, range: Range<usize>, step: usize) -> Self {
        let (mut dims, mut strides) = owned(self);
        assert!(range.end <= dims[axis]);
        dims[axis] = range.len().div_ceil(step);
        let skipped = if dims.contains(&0) { 0 } else { range.start * strides[axis] };
        strides[axis] = strides[axis].saturating_mul(step);
        self.restrided(&dims, &strides, skipped)
    }

    /// Axis `i` of the result is axis `order[i]`.
    fn permuted(&self, order: &[usize]) -> Self {
        let (dims, strides) = self.geometry();
        assert_eq!(order.len(), dims.len());
        let pick = |numbers: &[usize]| order.iter().map(|&axis| numbers[axis]).collect::<Dims>();
        self.restrided(&pick(dims), &pick(strides), 0)
    }

    /// With a new axis of length 1 at `axis`.
    fn unsqueezed(&self, axis: usize) -> Self {
        let (mut dims, mut strides) = owned(self);
        dims.insert(axis, 1);
        strides.insert(axis, 0);
        self.restrided(&dims, &strides, 0)
    }

    /// With `axis` split into axes of these `lengths`, whose product is its own.
    fn unflattened(&self, axis: usize, lengths: &[usize]) -> Self {
        let (mut dims, mut strides) = owned(self);
        assert_eq!(dims.remove(axis), lengths.iter().product::<usize>());
        let stride = strides.remove(axis);
        dims.insert_from_slice(axis, lengths);
        strides.insert_many(axis, dense_strides(lengths).into_iter().map(|dense| dense.saturating_mul(stride)));
        self.restrided(&dims, &strides, 0)
    }

    /// Repeated to `dims`, with the last axes aligned. A single element fits any shape.
    fn broadcast_to(&self, dims: &[usize]) -> Self {
        let (own_dims, own_strides) = self.geometry();
        let mut strides = Dims::from_elem(0, dims.len());
        for (stride, (&length, &own)) in strides.iter_mut().rev().zip(own_dims.iter().zip(own_strides).rev()) {
            *stride = if length == 1 { 0 } else { own };
        }
        self.restrided(dims, &strides, 0)
    }
}

fn owned(tensor: &impl Restride) -> (Dims, Dims) {
    let (dims, strides) = tensor.geometry();
    (Dims::from_slice(dims), Dims::from_slice(strides))
}
