//! How rows get from a view to a formula and back: in place where type and layout allow it, or else through a block.

use std::ops::Range;
use std::slice;

use super::block::Block;
use crate::base::{DataType, Result, View, ViewMut};
use crate::kernels::number::{working_type, zeroed};
use crate::kernels::offsets::Offsets;

/// What the two directions share. A row is `row_length` elements of the view, in row-major order.
pub(super) struct Port {
    pub row_length: usize,
    /// The type that the formula sees.
    lane: DataType,
    /// The type that elements are rounded to on their way.
    rounding: DataType,
    /// The bytes of the widest type on that way.
    width: usize,
    is_direct: bool,
}

impl Port {
    fn new(view: Option<&View>, row_length: usize, rounding: DataType, lane: DataType) -> Port {
        let stored = view.map_or(lane, View::dtype);
        let width = [stored, rounding, lane].into_iter().map(|dtype| working_type(dtype).size()).fold(1, usize::max);
        let is_dense = |view: &View| {
            !lane.is_packed() && view.is_contiguous() && view.as_ptr().addr().is_multiple_of(lane.size().min(8))
        };
        Port {
            row_length,
            lane,
            rounding,
            width,
            is_direct: [stored, rounding] == [lane; 2] && view.is_some_and(is_dense),
        }
    }

    pub fn row_bytes(&self) -> usize {
        self.row_length.saturating_mul(self.lane.size())
    }

    /// The memory of a block of `rows` rows.
    pub fn buffers(&self, rows: usize) -> Result<Vec<u128>> {
        let bytes = if self.is_direct { 0 } else { self.row_length.saturating_mul(rows * self.width) };
        zeroed(2 * bytes.div_ceil(size_of::<u128>()))
    }

    fn elements(&self, rows: &Range<usize>) -> Range<usize> {
        rows.start * self.row_length..rows.end * self.row_length
    }

    /// The place of these rows in a direct view, in bytes.
    fn bytes(&self, rows: &Range<usize>, view: &View) -> Range<usize> {
        assert!(self.elements(rows).end <= view.element_count());
        rows.start * self.row_bytes()..rows.end * self.row_bytes()
    }
}

pub struct Reader<'a> {
    pub(super) port: Port,
    view: View<'a>,
    offsets: Offsets,
    /// Whether all rows are the same, so that a block need be loaded only once.
    repeats: bool,
}

impl<'a> Reader<'a> {
    /// Elements are rounded to `rounding` and shown as `lane`.
    pub fn new(view: View<'a>, row_length: usize, rounding: DataType, lane: DataType) -> Reader<'a> {
        let mut port = Port::new(Some(&view), row_length, rounding, lane);
        port.is_direct &= view.is_stable();
        let axes = view.dims().iter().zip(view.strides());
        let period: usize =
            axes.skip_while(|&(&length, &stride)| length == 1 || stride == 0).map(|axis| axis.0).product();
        Reader {
            port,
            offsets: Offsets::of(view.dims(), view.strides()),
            view,
            repeats: row_length.is_multiple_of(period),
        }
    }

    pub(super) fn read<'b>(&'b self, rows: &Range<usize>, block: &'b mut Block) -> &'b [u8] {
        let Reader { port, view, .. } = self;
        if port.is_direct && port.row_length > 0 {
            let bytes = port.bytes(rows, view);
            // SAFETY: the rows lie inside the contiguous view, which nothing writes while it lives.
            return unsafe { slice::from_raw_parts(view.as_ptr().add(bytes.start), bytes.len()) };
        }
        let elements = port.elements(rows);
        if !(self.repeats && block.holds(elements.len())) {
            block.load(view, &self.offsets, elements);
            block.round(port.rounding, port.lane);
        }
        block.bytes()
    }
}

pub struct Writer<'a> {
    pub(super) port: Port,
    /// `None` for an output that the caller did not ask for.
    target: Option<(ViewMut<'a>, Offsets)>,
}

impl<'a> Writer<'a> {
    /// Results of type `lane` are rounded to `rounding` and then converted to the view's type.
    pub fn new(view: Option<ViewMut<'a>>, row_length: usize, rounding: DataType, lane: DataType) -> Writer<'a> {
        let port = Port::new(view.as_deref(), row_length, rounding, lane);
        Writer { port, target: view.map(|view| (view.clone(), Offsets::of(view.dims(), view.strides()))) }
    }

    pub(super) fn is_packed(&self) -> bool {
        self.target.as_ref().is_some_and(|(view, _)| view.dtype().is_packed())
    }

    /// Room for the results, with any contents.
    ///
    /// # Safety
    /// Nothing else accesses these rows of the view while the result lives.
    pub(super) unsafe fn open<'b>(&'b self, rows: &Range<usize>, block: &'b mut Block) -> &'b mut [u8] {
        match &self.target {
            Some((view, _)) if self.port.is_direct && self.port.row_length > 0 => {
                let bytes = self.port.bytes(rows, view);
                // SAFETY: the rows lie inside the contiguous view, and the caller has them to itself.
                unsafe { slice::from_raw_parts_mut(view.as_mut_ptr().add(bytes.start), bytes.len()) }
            }
            _ => block.start(self.port.lane, self.port.elements(rows).len()),
        }
    }

    pub(super) fn close(&self, rows: &Range<usize>, block: &mut Block) {
        if let Some((view, offsets)) = self.target.as_ref().filter(|_| !self.port.is_direct) {
            block.convert(self.port.rounding);
            block.store(view, offsets, self.port.elements(rows).start);
        }
    }
}
