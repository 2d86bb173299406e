//! Turns the valid updates of a share into offsets, some hundreds at a time and in row-major order.

use std::ops::Range;

use super::Scatter;
use super::bounds::read_run;
use super::share::Share;
use crate::base::{Dims, View, dense_strides};
use crate::kernels::offsets::{Offsets, Run, zip_runs};

const BATCH: usize = 512;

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
    picks: Range<usize>,
    /// How far each step of an index leads.
    jumps: Place,
}

impl<'a> Walk<'a> {
    pub fn new(
        &Scatter { axis, index, source, out }: &Scatter<'a>,
        Share { along, coordinates, picks }: Share,
    ) -> Self {
        let mut dims = Dims::from_slice(index.dims());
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
        Walk { index, slice, grids, bases, count: dims[..rank].iter().product(), picks, jumps }
    }

    pub fn for_each_batch(&self, visit: &mut dyn FnMut(&[Place])) {
        let (mut places, mut filled) = (vec![[0; 3]; self.count.min(BATCH)], 0);
        zip_runs(self.grids.each_ref(), 0..self.count, |Run { mut starts, steps, mut length }| {
            starts.iter_mut().zip(self.bases).for_each(|(start, base)| *start += base);
            while length > 0 {
                let part = length.min(places.len() - filled);
                filled += self.resolve(Run { starts, steps, length: part }, &mut places[filled..]);
                if filled > places.len() / 2 {
                    visit(&places[..std::mem::take(&mut filled)]);
                }
                starts.iter_mut().zip(steps).for_each(|(start, step)| *start += part * step);
                length -= part;
            }
        });
        visit(&places[..filled]);
    }

    /// For the passes that are rarely needed.
    pub fn for_each_element(&self, visit: &dyn Fn(&Place)) {
        let Run { steps, length, .. } = self.slice;
        self.for_each_batch(&mut |places| {
            for place in places {
                (0..length).for_each(|number| visit(&std::array::from_fn(|it| place[it] + number * steps[it])));
            }
        });
    }

    /// Gives how many of the run's updates are this share's. It has no branch for that, which would be a coin toss.
    fn resolve(&self, Run { starts, steps, length }: Run<4>, places: &mut [Place]) -> usize {
        let (picks, jumps, mut kept) = (self.picks.clone(), self.jumps, 0);
        read_run(self.index, Run { starts: [starts[INDEX]], steps: [steps[INDEX]], length }, |number, pick| {
            let at = |array: usize| {
                (starts[array] + number * steps[array]).wrapping_add((pick as usize).wrapping_mul(jumps[array]))
            };
            places[kept] = [starts[SOURCE] + number * steps[SOURCE], at(OUT), at(DENSE)];
            kept += usize::from((pick as usize).wrapping_sub(picks.start) < picks.len());
        });
        kept
    }
}
