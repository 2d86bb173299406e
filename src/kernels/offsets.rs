//! The one strided walker: the offsets of a grid in row-major order, in bytes or in elements.

use std::ops::Range;

use smallvec::SmallVec;

use crate::base::View;

/// One axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub length: usize,
    pub stride: usize,
}

impl Extent {
    pub const SINGLE: Extent = Extent { length: 1, stride: 0 };

    /// The axes of a view that is not empty, with strides in bytes.
    pub fn all_of<'a>(view: &'a View) -> impl DoubleEndedIterator<Item = Extent> + ExactSizeIterator + 'a {
        let size = view.dtype().size();
        let axes = view.dims().iter().zip(view.strides());
        // An axis of length 1 may have any stride, even one that overflows.
        axes.map(move |(&length, stride)| Extent { length, stride: if length > 1 { stride * size } else { 0 } })
    }
}

/// A grid that is not empty, with neighbouring axes merged where they step evenly.
#[derive(Clone, Debug)]
pub struct Offsets {
    outer: SmallVec<[Extent; 2]>,
    inner: Extent,
}

impl FromIterator<Extent> for Offsets {
    fn from_iter<T: IntoIterator<Item = Extent>>(axes: T) -> Offsets {
        let (mut outer, mut inner) = (SmallVec::new(), Extent::SINGLE);
        for axis in axes.into_iter().filter(|axis| axis.length > 1) {
            if inner.length == 1 || inner.stride == axis.length * axis.stride {
                inner = Extent { length: inner.length * axis.length, stride: axis.stride };
            } else {
                outer.push(std::mem::replace(&mut inner, axis));
            }
        }
        Offsets { outer, inner }
    }
}

impl Offsets {
    pub fn of(dims: &[usize], strides: &[usize]) -> Offsets {
        // An empty view has no points to visit, and its strides may be anything.
        let axes = dims.iter().zip(strides).take(if dims.contains(&0) { 0 } else { dims.len() });
        axes.map(|(&length, &stride)| Extent { length, stride }).collect()
    }

    pub fn count(&self) -> usize {
        self.outer.iter().fold(self.inner.length, |count, axis| count * axis.length)
    }

    /// The innermost axis.
    pub fn run(&self) -> Extent {
        self.inner
    }

    /// The distance between neighbours, if it is the same throughout.
    pub fn even_stride(&self) -> Option<usize> {
        self.outer.is_empty().then_some(self.inner.stride)
    }

    /// The offset of the last point, which is the largest.
    pub fn reach(&self) -> usize {
        self.outer.iter().chain([&self.inner]).map(|axis| (axis.length - 1) * axis.stride).sum()
    }

    #[inline]
    pub fn at(&self, mut number: usize) -> usize {
        let Some((outermost, between)) = self.outer.split_first() else {
            return number * self.inner.stride;
        };
        let mut offset = 0;
        for axis in between.iter().chain([&self.inner]).rev() {
            offset += number % axis.length * axis.stride;
            number /= axis.length;
        }
        offset + number * outermost.stride
    }

    /// Splits the points of `numbers` into runs along the innermost axis: the first offset of each, and its length.
    #[inline(always)]
    pub fn runs(&self, numbers: Range<usize>) -> Runs<'_> {
        Runs { grid: self, numbers, offset: 0, whole_runs_left: 0 }
    }

    /// Writes the offsets of the points from number `start` on.
    #[inline(always)]
    pub fn fill(&self, start: usize, offsets: &mut [usize]) {
        // The pattern repeats along the outermost axis, and copying it is faster than walking many short runs.
        let outermost = self.outer.first().unwrap_or(&self.inner);
        let period = self.count() / outermost.length;
        let walked = if self.outer.is_empty() { offsets.len() } else { period.min(offsets.len()) };
        let mut rest = &mut offsets[..walked];
        for (first, length) in self.runs(start..start + walked) {
            let run;
            (run, rest) = rest.split_at_mut(length);
            run.iter_mut().enumerate().for_each(|(step, offset)| *offset = first + step * self.inner.stride);
        }
        let (mut known, mut shift) = (walked, outermost.stride);
        while known < offsets.len() {
            let (pattern, rest) = offsets.split_at_mut(known);
            rest.iter_mut().zip(pattern).for_each(|(offset, earlier)| *offset = *earlier + shift);
            (known, shift) = (2 * known, 2 * shift);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let stride = self.inner.stride;
        self.runs(0..self.count()).flat_map(move |(first, length)| (0..length).map(move |step| first + step * stride))
    }
}

/// Steps along the second axis without dividing, since runs may be very short.
pub struct Runs<'a> {
    grid: &'a Offsets,
    numbers: Range<usize>,
    offset: usize,
    whole_runs_left: usize,
}

impl Iterator for Runs<'_> {
    type Item = (usize, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, usize)> {
        let (inner, number, left) = (self.grid.inner, self.numbers.start, self.numbers.len());
        if left == 0 {
            return None;
        }
        let (first, length) = match self.grid.outer.last() {
            None => (number * inner.stride, left),
            Some(second) if self.whole_runs_left > 0 => {
                self.whole_runs_left -= 1;
                self.offset += second.stride;
                (self.offset, inner.length.min(left))
            }
            Some(second) => {
                let skipped = number % inner.length;
                self.whole_runs_left = second.length - 1 - number / inner.length % second.length;
                self.offset = self.grid.at(number - skipped);
                (self.offset + skipped * inner.stride, (inner.length - skipped).min(left))
            }
        };
        self.numbers.start += length;
        Some((first, length))
    }
}

/// `length` evenly spaced points of each of `N` grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run<const N: usize> {
    pub starts: [usize; N],
    pub steps: [usize; N],
    pub length: usize,
}

/// Visits the points of `numbers` in several grids at once, in runs along which all of them are evenly spaced.
#[inline]
pub fn zip_runs<const N: usize>(grids: [&Offsets; N], numbers: Range<usize>, mut visit: impl FnMut(Run<N>)) {
    let (mut walks, steps) = (grids.map(|grid| grid.runs(numbers.clone())), grids.map(|grid| grid.inner.stride));
    let (mut starts, mut lengths, mut remaining) = ([0; N], [0; N], numbers.len());
    while remaining > 0 {
        for grid in 0..N {
            if lengths[grid] == 0 {
                (starts[grid], lengths[grid]) = walks[grid].next().expect("each grid has the points");
            }
        }
        let length = lengths.into_iter().fold(remaining, usize::min);
        visit(Run { starts, steps, length });
        for grid in 0..N {
            (starts[grid], lengths[grid]) = (starts[grid] + length * steps[grid], lengths[grid] - length);
        }
        remaining -= length;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_range_visits_the_offsets_that_coordinates_give() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let dims: Vec<_> = (0..rng.usize(..5)).map(|_| rng.usize(1..4)).collect();
            let strides: [Vec<_>; 2] = std::array::from_fn(|_| dims.iter().map(|_| rng.usize(..7)).collect());
            let all = strides.each_ref().map(|strides| {
                dims.iter().zip(strides).fold(vec![0], |offsets, (&length, stride)| {
                    offsets.iter().flat_map(|offset| (0..length).map(move |step| offset + step * stride)).collect()
                })
            });
            let start = rng.usize(..=all[0].len());
            let (end, mut visited) = (rng.usize(start..=all[0].len()), [Vec::new(), Vec::new()]);
            zip_runs(strides.each_ref().map(|strides| Offsets::of(&dims, strides)).each_ref(), start..end, |run| {
                for (grid, visited) in visited.iter_mut().enumerate() {
                    visited.extend((0..run.length).map(|number| run.starts[grid] + number * run.steps[grid]));
                }
            });
            assert_eq!(visited, all.map(|all| all[start..end].to_vec()), "{dims:?} {strides:?}");
        }
    }
}
