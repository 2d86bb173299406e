//! Maps that treat each axis on its own: resizing, padding, means of windows, and their gradients.

use std::borrow::Cow;
use std::ops::Range;

use crate::base::dense_strides;
use crate::ops::prelude::*;

/// Takes a place on an axis of the image, and its weight.
pub type Visit<'a> = &'a mut dyn FnMut(usize, f64);

/// Given one of the mapped axes, counted from the first of them, and a place of the result on it, visits the places of
/// the image that it is a weighted sum of.
pub type Stencil = Box<dyn Fn(usize, usize, Visit) + Send + Sync>;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    /// From the image to the result.
    Forward,
    /// From the gradient of the result to that of the image.
    Backward,
}

/// Plans applying `stencil` along `axes`, in `dtype`. The tensors are not empty, and agree on the other axes.
pub fn blend(
    card: &Card,
    dtype: DataType,
    (source, out): (In, Out),
    axes: Range<usize>,
    direction: Direction,
    stencil: Stencil,
) -> Result<Plan> {
    let [from, to] = [source.dims(), out.dims()].map(|dims| Dims::from_slice(&dims[axes.clone()]));
    // With the axes that shrink first, no temporary is larger than both tensors.
    let mut order: Dims = (0..from.len()).rev().collect();
    order.sort_by_key(|&axis| to[axis] > from[axis]);
    let passes = Passes { from, to, order, direction, stencil };
    let formula = formula!([f32, f64, Complex32, Complex64], |[plane], [result]| passes.run(plane, result));
    rows(card, dtype, Axes::along(source.dims(), &axes.collect::<Dims>()), [source], [out], formula)
}

struct Passes {
    from: Dims,
    to: Dims,
    order: Dims,
    direction: Direction,
    stencil: Stencil,
}

impl Passes {
    fn run<T: Number>(&self, plane: &[T], result: &mut [T]) {
        let (mut values, mut dims) = (Cow::Borrowed(plane), self.from.clone());
        for &axis in &self.order {
            let (from, to, inner) = (self.from[axis], self.to[axis], dims[axis + 1..].iter().product::<usize>());
            let mut sums = vec![<T as bytemuck::Zeroable>::zeroed(); values.len() / from * to];
            let is_forward = self.direction == Direction::Forward;
            for place in 0..if is_forward { to } else { from } {
                (self.stencil)(axis, place, &mut |pixel, weight| {
                    let (read, written) = if is_forward { (pixel, place) } else { (place, pixel) };
                    let weight = T::from_value(weight.to_value());
                    for (terms, sums) in zip(values.chunks(from * inner), sums.chunks_mut(to * inner)) {
                        let pairs = zip(&mut sums[written * inner..][..inner], &terms[read * inner..]);
                        pairs.for_each(|(sum, &term)| *sum = sum.plus(term.times(weight)));
                    }
                });
            }
            (values, dims[axis]) = (Cow::Owned(sums), to);
        }
        result.copy_from_slice(&values);
    }
}

/// Fills `out` in row-major order with a tensor of shape `dims`, bit for bit from `source`, which has that rank. Given
/// an axis and a place on it, `origin` gives the place in `source`.
pub fn remap(source: &Tensor, dims: &[usize], out: &mut Target, origin: &dyn Fn(usize, usize) -> usize) -> Result<()> {
    let mut tables = Vec::new();
    for (axis, (&length, stride)) in zip(dims, dense_strides(source.dims())).enumerate() {
        let mut offsets = zeroed::<usize>(length)?;
        fill(&mut offsets, (0..length).map(|place| origin(axis, place) * stride));
        tables.push(offsets);
    }
    let last = tables.pop().unwrap_or_else(|| vec![0]);
    let start = |row: usize| {
        let step =
            |(rest, start): (usize, usize), table: &Vec<usize>| (rest / table.len(), start + table[rest % table.len()]);
        tables.iter().rev().fold((row, 0), step).1
    };
    let starts = (0..tables.iter().map(Vec::len).product::<usize>()).map(start);
    out.pick_elements(source, starts.flat_map(|start| last.iter().map(move |offset| start + offset)))
}
