//! The operands that `whole` gives to a formula: safe ways to get values out of a view and into one.

use std::borrow::Cow;
use std::ops::Deref;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::base::{DataType, Restride, Result, Tuning, View, ViewMut};
use crate::kernels::blocks::{self, Writer};
use crate::kernels::copy;
use crate::kernels::number::Number;

/// An input. It dereferences to its view, which is what a tuned kernel takes.
#[derive(Clone)]
pub struct Tensor<'a> {
    pub(super) view: View<'a>,
    pub tuning: Tuning,
}

impl Tensor<'_> {
    /// Its elements in row-major order. They are copied only if their type or layout requires it.
    pub fn dense<T: Number>(&self) -> Result<Cow<'_, [T]>> {
        copy::dense(&self.view, self.tuning)
    }
}

impl<'a> Deref for Tensor<'a> {
    type Target = View<'a>;

    fn deref(&self) -> &View<'a> {
        &self.view
    }
}

impl Restride for Tensor<'_> {
    fn geometry(&self) -> (&[usize], &[usize]) {
        self.view.geometry()
    }

    fn restrided(&self, dims: &[usize], strides: &[usize], skipped: usize) -> Self {
        Tensor { view: self.view.restrided(dims, strides, skipped), tuning: self.tuning }
    }
}

/// An output. Each way of writing to it converts to its type.
pub struct Target<'a> {
    pub(super) view: ViewMut<'a>,
    pub tuning: Tuning,
}

impl<'a> Target<'a> {
    /// Some of its elements, or all in another order: `out.part(|out| out.narrowed(0, 2..4))`.
    pub fn part(&mut self, choose: impl FnOnce(&ViewMut<'a>) -> ViewMut<'a>) -> Target<'_> {
        Target { view: choose(&self.view), tuning: self.tuning }
    }

    /// Broadcasts `source` to it; bit for bit if their types are equal.
    pub fn copy_from(&mut self, source: &View) -> Result<()> {
        copy::copy(source, &self.view, self.tuning)
    }

    /// The same, with the values rounded to `dtype` on their way.
    pub fn copy_by_way_of(&mut self, dtype: DataType, source: &View) -> Result<()> {
        copy::copy_by_way_of(dtype, source, &self.view, self.tuning)
    }

    /// Writes all its elements, in row-major order.
    pub fn store<T: Number>(&mut self, values: &[T]) -> Result<()> {
        assert_eq!(values.len(), self.element_count());
        let (writer, bytes) = (self.writer::<T>(1), cast_slice::<T, u8>(values));
        blocks::run(values.len(), &[], &[writer], self.tuning, &|numbers, _, out| {
            out[0].copy_from_slice(&bytes[numbers.start * size_of::<T>()..numbers.end * size_of::<T>()]);
        })
    }

    /// Calls `work` with the number of each run of `row_length` elements and that run, which it must fill. The runs are
    /// shared among the threads.
    pub fn fill_rows<T: Number>(
        &mut self,
        row_length: usize,
        work: impl Fn(usize, &mut [T]) + Send + Sync,
    ) -> Result<()> {
        let rows = self.element_count().checked_div(row_length).unwrap_or(0);
        blocks::run(rows, &[], &[self.writer::<T>(row_length)], self.tuning, &|rows, _, out| {
            rows.zip(cast_slice_mut(out[0]).chunks_mut(row_length)).for_each(|(number, row)| work(number, row));
        })
    }

    fn writer<T: Number>(&self, row_length: usize) -> Writer<'a> {
        Writer::new(Some(self.view.clone()), row_length, T::DTYPE, T::DTYPE)
    }
}

impl<'a> Deref for Target<'a> {
    type Target = ViewMut<'a>;

    fn deref(&self) -> &ViewMut<'a> {
        &self.view
    }
}
