//! Visits the updates of a share in row-major order, a stretch of indices at a time.

use std::ops::Range;

use super::Scatter;
use super::bounds::read_run;
use super::share::Share;
use crate::base::{DataType, Dims, View, dense_strides};
use crate::kernels::offsets::{Offsets, Run, zip_runs};

/// So many indices are copied at a time, where they cannot be read in place.
const COPIED: usize = 1024;

/// Where an update lies in each of three arrays, in elements.
pub type Place = [usize; 3];
pub const SOURCE: usize = 0;
pub const OUT: usize = 1;
/// An array with the shape of the output and no gaps.
pub const DENSE: usize = 2;
const INDEX: usize = 3;

pub struct Walk<'a> {
    index: &'a View<'a>,
    /// The elements that share one index and lie evenly in each array. A [`Place`] is that of the first.
    pub slice: Run<3>,
    /// The three arrays without the picks, and then the index.
    grids: [Offsets; 4],
    bases: [usize; 4],
    count: usize,
    /// The values of an index that are this share's, and how far each unit of one leads.
    pub picks: Range<usize>,
    pub jumps: Place,
}

/// Evenly spaced updates. There is at least one.
pub struct Stretch<'a> {
    pub indices: &'a [i64],
    /// Where the first would be if its index were 0, and how far apart they are.
    pub starts: Place,
    pub steps: Place,
    /// How far the next stretch is likely to start from this one.
    pub leaps: Place,
}

/// Its number in a [`Stretch`], and its index.
#[derive(Clone, Copy, Default)]
pub struct Update {
    pub number: usize,
    pub pick: usize,
}

impl<'a> Walk<'a> {
    pub fn new(&Scatter { axis, index, source, out }: &Scatter<'a>, share: Share) -> Self {
        let (Share { along, coordinates, picks }, mut dims) = (share, Dims::from_slice(index.dims()));
        assert!(*source.dims() == *dims && out.dims().len() == dims.len() && source.dtype() == out.dtype());
        assert!((0..dims.len()).all(|number| number == axis || dims[number] <= out.dims()[number]));
        let mut strides =
            [source.strides(), out.strides(), &dense_strides(out.dims()), index.strides()].map(Dims::from_slice);
        let jumps = [0, std::mem::take(&mut strides[OUT][axis]), std::mem::take(&mut strides[DENSE][axis])];
        let bases = strides.each_ref().map(|strides| coordinates.start * strides[along]);
        dims[along] = coordinates.len();

        let (mut slice, mut rank) = (Run { starts: [0; 3], steps: [0; 3], length: 1 }, dims.len());
        while let Some(last) = rank.checked_sub(1) {
            let steps = [SOURCE, OUT, DENSE].map(|array| strides[array][last]);
            let goes_on = || steps == slice.steps.map(|step| step.wrapping_mul(slice.length));
            match dims[last] {
                1 => {}
                length @ 2.. if strides[INDEX][last] == 0 && slice.length == 1 => {
                    slice = Run { steps, length, ..slice }
                }
                length @ 2.. if strides[INDEX][last] == 0 && goes_on() => slice.length *= length,
                _ => break,
            }
            rank = last;
        }
        let grids = strides.map(|strides| Offsets::of(&dims[..rank], &strides[..rank]));
        let count = if picks.is_empty() { 0 } else { dims[..rank].iter().product() };
        Walk { index, slice, grids, bases, count, picks, jumps }
    }

    pub fn for_each_stretch(&self, visit: &mut dyn FnMut(&Stretch)) {
        let (mut copies, mut last) = (Vec::new(), None);
        zip_runs(self.grids.each_ref(), 0..self.count, |Run { starts, steps: [steps @ .., step], length }| {
            let [mut starts @ .., mut start]: [usize; 4] = std::array::from_fn(|it| starts[it] + self.bases[it]);
            let before = last.replace(starts).unwrap_or(starts);
            let leaps = std::array::from_fn(|array| starts[array].wrapping_sub(before[array]));
            if let Some(indices) = self.in_place(start, step, length) {
                return visit(&Stretch { indices, starts, steps, leaps });
            }
            for done in (0..length).step_by(COPIED) {
                let length = COPIED.min(length - done);
                copies.resize(length, 0);
                read_run(self.index, Run { starts: [start], steps: [step], length }, |at, value| copies[at] = value);
                visit(&Stretch { indices: &copies, starts, steps, leaps });
                starts.iter_mut().zip(steps).for_each(|(start, step)| *start += length * step);
                start += length * step;
            }
        });
    }

    fn in_place(&self, start: usize, step: usize, length: usize) -> Option<&[i64]> {
        let first = self.index.as_ptr().cast::<i64>().wrapping_add(start);
        let is_plain = self.index.dtype() == DataType::ACL_INT64 && step == 1 && first.is_aligned();
        let is_inside = start + length <= self.index.byte_count() / size_of::<i64>();
        // SAFETY: they lie side by side in the view, which nothing writes while it lives.
        (is_plain && is_inside && self.index.is_stable()).then(|| unsafe { std::slice::from_raw_parts(first, length) })
    }

    /// Those of some indices, from number `first` on, that are this share's. A branch for that would be a coin toss.
    ///
    /// It takes every `pace`th, then those after them, and so on.
    pub fn sift<'b>(&self, first: usize, indices: &[i64], pace: usize, room: &'b mut Vec<Update>) -> &'b [Update] {
        room.resize(indices.len(), Update::default());
        let (room, start, count, mut kept) = (&mut room[..], self.picks.start, self.picks.len(), 0);
        for mut at in 0..pace {
            while let Some(&index) = indices.get(at) {
                room[kept] = Update { number: first + at, pick: index as usize };
                kept += usize::from((index as usize).wrapping_sub(start) < count);
                at += pace;
            }
        }
        &room[..kept]
    }

    /// For the passes that are rarely needed: the place of each slice.
    pub fn for_each_slice(&self, visit: &mut dyn FnMut(Place)) {
        self.for_each_stretch(&mut |&Stretch { indices, starts, steps, .. }| {
            for (number, pick) in indices.iter().map(|&index| index as usize).enumerate() {
                if self.picks.contains(&pick) {
                    visit(std::array::from_fn(|it| starts[it] + number * steps[it] + pick * self.jumps[it]));
                }
            }
        });
    }

    pub fn for_each_element(&self, visit: &dyn Fn(Place)) {
        let Run { steps, length, .. } = self.slice;
        self.for_each_slice(&mut |first| {
            (0..length).for_each(|number| visit(std::array::from_fn(|it| first[it] + number * steps[it])));
        });
    }
}
