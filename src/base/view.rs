//! A tensor bound to its memory.

use std::sync::atomic::AtomicU8;

use super::layout::{checked_span, is_row_major};
use super::{DataType, Dims};

/// Simulated memory. The element type allows writes through a shared reference, which views that alias need.
///
/// Kernels access it through raw pointers: while a task runs, the runtime lets nothing else write to its operands or
/// read its outputs. It may have any alignment.
pub type Bytes<'a> = &'a [AtomicU8];

/// Strided elements, every one of which lies inside `bytes`; the first is at byte 0.
#[derive(Clone)]
pub struct View<'a> {
    bytes: Bytes<'a>,
    dtype: DataType,
    dims: Dims,
    strides: Dims,
}

impl<'a> View<'a> {
    /// `None` if an element would lie outside `bytes`. Strides count elements.
    pub fn new(bytes: Bytes<'a>, dtype: DataType, dims: &[usize], strides: &[usize]) -> Option<View<'a>> {
        let bits = if dims.contains(&0) { 0 } else { checked_span(dims, strides)?.checked_mul(dtype.bits())? };
        let fits = dims.len() == strides.len() && bits.div_ceil(8) <= bytes.len();
        fits.then(|| View { bytes, dtype, dims: Dims::from_slice(dims), strides: Dims::from_slice(strides) })
    }

    /// Other elements of the same bytes.
    ///
    /// # Panics
    /// If one would lie outside them.
    pub fn restrided(&self, dims: &[usize], strides: &[usize]) -> View<'a> {
        View::new(self.bytes, self.dtype, dims, strides).expect("a view inside the original")
    }

    pub fn bytes(&self) -> Bytes<'a> {
        self.bytes
    }

    /// The first element.
    pub fn as_ptr(&self) -> *mut u8 {
        self.bytes.as_ptr().cast_mut().cast()
    }

    pub fn dtype(&self) -> DataType {
        self.dtype
    }

    pub fn dims(&self) -> &[usize] {
        &self.dims
    }

    pub fn strides(&self) -> &[usize] {
        &self.strides
    }

    pub fn element_count(&self) -> usize {
        self.dims.iter().product()
    }

    pub fn is_contiguous(&self) -> bool {
        is_row_major(&self.dims, &self.strides)
    }
}
