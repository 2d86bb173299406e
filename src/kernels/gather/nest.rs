//! Every selection as one nest of loops over the output.
//!
//! At each point of the nest, `width` bytes go to the output from the table's offset plus what the index there picks.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::lookup::Lookup;
use super::{Gather, Selection};
use crate::base::View;
use crate::kernels::offsets::{Extent, Offsets};

/// A loop, with the bytes that each of its steps moves in each operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub length: usize,
    pub table: usize,
    pub index: usize,
    pub out: usize,
}

impl Axis {
    /// Whether the index changes along it.
    pub fn picks(&self) -> bool {
        self.index != 0
    }
}

pub type Axes = SmallVec<[Axis; 6]>;

/// The offsets that some loops visit in one operand.
pub fn offsets(axes: &[Axis], stride: impl Fn(&Axis) -> usize) -> Offsets {
    axes.iter().map(|axis| Extent { length: axis.length, stride: stride(axis) }).collect()
}

pub struct Nest {
    /// Outermost first; none has length 1.
    pub axes: Axes,
    pub width: usize,
    pub lookup: Lookup,
}

impl Nest {
    /// The loops in the result's row-major order, not yet tied to an output.
    pub fn new(gather: &Gather, table: &View, index: &View) -> Nest {
        assert!(!table.dims().contains(&0) && !index.dims().contains(&0) && table.dtype().bits() >= 8);
        // Pushing is faster than collecting, which shows in a small gather.
        let (mut sources, mut picks) = (SmallVec::<[Extent; 8]>::new(), SmallVec::<[Extent; 8]>::new());
        Extent::all_of(table).for_each(|axis| sources.push(axis));
        Extent::all_of(index).for_each(|axis| picks.push(axis));
        if sources.is_empty() {
            sources.push(Extent::SINGLE);
        }
        let (mut axes, mut coordinate_stride) = (Axes::new(), 0);
        let mut push = |length, table, index| {
            if length > 1 {
                axes.push(Axis { length, table, index, out: 0 });
            }
        };
        let selected = match gather.selection {
            Selection::Axis { axis, batch_dims } => {
                for (source, pick) in sources[..batch_dims].iter().zip(&picks) {
                    assert_eq!(source.length, pick.length);
                    push(source.length, source.stride, pick.stride);
                }
                sources[batch_dims..axis].iter().for_each(|source| push(source.length, source.stride, 0));
                picks.iter().skip(batch_dims).for_each(|pick| push(pick.length, 0, pick.stride));
                axis..axis + 1
            }
            Selection::Flat => {
                picks.iter().for_each(|pick| push(pick.length, 0, pick.stride));
                0..sources.len()
            }
            Selection::Nd => {
                let coordinates = picks.pop().expect("an index with an axis of coordinates");
                coordinate_stride = coordinates.stride;
                picks.iter().for_each(|pick| push(pick.length, 0, pick.stride));
                0..coordinates.length
            }
            Selection::Elements { axis } => {
                for (number, pick) in picks.iter().enumerate() {
                    let source = sources.get(number).filter(|_| number != axis);
                    assert!(number == axis || pick.length <= source.map_or(1, |source| source.length));
                    push(pick.length, source.map_or(0, |source| source.stride), pick.stride);
                }
                axis..axis + 1
            }
        };
        if !matches!(gather.selection, Selection::Elements { .. }) {
            sources[selected.end..].iter().for_each(|source| push(source.length, source.stride, 0));
        }
        let lookup = Lookup::new(gather, index.dtype(), &sources[selected], coordinate_stride);
        Nest { axes, width: table.dtype().size(), lookup }
    }

    /// Orders the loops as `out` lies in memory, and folds those that copy adjacent bytes into the width.
    pub fn write_to(&mut self, out: &View) {
        assert_eq!(out.dtype().size(), self.width);
        let mut targets = Extent::all_of(out).filter(|target| target.length != 1);
        for axis in &mut self.axes {
            let target = targets.next().filter(|target| target.length == axis.length);
            axis.out = target.expect("an output of the result's shape").stride;
        }
        assert_eq!(targets.next(), None);
        self.axes.sort_unstable_by_key(|axis| Reverse(axis.out));
        while let Some(&Axis { length, table, index: 0, out }) = self.axes.last()
            && (table, out) == (self.width, self.width)
        {
            self.width *= length;
            self.axes.pop();
        }
    }
}
