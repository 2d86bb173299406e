//! Writes through indices.
//!
//! Threads `share` out the output, and each will `walk` over the updates of its part in row-major order and `apply` them.
//! So duplicates always give the same result.

mod apply;
mod bounds;
mod cells;
mod share;
#[cfg(test)]
mod tests;
mod walk;

pub use apply::combine;
pub use bounds::first_bad_index;

use super::number::working_type;
use crate::base::{Bytes, DataType, Element, Footprint, Tuning, View, ViewMut};
use share::Share;
use walk::{OUT, Walk};

/// How an update meets the value in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reduction {
    Assign,
    Add,
    /// Adds the update times this value of the working type.
    AddScaled(Element),
    Multiply,
    Maximum,
    Minimum,
    /// Of the original value and its updates, for real floating-point types.
    Mean,
}

/// Each element of `source` goes to its own coordinates in `out`, with the one on `axis` taken from `index`.
///
/// `index` and `source` have one shape, which fits inside that of `out` on the other axes.
pub struct Scatter<'a> {
    pub axis: usize,
    pub index: &'a View<'a>,
    pub source: &'a View<'a>,
    pub out: &'a ViewMut<'a>,
}

/// The size of the `scratch` that [`Scatter::run`] needs for an output of `count` elements.
pub fn scratch_bytes(reduction: Reduction, dtype: DataType, count: usize) -> usize {
    let totals = if reduction != Reduction::Assign && working_type(dtype) != dtype { size_of::<f32>() } else { 0 };
    count.saturating_mul(totals + if reduction == Reduction::Mean { size_of::<u32>() } else { 0 })
}

impl Scatter<'_> {
    /// Leaves out the updates whose index is out of range.
    pub fn run(&self, reduction: Reduction, scratch: Bytes, tuning: Tuning) {
        share::for_each(self, tuning, &|share| apply::apply(self, &Walk::new(self, share), reduction, scratch));
    }

    /// Lists the bytes of `out` that [`Scatter::run`] uses, counted from its first element.
    pub fn visit_updated(&self, visit: &mut dyn FnMut(Footprint)) {
        let (walk, width) = (Walk::new(self, Share::all(self)), self.out.dtype().size());
        let slice = Footprint::strided(0, width, [(walk.slice.length, walk.slice.steps[OUT] * width)]);
        walk.for_each_slice(&mut |place| visit(slice.shifted(place[OUT] * width)));
    }
}
