//! The one kernel behind every operator that reads a table through indices.
//!
//! Any selection on any views becomes a `nest` of loops. These are `split` into tiles, the `strategy` sizes those and
//! picks one of the `movers`, and `tiles` runs them on the threads, with `sources` checking the indices block by block.
//! Where that would not pay, `direct` runs the loops as they are.

mod direct;
mod lookup;
mod movers;
mod nest;
mod pass;
mod sources;
mod split;
mod strategy;
#[cfg(test)]
mod tests;
mod tiles;

use crate::base::{Footprint, Tuning, View, ViewMut};
use crate::kernels::cpu::Cpu;
use direct::Direct;
use nest::{Axes, Nest};
use strategy::Strategy;
use tiles::Tiles;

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
    pub fn run(&self, table: &View, index: &View, out: &ViewMut, tuning: Tuning) -> Option<BadIndex> {
        self.run_on(Cpu::new(tuning), table, index, out, tuning)
    }

    fn run_on(&self, cpu: Cpu, table: &View, index: &View, out: &ViewMut, tuning: Tuning) -> Option<BadIndex> {
        let mut nest = Nest::new(self, table, index);
        nest.write_to(out);
        let all_in_range = if let Some(direct) = Direct::choose(&nest, cpu.caches) {
            // SAFETY: the nest was made for these views.
            unsafe { direct.copy(cpu, &nest, (table, index, out), tuning) }
        } else {
            let strategy = Strategy::new(&nest, out.as_ptr().addr(), cpu.caches, tuning.threads);
            let tiles = Tiles { cpu, nest: &nest, strategy: &strategy, locality: self.locality, table, index, out };
            // SAFETY: the nest and the strategy were made for these views.
            unsafe { tiles.copy_all(tuning) }
        };
        if all_in_range { None } else { nest.lookup.first_bad(index) }
    }

    /// Lists the bytes of `table` that reach the result of [`Gather::run`], counted from its first element.
    pub fn visit_reads(&self, table: &View, index: &View, visit: &mut dyn FnMut(Footprint)) {
        let Nest { axes, width, lookup } = Nest::new(self, table, index);
        let (picking, free): (Axes, Axes) = axes.into_iter().partition(|axis| axis.picks());
        let slice = Footprint::strided(0, width, free.iter().map(|axis| (axis.length, axis.table)));
        let (steps, picks) = (nest::offsets(&picking, |axis| axis.table), nest::offsets(&picking, |axis| axis.index));
        for (step, pick) in steps.iter().zip(picks.iter()) {
            // SAFETY: the nest keeps its offsets inside the index.
            if let Some(picked) = unsafe { lookup.pick(index.as_ptr().add(pick)) } {
                visit(slice.shifted(step + picked));
            }
        }
    }
}
