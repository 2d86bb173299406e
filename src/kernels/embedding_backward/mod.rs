//! The gradient of an embedding look-up.

use half::{bf16, f16};

use super::gather::BadIndex;
use crate::base::{Bytes, DataType, Tuning, View};

/// The size of the `scratch` that [`run`] needs.
pub fn scratch_bytes(index_count: usize, rows: usize) -> usize {
    index_count.saturating_add(rows).saturating_add(2).saturating_mul(size_of::<usize>())
}

fn element(view: &View, mut number: usize) -> *mut u8 {
    let offset = view.dims().iter().zip(view.strides()).rev().fold(0, |offset, (length, stride)| {
        let step = number % length;
        number /= length;
        offset + step * stride
    });
    view.as_ptr().wrapping_add(offset * view.dtype().size())
}

fn read(view: &View, number: usize) -> f64 {
    let at = element(view, number);
    // SAFETY: `at` is an element of the view.
    unsafe {
        match view.dtype() {
            DataType::ACL_FLOAT => at.cast::<f32>().read_unaligned().into(),
            DataType::ACL_FLOAT16 => at.cast::<f16>().read_unaligned().into(),
            DataType::ACL_BF16 => at.cast::<bf16>().read_unaligned().into(),
            DataType::ACL_DOUBLE => at.cast::<f64>().read_unaligned(),
            DataType::ACL_INT8 => at.cast::<i8>().read().into(),
            DataType::ACL_UINT8 => at.read().into(),
            DataType::ACL_BOOL => (at.read() != 0).into(),
            DataType::ACL_INT16 => at.cast::<i16>().read_unaligned().into(),
            DataType::ACL_INT32 => at.cast::<i32>().read_unaligned().into(),
            DataType::ACL_INT64 => at.cast::<i64>().read_unaligned() as f64,
            other => panic!("{other} is not supported"),
        }
    }
}

/// Writes to each row of `out` the sum of the rows of `grad` with its index, and returns the first index out of range.
pub fn run(
    grad: &View,
    indices: &View,
    out: &View,
    padding: Option<usize>,
    scale_by_frequency: bool,
    _scratch: Bytes,
    _tuning: Tuning,
) -> Option<BadIndex> {
    let (rows, width) = (out.dims()[0], out.dims()[1]);
    let (mut sources, mut bad) = (vec![Vec::new(); rows], None);
    for position in 0..indices.element_count() {
        let value = read(indices, position) as i64;
        match sources.get_mut(value as usize) {
            Some(list) => list.extend((padding != Some(value as usize)).then_some(position)),
            None => bad = bad.or(Some(BadIndex { value, position, bound: rows })),
        }
    }
    for number in 0..rows * width {
        let list = &sources[number / width];
        let sum = list.iter().fold(0.0, |sum, source| sum + read(grad, source * width + number % width) as f32);
        let sum = if scale_by_frequency { sum / list.len().max(1) as f32 } else { sum };
        let at = element(out, number);
        // SAFETY: `at` is an element of the view.
        unsafe {
            match out.dtype() {
                DataType::ACL_FLOAT => at.cast::<f32>().write_unaligned(sum),
                DataType::ACL_FLOAT16 => at.cast::<f16>().write_unaligned(f16::from_f32(sum)),
                DataType::ACL_BF16 => at.cast::<bf16>().write_unaligned(bf16::from_f32(sum)),
                other => panic!("{other} is not supported"),
            }
        }
    }
    bad
}
