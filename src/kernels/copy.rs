//! Copies between views, with broadcasting and conversion.

use std::borrow::Cow;
use std::slice;
use std::sync::atomic::AtomicU8;

use super::blocks::{self, Conversion, Reader, Writer};
use super::cpu::Cpu;
use super::number::{Number, zeroed};
use super::offsets::{Offsets, Run, zip_runs};
use super::pool;
use super::runs::copy_run;
use crate::base::DataType::{self, ACL_FLOAT, ACL_FLOAT16};
use crate::base::{Element, Restride, Result, Tuning, View, ViewMut, dense_strides};

/// An element in memory of its own, so that it can stand for a tensor.
pub struct Constant(DataType, [AtomicU8; 16]);

impl Constant {
    pub fn new(element: Element) -> Constant {
        Constant(element.dtype, element.bytes.map(AtomicU8::new))
    }

    /// Of rank 0.
    pub fn view(&self) -> View<'_> {
        View::new(&self.1, self.0, &[], &[]).expect("room for one element")
    }
}

/// Writes `source`, broadcast, to `out`: bit for bit if their types are equal.
pub fn copy(source: &View, out: &ViewMut, tuning: Tuning) -> Result<()> {
    copy_by_way_of(out.dtype(), source, out, tuning)
}

/// The same, with the values rounded to `dtype` on their way.
pub fn copy_by_way_of(dtype: DataType, source: &View, out: &ViewMut, tuning: Tuning) -> Result<()> {
    let (source, count) = (source.broadcast_to(out.dims()), out.element_count());
    if try_converting_halves(dtype, &source, out, tuning) {
        return Ok(());
    }
    if [source.dtype(), out.dtype()] != [dtype; 2] || dtype.is_packed() {
        let (reader, writer) = (Reader::new(source, 1, dtype, dtype), Writer::new(Some(out.clone()), 1, dtype, dtype));
        return blocks::run(count, &[reader], &[writer], tuning, &|_, from, to| to[0].copy_from_slice(from[0]));
    }
    let mut axes = out.dims().iter().zip(source.strides().iter().zip(out.strides()));
    if source.as_ptr() == out.as_ptr() && axes.all(|(&length, (from, to))| length == 1 || from == to) {
        return Ok(());
    }
    let grids = [&Offsets::of(out.dims(), source.strides()), &Offsets::of(out.dims(), out.strides())];
    pool::for_each_range(tuning, count, 2 * dtype.size(), |elements| {
        // SAFETY: the runs lie inside both views.
        zip_runs(grids, elements, |run| unsafe { copy_run(dtype.size(), source.as_ptr(), out.as_mut_ptr(), run) });
    });
    Ok(())
}

/// Makes the copy if it is between dense runs of FLOAT16 and FLOAT, of which a model makes hundreds for each token.
fn try_converting_halves(dtype: DataType, source: &View, out: &ViewMut, tuning: Tuning) -> bool {
    let widens = match (source.dtype(), dtype, out.dtype()) {
        (ACL_FLOAT16, ACL_FLOAT16 | ACL_FLOAT, ACL_FLOAT) => true,
        (ACL_FLOAT, ACL_FLOAT16, ACL_FLOAT16) => false,
        _ => return false,
    };
    let grids = [&Offsets::of(out.dims(), source.strides()), &Offsets::of(out.dims(), out.strides())];
    if grids.iter().any(|grid| grid.run().stride != 1) {
        return false;
    }
    pool::for_each_range(tuning, out.element_count(), size_of::<f32>() + size_of::<u16>(), |elements| {
        zip_runs(grids, elements, |Run { starts: [from, to], length: count, .. }| {
            let from = source.as_ptr().wrapping_add(from * source.dtype().size());
            let to = out.as_mut_ptr().wrapping_add(to * out.dtype().size());
            // SAFETY: the runs lie inside both views, and an output of another width never overlaps its input.
            unsafe { Cpu::new(tuning).run(Conversion { from, to, count, widens }) };
        });
    });
    true
}

/// The elements of `view` in row-major order, borrowed where their type and layout allow it.
pub fn dense<'a, T: Number>(view: &'a View, tuning: Tuning) -> Result<Cow<'a, [T]>> {
    let (first, count) = (view.as_ptr().cast::<T>(), view.element_count());
    if view.dtype() == T::DTYPE && view.is_contiguous() && view.is_stable() && first.is_aligned() {
        // SAFETY: the elements lie side by side in the view, nothing writes them while it lives, and any bytes are a `T`.
        return Ok(Cow::Borrowed(unsafe { slice::from_raw_parts(first, count) }));
    }
    let mut values = zeroed::<T>(count)?;
    copy(view, &view_of(&mut values, view.dims()), tuning)?;
    Ok(Cow::Owned(values))
}

/// A temporary as a tensor of this shape, in row-major order.
pub fn view_of<'a, T: Number>(values: &'a mut [T], dims: &[usize]) -> ViewMut<'a> {
    view_as(values, T::DTYPE, dims)
}

/// The same, with its bytes as elements of `dtype`.
pub fn view_as<'a, T: Number>(values: &'a mut [T], dtype: DataType, dims: &[usize]) -> ViewMut<'a> {
    // SAFETY: an `AtomicU8` is laid out as a byte, and while the view lives the values are accessed only through it.
    let bytes = unsafe { slice::from_raw_parts(values.as_mut_ptr().cast(), size_of_val(values)) };
    ViewMut::new(bytes, dtype, dims, &dense_strides(dims)).expect("room for all")
}
