//! A tensor bound to its memory.

use std::ops::Deref;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::layout::{checked_span, is_row_major};
use super::{DataType, Dims, Layout, Restride};

/// Simulated memory. The element type allows writes through a shared reference, which views that alias need.
///
/// Kernels access it through raw pointers: while a task runs, the runtime lets nothing else write to its operands or
/// read its outputs. It may have any alignment.
pub type Bytes<'a> = &'a [AtomicU8];

/// Strided elements to read, every one of which lies inside `bytes`; the first is at byte 0.
#[derive(Clone)]
pub struct View<'a> {
    bytes: Bytes<'a>,
    dtype: DataType,
    dims: Dims,
    strides: Dims,
    is_stable: bool,
}

impl<'a> View<'a> {
    /// `None` if an element would lie outside `bytes`. Strides count elements.
    #[inline(always)]
    pub fn new(bytes: Bytes<'a>, dtype: DataType, dims: &[usize], strides: &[usize]) -> Option<View<'a>> {
        if !fits(bytes, dtype, dims, strides) {
            return None;
        }
        Some(View { bytes, dtype, dims: copied(dims), strides: copied(strides), is_stable: true })
    }

    /// The same for a layout, which has measured itself already. It panics if that does not fit.
    #[inline(always)]
    pub fn of(bytes: Bytes<'a>, layout: &Layout) -> View<'a> {
        let (dtype, dims, strides) = (layout.dtype(), layout.dims(), layout.strides());
        match dtype.is_packed() {
            true => assert!(fits(bytes, dtype, dims, strides)),
            false => assert!(layout.footprint().extent().len() <= bytes.len()),
        }
        View { bytes, dtype, dims: copied(dims), strides: copied(strides), is_stable: true }
    }

    /// For an input that is also an output of its task.
    pub fn mark_unstable(&mut self) {
        self.is_stable = false;
    }

    /// Whether its elements stay as they are while it lives, so that they may be borrowed.
    pub fn is_stable(&self) -> bool {
        self.is_stable
    }

    /// The first element.
    pub fn as_ptr(&self) -> *const u8 {
        self.bytes.as_ptr().cast()
    }

    /// The element of 4 bits that lies `offset` elements after the first.
    pub fn nibble(&self, offset: usize) -> u8 {
        self.bytes[offset / 2].load(Relaxed) >> (offset % 2 * 4) & 0xf
    }

    /// How many bytes may be read from the first element on.
    pub fn byte_count(&self) -> usize {
        self.bytes.len()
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

impl Restride for View<'_> {
    fn geometry(&self) -> (&[usize], &[usize]) {
        (&self.dims, &self.strides)
    }

    fn restrided(&self, dims: &[usize], strides: &[usize], skipped: usize) -> Self {
        let bits = skipped * self.dtype.bits();
        assert!(bits.is_multiple_of(8), "a view starts on a byte");
        let view = View::new(&self.bytes[bits / 8..], self.dtype, dims, strides).expect("a view inside the original");
        View { is_stable: self.is_stable, ..view }
    }
}

/// Strided elements to write.
#[derive(Clone)]
pub struct ViewMut<'a>(View<'a>);

impl<'a> ViewMut<'a> {
    /// As [`View::new`].
    #[inline(always)]
    pub fn new(bytes: Bytes<'a>, dtype: DataType, dims: &[usize], strides: &[usize]) -> Option<ViewMut<'a>> {
        View::new(bytes, dtype, dims, strides).map(|view| ViewMut(View { is_stable: false, ..view }))
    }

    #[inline(always)]
    pub fn of(bytes: Bytes<'a>, layout: &Layout) -> ViewMut<'a> {
        ViewMut(View { is_stable: false, ..View::of(bytes, layout) })
    }

    pub fn as_mut_ptr(&self) -> *mut u8 {
        self.as_ptr().cast_mut()
    }

    /// The counterpart of [`View::nibble`]. No other thread may be writing the other half of the byte.
    pub fn set_nibble(&self, offset: usize, value: u8) {
        let (byte, shift) = (&self.0.bytes[offset / 2], offset % 2 * 4);
        byte.store(byte.load(Relaxed) & !(0xf << shift) | (value & 0xf) << shift, Relaxed);
    }

    pub fn bytes(&self) -> Bytes<'a> {
        self.0.bytes
    }
}

impl<'a> Deref for ViewMut<'a> {
    type Target = View<'a>;

    fn deref(&self) -> &View<'a> {
        &self.0
    }
}

impl Restride for ViewMut<'_> {
    fn geometry(&self) -> (&[usize], &[usize]) {
        self.0.geometry()
    }

    fn restrided(&self, dims: &[usize], strides: &[usize], skipped: usize) -> Self {
        ViewMut(self.0.restrided(dims, strides, skipped))
    }
}

fn fits(bytes: Bytes, dtype: DataType, dims: &[usize], strides: &[usize]) -> bool {
    let span = if dims.contains(&0) { Some(0) } else { checked_span(dims, strides) };
    let bits = span.and_then(|span| span.checked_mul(dtype.bits()));
    dims.len() == strides.len() && bits.is_some_and(|bits| bits.div_ceil(8) <= bytes.len())
}

/// A call of `memcpy` would take longer than copying these few numbers.
#[inline(always)]
fn copied(numbers: &[usize]) -> Dims {
    let [a, b, c, d] = match *numbers {
        [] => [0; 4],
        [a] => [a, 0, 0, 0],
        [a, b] => [a, b, 0, 0],
        [a, b, c] => [a, b, c, 0],
        [a, b, c, d] => [a, b, c, d],
        _ => return Dims::from_slice(numbers),
    };
    Dims::from_buf_and_len([a, b, c, d, 0, 0, 0, 0], numbers.len())
}
