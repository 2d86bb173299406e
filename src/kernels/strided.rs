//! Walks strided views in row-major order, a run of evenly spaced elements at a time.

use std::array;
use std::ops::Range;

use smallvec::SmallVec;

/// `length` elements of each of `N` views. Offsets and steps count elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run<const N: usize> {
    pub starts: [usize; N],
    pub steps: [usize; N],
    pub length: usize,
}

/// `N` views of one shape, with the axes merged along which all of them are evenly spaced.
pub struct Walk<const N: usize> {
    /// Length and steps, from the innermost axis outwards. There is at least one.
    axes: SmallVec<[(usize, [usize; N]); 8]>,
}

impl<const N: usize> Walk<N> {
    pub fn new(dims: &[usize], strides: [&[usize]; N]) -> Walk<N> {
        let mut axes = SmallVec::<[(usize, [usize; N]); 8]>::new();
        for (axis, &length) in dims.iter().enumerate().rev().filter(|&(_, &length)| length != 1) {
            let steps = strides.map(|strides| strides[axis]);
            match axes.last_mut() {
                Some((inner, inner_steps)) if inner_steps.map(|step| step.wrapping_mul(*inner)) == steps => {
                    *inner *= length;
                }
                _ => axes.push((length, steps)),
            }
        }
        if axes.is_empty() {
            axes.push((1, [1; N]));
        }
        Walk { axes }
    }

    pub fn element_count(&self) -> usize {
        self.axes.iter().map(|(length, _)| length).product()
    }

    /// Visits the elements with these row-major numbers.
    pub fn for_each_run(&self, elements: Range<usize>, mut visit: impl FnMut(Run<N>)) {
        assert!(elements.end <= self.element_count());
        if elements.is_empty() {
            return;
        }
        let ((row_length, steps), outer) = (self.axes[0], &self.axes[1..]);
        let (mut column, mut rest) = (elements.start % row_length, elements.start / row_length);
        let (mut row, mut coordinates) = ([0; N], SmallVec::<[usize; 8]>::new());
        for (length, steps) in outer {
            coordinates.push(rest % length);
            row = array::from_fn(|view| row[view] + rest % length * steps[view]);
            rest /= length;
        }
        let mut remaining = elements.len();
        while remaining > 0 {
            let length = remaining.min(row_length - column);
            visit(Run { starts: array::from_fn(|view| row[view] + column * steps[view]), steps, length });
            (remaining, column) = (remaining - length, 0);
            for (coordinate, (length, steps)) in coordinates.iter_mut().zip(outer) {
                if *coordinate + 1 < *length {
                    *coordinate += 1;
                    row = array::from_fn(|view| row[view] + steps[view]);
                    break;
                }
                row = array::from_fn(|view| row[view] - *coordinate * steps[view]);
                *coordinate = 0;
            }
        }
    }
}

/// Copies elements of `width` bytes from the first view of `run`, which starts at `from`, to the second.
///
/// # Safety
/// The elements must be readable and writable, respectively.
pub unsafe fn copy_run(width: usize, from: *const u8, to: *mut u8, run: Run<2>) {
    // SAFETY: passed on to the caller.
    unsafe {
        match width {
            1 => copy_elements::<u8>(from.cast(), to.cast(), run),
            2 => copy_elements::<u16>(from.cast(), to.cast(), run),
            4 => copy_elements::<u32>(from.cast(), to.cast(), run),
            8 => copy_elements::<u64>(from.cast(), to.cast(), run),
            16 => copy_elements::<u128>(from.cast(), to.cast(), run),
            _ => unreachable!("an element of {width} bytes"),
        }
    }
}

/// # Safety
/// As for [`copy_run`]; the pointers may have any alignment.
unsafe fn copy_elements<T: Copy>(from: *const T, to: *mut T, Run { starts, steps, length }: Run<2>) {
    // SAFETY: only the elements of the run are accessed, and never through an aligned pointer.
    unsafe {
        let (from, to) = (from.add(starts[0]), to.add(starts[1]));
        match steps {
            [1, 1] => to.cast::<u8>().copy_from(from.cast(), length * size_of::<T>()),
            [0, 1] => {
                let value = from.read_unaligned();
                (0..length).for_each(|number| to.add(number).write_unaligned(value));
            }
            [from_step, to_step] => (0..length).for_each(|number| {
                to.add(number * to_step).write_unaligned(from.add(number * from_step).read_unaligned());
            }),
        }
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
            let strides: Vec<_> = dims.iter().map(|_| rng.usize(..7)).collect();
            let all = dims.iter().zip(&strides).fold(vec![0], |offsets, (&length, stride)| {
                offsets.iter().flat_map(|offset| (0..length).map(move |step| offset + step * stride)).collect()
            });
            let start = rng.usize(..=all.len());
            let (end, mut visited) = (rng.usize(start..=all.len()), Vec::new());
            Walk::new(&dims, [&strides]).for_each_run(start..end, |run| {
                visited.extend((0..run.length).map(|number| run.starts[0] + number * run.steps[0]));
            });
            assert_eq!(visited, all[start..end], "{dims:?} {strides:?}");
        }
    }
}
