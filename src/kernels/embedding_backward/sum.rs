//! Sums the rows of the gradient that share an index.

use std::ops::Range;

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};

use super::sort::Sorted;
use crate::base::{DataType, View};
use crate::kernels::cpu::{Instructions, LINE, Loop};
use crate::kernels::offsets::{Extent, Offsets};

/// A piece of a row has at most this many elements, so that its sums stay in the first-level cache.
pub const COLUMNS: usize = 1024;
/// How much of the gradient is prefetched.
const BYTES_AHEAD: usize = 4096;

#[derive(Clone, Copy)]
enum Float {
    Single,
    Half,
    Brain,
}

/// A view as rows along its last axis.
pub struct Matrix<'a> {
    view: &'a View<'a>,
    float: Float,
    rows: Offsets,
    /// Bytes between the elements of a row, and of one element.
    stride: usize,
    size: usize,
}

impl<'a> Matrix<'a> {
    pub fn new(view: &'a View<'a>) -> Matrix<'a> {
        let float = match view.dtype() {
            DataType::ACL_FLOAT => Float::Single,
            DataType::ACL_FLOAT16 => Float::Half,
            DataType::ACL_BF16 => Float::Brain,
            other => panic!("gradients of type {other} are not supported"),
        };
        let mut axes = Extent::all_of(view).take(if view.element_count() == 0 { 0 } else { usize::MAX });
        let stride = axes.next_back().map_or(0, |last| last.stride);
        Matrix { view, float, rows: axes.collect(), stride, size: view.dtype().size() }
    }

    #[inline(always)]
    fn at(&self, row: usize, column: usize) -> *const u8 {
        self.view.as_ptr().wrapping_add(self.rows.at(row) + column * self.stride)
    }
}

/// Reads one `T` for each of `places`. The branch lets the compiler vectorise the dense case.
#[inline(always)]
unsafe fn read_each<T, P>(from: *const u8, stride: usize, places: &mut [P], mut put: impl FnMut(&mut P, T)) {
    // SAFETY: the caller passes as many elements as there are places.
    let read = |offset: usize| unsafe { from.add(offset).cast::<T>().read_unaligned() };
    if stride == size_of::<T>() {
        places.iter_mut().enumerate().for_each(|(step, place)| put(place, read(step * size_of::<T>())));
    } else {
        places.iter_mut().enumerate().for_each(|(step, place)| put(place, read(step * stride)));
    }
}

#[inline(always)]
unsafe fn write_all<I: Instructions, T: Copy>(to: *mut u8, stride: usize, values: &[T], streams: bool) {
    let (from, length) = (values.as_ptr().cast::<u8>(), size_of_val(values));
    let head = to.addr().wrapping_neg() % LINE;
    let is_whole_lines = head == 0 && length.is_multiple_of(LINE);
    // SAFETY: the caller passes room for the values, and fences.
    unsafe {
        if stride != size_of::<T>() {
            values
                .iter()
                .enumerate()
                .for_each(|(step, &value)| to.add(step * stride).cast::<T>().write_unaligned(value));
        } else if streams && (is_whole_lines || length >= 8 * LINE) {
            let tail = length - (length - head) % LINE;
            for byte in (head..tail).step_by(LINE) {
                I::stream_line(to.add(byte), from.add(byte));
            }
            if !is_whole_lines {
                to.copy_from_nonoverlapping(from, head);
                to.add(tail).copy_from_nonoverlapping(from.add(tail), length - tail);
            }
        } else {
            to.copy_from_nonoverlapping(from, length);
        }
    }
}

/// Writes some pieces of `out`, numbered row by row, which nothing else may access meanwhile. Both matrices have
/// `width` columns, `grad` has a row for each position and `out` one for each row of `sorted`.
pub struct Sums<'a> {
    pub grad: &'a Matrix<'a>,
    pub sorted: &'a Sorted<'a>,
    pub out: &'a Matrix<'a>,
    pub width: usize,
    pub takes_mean: bool,
    pub streams: bool,
    pub pieces: Range<usize>,
}

/// One piece of a row while it is summed, with room for the forms that it passes through.
#[repr(C, align(64))]
struct Piece {
    sums: [f32; COLUMNS],
    singles: [f32; COLUMNS],
    halves: [f16; COLUMNS],
    brains: [bf16; COLUMNS],
    length: usize,
}

impl Piece {
    const EMPTY: Piece = Piece {
        sums: [0.0; COLUMNS],
        singles: [0.0; COLUMNS],
        halves: [f16::ZERO; COLUMNS],
        brains: [bf16::ZERO; COLUMNS],
        length: 0,
    };

    /// # Safety
    /// The piece that starts at `from` lies in `grad`.
    #[inline(always)]
    unsafe fn add(&mut self, grad: &Matrix, from: *const u8) {
        let (sums, halves) = (&mut self.sums[..self.length], &mut self.halves[..self.length]);
        // SAFETY: the caller's promise.
        unsafe {
            match grad.float {
                Float::Single => read_each(from, grad.stride, sums, |sum, term: f32| *sum += term),
                Float::Brain => read_each(from, grad.stride, sums, |sum, term: bf16| *sum += term.to_f32()),
                Float::Half => {
                    read_each(from, grad.stride, halves, |half, term| *half = term);
                    halves.convert_to_f32_slice(&mut self.singles[..self.length]);
                    sums.iter_mut().zip(&self.singles).for_each(|(sum, term)| *sum += term);
                }
            }
        }
    }

    /// # Safety
    /// The piece that starts at `to` lies in `out`, and a fence follows.
    #[inline(always)]
    unsafe fn write<I: Instructions>(&mut self, out: &Matrix, to: *mut u8, streams: bool) {
        let (sums, halves) = (&self.sums[..self.length], &mut self.halves[..self.length]);
        // SAFETY: the caller's promise.
        unsafe {
            match out.float {
                Float::Single => write_all::<I, _>(to, out.stride, sums, streams),
                Float::Half => {
                    halves.convert_from_f32_slice(sums);
                    write_all::<I, _>(to, out.stride, halves, streams);
                }
                Float::Brain => {
                    self.brains.iter_mut().zip(sums).for_each(|(brain, &sum)| *brain = bf16::from_f32(sum));
                    write_all::<I, _>(to, out.stride, &self.brains[..self.length], streams);
                }
            }
        }
    }
}

impl Loop for Sums<'_> {
    type Output = ();

    #[inline(always)]
    unsafe fn run<I: Instructions>(self) {
        let Sums { grad, sorted, out, width, takes_mean, streams, pieces } = self;
        let (mut piece, per_row) = (Piece::EMPTY, width.div_ceil(COLUMNS));
        let rows_ahead = BYTES_AHEAD.div_ceil((width.min(COLUMNS) * grad.size).max(LINE));
        let (mut row, mut column) = (pieces.start / per_row, pieces.start % per_row * COLUMNS);
        for _ in pieces {
            let (length, places) = ((width - column).min(COLUMNS), sorted.places(row));
            piece.length = length;
            piece.sums[..length].fill(0.0);
            for place in places.clone() {
                if let Some(&future) = sorted.positions.get(place + rows_ahead).filter(|_| grad.stride <= grad.size) {
                    let future = grad.at(future, column);
                    (0..length * grad.size).step_by(LINE).for_each(|byte| I::prefetch(future.wrapping_add(byte)));
                }
                // The positions lie in the workspace, which a program can change through a second mapping.
                let position = sorted.positions[place];
                assert!(position < sorted.index_count);
                // SAFETY: `grad` has a row for each position below that count.
                unsafe { piece.add(grad, grad.at(position, column)) }
            }
            if takes_mean && places.len() > 1 {
                piece.sums[..length].iter_mut().for_each(|sum| *sum /= places.len() as f32);
            }
            // SAFETY: `out` has this row, and the fence is below.
            unsafe { piece.write::<I>(out, out.at(row, column).cast_mut(), streams) }
            (row, column) = if column + length < width { (row, column + length) } else { (row + 1, 0) };
        }
        I::fence();
    }
}
