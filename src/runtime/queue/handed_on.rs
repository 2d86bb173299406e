//! Where a strided copy puts the unwritten bytes of its source.

use std::ops::Range;

use smallvec::SmallVec;

use crate::base::{Footprint, Layout};

/// Past this many ranges, the rest of the target counts as written.
const MOST_RANGES: usize = 4096;

const SOURCE: usize = 0;
const TARGET: usize = 1;

/// Elements of the source, and those of the target that they go to.
#[derive(Clone)]
pub(super) struct Block {
    starts: [usize; 2],
    element_sizes: [usize; 2],
    /// Lengths, with the strides in bytes. The source's longest stride is first.
    axes: SmallVec<[(usize, [usize; 2]); 8]>,
}

impl Block {
    /// All of a copy. The source broadcasts to the target.
    pub(super) fn new([source, target]: [&Layout; 2], starts: [usize; 2]) -> Block {
        let element_sizes = [source, target].map(|layout| layout.dtype().size());
        let mut source_axes = source.dims().iter().zip(source.strides()).rev();
        let mut axes = SmallVec::<[_; 8]>::new();
        for (&length, &stride) in target.dims().iter().zip(target.strides()).rev() {
            let from = source_axes.next().map_or(0, |(&length, &stride)| if length == 1 { 0 } else { stride });
            if length > 1 {
                axes.push((length, [from * element_sizes[SOURCE], stride * element_sizes[TARGET]]));
            }
        }
        axes.sort_by_key(|(_, strides)| std::cmp::Reverse(strides[SOURCE]));
        Block { starts, element_sizes, axes }
    }

    /// The target's elements whose source lies in one of `gaps`, which are sorted and apart.
    pub(super) fn targets_of(self, gaps: &[Range<usize>]) -> Vec<Range<usize>> {
        let (mut found, mut blocks) = (Vec::new(), vec![self]);
        while let Some(mut block) = blocks.pop().filter(|_| found.len() < MOST_RANGES) {
            let source = block.bytes(SOURCE);
            let Some(gap) = first_gap_in(&source, gaps) else { continue };
            if gap.start <= source.extent().start && source.extent().end <= gap.end {
                found.extend(block.bytes(TARGET).runs().take(MOST_RANGES - found.len()));
            } else if let Some(second) = block.split_off() {
                blocks.extend([second, block]);
            }
        }
        found
    }

    fn bytes(&self, side: usize) -> Footprint {
        let axes = self.axes.iter().map(|(length, strides)| (*length, strides[side]));
        Footprint::strided(self.starts[side], self.element_sizes[side], axes)
    }

    /// Keeps the first half of the source, unless that is one element.
    fn split_off(&mut self) -> Option<Block> {
        let axis = self.axes.iter().position(|&(length, strides)| length > 1 && strides[SOURCE] > 0)?;
        let ((length, strides), mut second) = (self.axes[axis], self.clone());
        (self.axes[axis].0, second.axes[axis].0) = (length / 2, length - length / 2);
        second.starts = [SOURCE, TARGET].map(|side| self.starts[side] + length / 2 * strides[side]);
        Some(second)
    }
}

/// `gaps` are sorted and apart.
pub(super) fn first_gap_in(bytes: &Footprint, gaps: &[Range<usize>]) -> Option<Range<usize>> {
    let extent = bytes.extent();
    let nearby = gaps[gaps.partition_point(|gap| gap.end <= extent.start)..].iter();
    let mut nearby = nearby.take_while(|gap| gap.start < extent.end);
    nearby.find(|gap| bytes.overlaps(&Footprint::contiguous(gap.start, gap.len()))).cloned()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn agrees_with_a_walk_over_the_elements() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..500 {
            let (rows, columns) = (rng.usize(1..7), rng.usize(1..7));
            let (down, across) = (4 * rng.usize(..9), 4 * rng.usize(..4));
            let gaps = [0, 100].map(|base| base + rng.usize(..40)).map(|start| start..start + rng.usize(1..50));
            let axes = [(rows, [down, 2]), (columns, [across, 20])].into_iter().collect();
            let found = Block { starts: [8, 1000], element_sizes: [4, 2], axes }.targets_of(&gaps);

            let mut expected = BTreeSet::new();
            for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
                let (from, to) = (8 + row * down + column * across, 1000 + row * 2 + column * 20);
                if (from..from + 4).all(|byte| gaps.iter().any(|gap| gap.contains(&byte))) {
                    expected.extend(to..to + 2);
                }
            }
            assert_eq!(found.into_iter().flatten().collect::<BTreeSet<_>>(), expected);
        }
    }
}
