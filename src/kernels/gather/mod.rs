//! The one kernel behind every operator that reads a table through indices.

mod nest;

use crate::base::{Footprint, Tuning, View};
use nest::Nest;

/// How an index picks from the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    /// A slice along `axis`; the first `batch_dims` axes of the table and the index are paired.
    Axis { axis: usize, batch_dims: usize },
    /// An element, numbered in row-major order.
    Flat,
    /// The last axis of the index holds coordinates on the table's first axes.
    Nd,
    /// The element at the index's own coordinates, with the one on `axis` replaced.
    Elements { axis: usize },
}

/// The caller's hint on how far apart neighbouring indices lie. It never changes a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locality {
    Unknown,
    Scattered,
    Clustered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gather {
    pub selection: Selection,
    /// Whether indices in `[-bound, -1]` count from the end.
    pub wrap_negative: bool,
    pub locality: Locality,
}

/// An index out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadIndex {
    pub value: i64,
    /// In the row-major order of the index tensor.
    pub position: usize,
    pub bound: usize,
}

impl Gather {
    /// Fills `out`, with zeros where an index is out of range, and returns the first such index.
    ///
    /// `index` is INT32 or INT64 and no operand is empty. The shape of `out` may differ from the result's by axes of
    /// length 1.
    ///
    /// # Panics
    /// If the shapes or types do not fit together.
    pub fn run(&self, table: &View, index: &View, out: &View, _tuning: Tuning) -> Option<BadIndex> {
        let nest = Nest::new(self, table, index).writing_to(out);
        let mut all_good = true;
        for at in nest::points(&nest.axes) {
            // SAFETY: the nest keeps each offset inside its view.
            unsafe {
                let to = out.as_ptr().add(at.out);
                match nest.lookup.offset(index.as_ptr().add(at.index)) {
                    Some(offset) => to.copy_from(table.as_ptr().add(at.table + offset), nest.width),
                    None => {
                        to.write_bytes(0, nest.width);
                        all_good = false;
                    }
                }
            }
        }
        if all_good { None } else { nest.lookup.first_bad(index) }
    }

    /// Lists the bytes of `table` that [`Gather::run`] copies, counted from its first element.
    pub fn visit_reads(&self, table: &View, index: &View, visit: &mut dyn FnMut(Footprint)) {
        let Nest { axes, width, lookup } = Nest::new(self, table, index);
        let (picking, free): (Vec<nest::Axis>, Vec<_>) = axes.iter().partition(|axis| axis.step.index != 0);
        let slice = Footprint::strided(0, width, free.iter().map(|axis| (axis.length, axis.step.table)));
        for at in nest::points(&picking) {
            // SAFETY: the nest keeps the offset inside the index.
            if let Some(offset) = unsafe { lookup.offset(index.as_ptr().add(at.index)) } {
                visit(slice.shifted(at.table + offset));
            }
        }
    }
}
