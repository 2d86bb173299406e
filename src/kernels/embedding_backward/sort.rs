//! A stable counting sort of the positions by their index, in the caller's scratch memory.

use std::ops::Range;

use half::f16;

use crate::base::{Bytes, DataType, View};
use crate::kernels::gather::BadIndex;
use crate::kernels::offsets::{Extent, Offsets};

pub struct Sorted<'a> {
    pub index_count: usize,
    /// By index, and for one index rising.
    pub positions: &'a [usize],
    /// Where the positions of each row start in `positions`, and where the last end.
    starts: &'a [usize],
}

impl<'a> Sorted<'a> {
    pub fn bytes_needed(index_count: usize, rows: usize) -> usize {
        // Two more starts than rows, and one word for alignment.
        index_count.saturating_add(rows).saturating_add(3).saturating_mul(size_of::<usize>())
    }

    /// Leaves out the positions of `padding` and of indices that are not below `rows`; returns the first of those.
    pub fn new(indices: &View, rows: usize, padding: Option<usize>, scratch: Bytes<'a>) -> (Self, Option<BadIndex>) {
        let index_count = indices.element_count();
        assert!(scratch.len() >= Sorted::bytes_needed(index_count, rows));
        // SAFETY: the scratch memory is this task's alone, it may be written, and any bytes make a `usize`.
        let (_, words, _) = unsafe {
            std::slice::from_raw_parts_mut(scratch.as_ptr().cast::<u8>().cast_mut(), scratch.len()).align_to_mut()
        };
        let (starts, positions): (&mut [usize], _) = words.split_at_mut(rows + 2);
        starts.fill(0);
        let mut first_bad = None;
        for_each_index(indices, |position, value| match usize::try_from(value) {
            Ok(row) if row < rows => starts[row + 2] += usize::from(Some(row) != padding),
            _ => _ = first_bad.get_or_insert(BadIndex { value, position, bound: rows }),
        });
        for row in 2..starts.len() {
            starts[row] += starts[row - 1];
        }
        // Filling row `r` moves `starts[r + 1]` from that row's start to its end.
        for_each_index(indices, |position, value| {
            if let Some(row) = usize::try_from(value).ok().filter(|&row| row < rows && Some(row) != padding) {
                positions[starts[row + 1]] = position;
                starts[row + 1] += 1;
            }
        });
        (Sorted { index_count, positions: &positions[..starts[rows]], starts: &starts[..=rows] }, first_bad)
    }

    /// The part of `positions` that belongs to a row.
    #[inline]
    pub fn places(&self, row: usize) -> Range<usize> {
        self.starts[row]..self.starts[row + 1]
    }
}

fn for_each_index(indices: &View, visit: impl FnMut(usize, i64)) {
    fn each<T>(indices: &View, convert: impl Fn(T) -> i64, mut visit: impl FnMut(usize, i64)) {
        let elements: Offsets = Extent::all_of(indices).collect();
        elements.iter().enumerate().for_each(|(position, offset)| {
            // SAFETY: the offset is that of an element of type `T`, for which any bytes are valid.
            visit(position, convert(unsafe { indices.as_ptr().add(offset).cast::<T>().read_unaligned() }));
        });
    }
    match indices.dtype() {
        _ if indices.element_count() == 0 => {}
        DataType::ACL_INT64 => each(indices, |value: i64| value, visit),
        DataType::ACL_INT32 => each::<i32>(indices, i64::from, visit),
        DataType::ACL_INT16 => each::<i16>(indices, i64::from, visit),
        DataType::ACL_INT8 => each::<i8>(indices, i64::from, visit),
        DataType::ACL_UINT8 => each::<u8>(indices, i64::from, visit),
        DataType::ACL_BOOL => each(indices, |value: u8| (value != 0).into(), visit),
        DataType::ACL_FLOAT16 => each(indices, |value: f16| value.to_f32() as i64, visit),
        DataType::ACL_FLOAT => each(indices, |value: f32| value as i64, visit),
        DataType::ACL_DOUBLE => each(indices, |value: f64| value as i64, visit),
        other => panic!("indices of type {other} are not supported"),
    }
}
