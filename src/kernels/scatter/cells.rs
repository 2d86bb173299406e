//! The loop that takes each update from one array to another.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::Scatter;
use super::walk::{DENSE, OUT, Place, SOURCE, Stretch, Update, Walk};
use crate::base::Bytes;
use crate::kernels::cpu::{LINE, prefetch};

/// Enough loads in flight to cover the latency of memory.
const LINES_AHEAD: usize = 64;
/// The elements of a slice that are updated as one, with vector instructions: a line of FLOAT.
const GROUP: usize = 16;
/// The indices that are sifted for a share's own at a time.
const SIFTED: usize = 1024;

/// For each update in turn, replaces its element of `to` with `change` of its elements of both.
pub fn update<A: Pod, B: Pod>(walk: &Walk, from: Cells<A>, to: Cells<B>, change: impl Fn(A, B) -> B + Copy) {
    let (length, steps) = (walk.slice.length, [from.array, to.array].map(|array| walk.slice.steps[array]));
    let mut ours = Vec::new();
    walk.for_each_stretch(&mut |stretch| {
        let (indices, leap) = (stretch.indices, stretch.leaps[to.array]);
        let (from, to) = (from.along(walk, stretch), to.along(walk, stretch));
        let is_one_row =
            (length, walk.picks.start) == (1, 0) && [from.step, from.jump, to.step, to.jump] == [1, 0, 0, 1];
        if is_one_row && walk.picks.end / (LINE / size_of::<B>()) <= indices.len() {
            // SAFETY: `along` has checked both rows.
            return unsafe { update_row(indices, walk.picks.end, from.first, to.first, leap, change) };
        }
        // Neighbouring columns compete for one set of the cache. No two of them meet, so their order is free.
        let pace = if (length, to.step) == (1, 1) && to.jump >= indices.len() { LINE / size_of::<B>() } else { 1 };
        for (first, indices) in (0..).step_by(SIFTED).zip(indices.chunks(SIFTED)) {
            let updates = walk.sift(first, indices, pace, &mut ours);
            // SAFETY: `along` has checked the slices of these indices.
            unsafe { update_slices(updates, from, to, (length, steps), change) };
        }
    });
}

/// Picks so dense touch most lines of their row, as those of the row `leap` further on will.
///
/// # Safety
/// `from` has an element for each index, and `to` one for each value below `bound`.
#[inline(never)]
unsafe fn update_row<A: Pod, B: Pod>(
    indices: &[i64],
    bound: usize,
    from: *const A,
    to: *mut B,
    leap: usize,
    change: impl Fn(A, B) -> B,
) {
    let (next_row, pace) = (to.wrapping_add(leap), bound.div_ceil(indices.len().div_ceil(8)));
    for (number, eight) in (0..).step_by(8).zip(indices.chunks(8)) {
        prefetch(eight.as_ptr().wrapping_add(8 * LINES_AHEAD).cast());
        prefetch(from.wrapping_add(number + 8 * LINES_AHEAD).cast());
        prefetch(next_row.wrapping_add(number / 8 * pace).cast());
        for (number, &index) in (number..).zip(eight).filter(|&(_, &index)| (index as usize) < bound) {
            // SAFETY: the caller's promise, and any bytes are a value of either type.
            unsafe {
                let to = to.add(index as usize);
                to.write_unaligned(change(from.add(number).read_unaligned(), to.read_unaligned()));
            }
        }
    }
}

/// # Safety
/// Both arrays have a slice of `length` elements, `steps` apart, for each of `updates`.
#[inline(never)]
unsafe fn update_slices<A: Pod, B: Pod>(
    updates: &[Update],
    from: Slices<A>,
    to: Slices<B>,
    (length, steps): (usize, [usize; 2]),
    change: impl Fn(A, B) -> B,
) {
    // SAFETY: the caller's promise, and any bytes are a value of either type.
    let one =
        |from: *mut A, to: *mut B| unsafe { to.write_unaligned(change(from.read_unaligned(), to.read_unaligned())) };
    let grouped = if steps == [1, 1] { length - length % GROUP } else { 0 };
    let ahead = LINES_AHEAD.div_ceil((grouped / GROUP).max(1)).min(updates.len());
    updates[..ahead].iter().for_each(|&future| prefetch(to.at(future).cast()));
    if length == 1 {
        for (number, &update) in updates.iter().enumerate() {
            updates.get(number + ahead).inspect(|&&future| prefetch(to.at(future).cast()));
            one(from.at(update), to.at(update));
        }
        return;
    }
    for (number, &update) in updates.iter().enumerate() {
        let future = updates.get(number + ahead).copied().unwrap_or(update);
        let ((from, to), futures) = ((from.at(update), to.at(update)), (from.at(future), to.at(future)));
        for at in (0..grouped / GROUP).map(|group| group * GROUP) {
            prefetch(futures.0.wrapping_add(at).cast());
            prefetch(futures.1.wrapping_add(at).cast());
            // SAFETY: as above.
            unsafe {
                let (terms, to) = (from.add(at).cast::<[A; GROUP]>().read_unaligned(), to.add(at).cast::<[B; GROUP]>());
                let mut totals = to.read_unaligned();
                totals.iter_mut().zip(terms).for_each(|(total, term)| *total = change(term, *total));
                to.write_unaligned(totals);
            }
        }
        if grouped < length {
            prefetch(futures.1.wrapping_add(grouped).cast());
            (grouped..length).for_each(|at| one(from.wrapping_add(at * steps[0]), to.wrapping_add(at * steps[1])));
        }
    }
}

/// Simulated memory as one of the arrays of a [`Place`], with any alignment. The source is never written.
#[derive(Clone, Copy)]
pub struct Cells<'a, T> {
    first: *mut T,
    count: usize,
    array: usize,
    memory: PhantomData<Bytes<'a>>,
}

/// The slices of a [`Stretch`] in one array.
#[derive(Clone, Copy)]
struct Slices<T> {
    first: *mut T,
    step: usize,
    jump: usize,
}

impl<T> Slices<T> {
    #[inline(always)]
    fn at(self, Update { number, pick }: Update) -> *mut T {
        self.first.wrapping_add(number * self.step + pick * self.jump)
    }
}

impl<'a, T: Pod> Cells<'a, T> {
    pub fn source(scatter: &Scatter<'a>) -> Self {
        Cells::new(scatter.source.as_ptr(), scatter.source.byte_count(), SOURCE)
    }

    pub fn out(scatter: &Scatter<'a>) -> Self {
        Cells::new(scatter.out.as_ptr(), scatter.out.byte_count(), OUT)
    }

    pub fn dense(scratch: Bytes<'a>) -> Self {
        Cells::new(scratch.as_ptr().cast(), scratch.len(), DENSE)
    }

    fn new(first: *const u8, bytes: usize, array: usize) -> Self {
        Cells { first: first.cast_mut().cast(), count: bytes / size_of::<T>(), array, memory: PhantomData }
    }

    /// Checks that the array has the slice of each of the stretch's updates, for any index that is the walk's.
    fn along(self, walk: &Walk, stretch: &Stretch) -> Slices<T> {
        let (start, step, jump) = (stretch.starts[self.array], stretch.steps[self.array], walk.jumps[self.array]);
        let reach = (stretch.indices.len() - 1) * step + (walk.picks.end - 1) * jump;
        assert!(start + reach + (walk.slice.length - 1) * walk.slice.steps[self.array] < self.count);
        Slices { first: self.first.wrapping_add(start), step, jump }
    }

    fn checked(self, place: Place) -> *mut T {
        assert!(place[self.array] < self.count);
        self.first.wrapping_add(place[self.array])
    }

    pub fn get(self, place: Place) -> T {
        // SAFETY: the address is checked, and any bytes are a `T`.
        unsafe { self.checked(place).read_unaligned() }
    }

    pub fn set(self, place: Place, value: T) {
        // SAFETY: the address is checked, `Bytes` may be written through a shared reference, and shares are disjoint.
        unsafe { self.checked(place).write_unaligned(value) }
    }
}
