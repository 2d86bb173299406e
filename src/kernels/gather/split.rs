//! Deals the loops of a nest to the columns and rows of a tile and to the loops around it.
//!
//! A tile copies `table[rows[r] + columns[c]]` to `out[r][c]`, where `rows` and `columns` are lists of offsets. Only
//! one of the lists depends on the indices, so they are resolved once however often the other repeats them.

use super::nest::{Axes, Axis, Nest};
use crate::kernels::cpu::LINE;

/// A loop shorter than this spends more on starting than on copying.
pub const SHORT: usize = 16;

pub struct Split {
    pub outer: Axes,
    pub rows: Axes,
    pub columns: Axes,
    /// Whether neighbours along `outer` share cache lines, so that a tile should span several of them.
    pub outer_shares_lines: bool,
}

pub fn count(axes: &[Axis]) -> usize {
    axes.iter().map(|axis| axis.length).product()
}

impl Split {
    pub fn new(nest: &Nest) -> Split {
        let mut split =
            Split { outer: nest.axes.clone(), rows: Axes::new(), columns: Axes::new(), outer_shares_lines: false };
        let Some((innermost, others)) = nest.axes.split_last() else { return split };
        let last = others.len();
        if !innermost.picks() {
            split.columns = split.take(last, |axis| !axis.picks());
            if let Some(rows) = split.outer.iter().rposition(Axis::picks).or(split.outer.len().checked_sub(1)) {
                split.rows = split.take(rows, |_| true);
            }
            return split;
        }
        let is_index_transposed =
            innermost.index > LINE && others.last().is_some_and(|next| (1..LINE).contains(&next.index));
        if is_index_transposed && innermost.length >= 4 * SHORT && nest.width < LINE {
            split.columns = split.take(last, |_| false);
            split.outer_shares_lines = true;
            return split;
        }
        // Resolving the same indices again costs little beside a wide copy, and less than a tiny tile does. In one
        // long list the prefetching never runs dry either.
        let shared = nest.axes.iter().rev().skip_while(|axis| axis.picks()).take_while(|axis| !axis.picks());
        let picks = nest.axes.iter().rev().take_while(|axis| axis.picks());
        let is_tiny = picks.chain(shared).map(|axis| axis.length).product::<usize>() < 4 * SHORT;
        split.columns = split.take(last, |axis| axis.picks() || nest.width >= LINE || is_tiny);
        let free = split.outer.iter().enumerate().filter(|(_, axis)| !axis.picks()).min_by_key(|(_, axis)| axis.table);
        if let Some((rows, _)) = free {
            split.rows = split.take(rows, |axis| !axis.picks());
        } else if count(&split.columns) < SHORT && split.outer.last().is_some_and(|next| next.length >= SHORT) {
            let longer = split.take(split.outer.len() - 1, |_| true);
            split.outer.extend(std::mem::replace(&mut split.columns, longer));
            split.outer_shares_lines = true;
        }
        split
    }

    /// Removes `outer[last]`, and the axes before it that continue it evenly in the output and that `joins` accepts.
    fn take(&mut self, last: usize, joins: impl Fn(&Axis) -> bool) -> Axes {
        let axes = &mut self.outer;
        let continues = |&at: &usize| axes[at].out == axes[at + 1].out * axes[at + 1].length && joins(&axes[at]);
        let first = last - (0..last).rev().take_while(continues).count();
        axes.drain(first..=last).collect()
    }
}
