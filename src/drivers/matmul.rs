//! The matrix product, for formulas of `whole`. Sums are kept in FLOAT.

use super::tensor::Target;
use crate::base::{DataType, Dims, Restride, Result, ViewMut, dense_strides};
use crate::kernels::copy::{self, view_of};
pub use crate::kernels::matmul::{Matrix, Rounding, multiply_into as matmul_into};
use crate::kernels::matmul::{multiply, product_dims};
use crate::kernels::number::zeroed;

/// Writes `a @ b`, with their batches broadcast, in row-major order. `out` may have any shape with as many elements.
///
/// `finish` may first change each part of a row, and the results are then rounded to `rounding`. It gets the
/// row-major number of the part's first element.
pub fn matmul_then(
    a: &Matrix,
    b: &Matrix,
    out: &mut Target,
    rounding: DataType,
    finish: impl Fn(usize, &mut [f32]) + Sync,
) -> Result<()> {
    let (dims, tuning) = (product_dims(a, b), out.tuning);
    if let Some(view) = reshaped(out, &dims) {
        return multiply([a, b], &view, &finish, rounding, tuning);
    }
    let mut values = zeroed::<f32>(out.element_count())?;
    multiply([a, b], &view_of(&mut values, &dims), &finish, rounding, tuning)?;
    copy::copy(&view_of(&mut values, out.dims()), out, tuning)
}

/// `None` unless the view is contiguous or the shapes differ only by axes of length 1.
fn reshaped<'a>(view: &ViewMut<'a>, dims: &[usize]) -> Option<ViewMut<'a>> {
    assert_eq!(view.element_count(), dims.iter().product::<usize>());
    if view.is_contiguous() {
        return Some(view.restrided(dims, &dense_strides(dims), 0));
    }
    let mut own = view.dims().iter().zip(view.strides()).filter(|&(&length, _)| length != 1);
    let stride = |&length: &usize| match length {
        1 => Some(0),
        _ => own.next().filter(|&(&own, _)| own == length).map(|(_, &stride)| stride),
    };
    dims.iter().map(stride).collect::<Option<Dims>>().map(|strides| view.restrided(dims, &strides, 0))
}
