//! A factor of a product: one matrix or a batch of them, read where it lies.

use std::marker::PhantomData;

use super::lines::{Grid, Lines, Rounding, Scaling};
use crate::base::DataType::{self, *};
use crate::base::{Dims, View};
use crate::kernels::cpu::LANES;

/// Its methods panic if their arguments do not fit.
#[derive(Clone)]
pub struct Matrix<'a> {
    pub(super) plane: Plane<'a>,
    pub(super) batch: Dims,
    pub(super) batch_strides: Dims,
}

/// One matrix of a batch.
#[derive(Clone, Copy)]
pub(super) struct Plane<'a> {
    pub lines: Lines<'a>,
    pub lines_are_rows: bool,
}

impl Plane<'_> {
    /// Turns a pair for rows and columns into one for lines and their elements, or back.
    pub fn oriented<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        if self.lines_are_rows { [first, second] } else { [second, first] }
    }

    pub fn lengths(&self) -> [usize; 2] {
        self.oriented([self.lines.count, self.lines.length])
    }

    pub fn transposed(self) -> Self {
        Plane { lines_are_rows: !self.lines_are_rows, ..self }
    }
}

/// The stride of an axis of length 1, or of an empty view, may be any number.
fn meaningful(dims: &[usize], strides: &[usize]) -> Dims {
    let is_empty = dims.contains(&0);
    dims.iter().zip(strides).map(|(&length, &stride)| if length == 1 || is_empty { 0 } else { stride }).collect()
}

impl<'a> Matrix<'a> {
    /// The last two axes are the rows and the columns, and the others are the batch. Any type and strides will do.
    pub fn of(view: &View<'a>) -> Matrix<'a> {
        assert!(view.is_stable(), "a factor is not an output");
        Matrix::new(view.as_ptr(), view.dtype(), view.dims(), view.strides())
    }

    /// Rows side by side.
    pub fn dense(values: &'a [f32], [rows, columns]: [usize; 2]) -> Matrix<'a> {
        Matrix::strided(values, &[rows, columns], &[columns, 1])
    }

    /// As [`Matrix::of`].
    pub fn strided(values: &'a [f32], dims: &[usize], strides: &[usize]) -> Matrix<'a> {
        let reach = |last: usize, (length, stride): (&usize, &usize)| last.checked_add(stride.checked_mul(length - 1)?);
        let is_inside = || dims.iter().zip(strides).try_fold(0, reach).is_some_and(|last| last < values.len());
        assert!(dims.len() == strides.len() && (dims.contains(&0) || is_inside()));
        Matrix::new(values.as_ptr().cast(), ACL_FLOAT, dims, strides)
    }

    /// FRACTAL_NZ. The last three axes of `view` are the bands of columns, the rows and the columns of a band, with padding.
    pub fn tiled(view: &View<'a>, [rows, columns]: [usize; 2]) -> Matrix<'a> {
        let (dims, strides) = (view.dims(), meaningful(view.dims(), view.strides()));
        let (batch, &[bands, height, width]) = dims.split_last_chunk().expect("three axes");
        let (batch_strides, &[tile_stride, line_stride, step]) = strides.split_last_chunk().expect("three axes");
        assert!(view.is_stable() && width.is_power_of_two() && rows <= height && columns <= bands * width);
        let grid = Grid { first: view.as_ptr(), dtype: view.dtype(), line_stride, step, memory: PhantomData };
        let lines = Lines { tile_shift: width.ilog2(), tile_stride, ..whole_lines(grid, [rows, columns]) };
        Matrix {
            plane: Plane { lines, lines_are_rows: true },
            batch: batch.into(),
            batch_strides: batch_strides.into(),
        }
    }

    fn new(first: *const u8, dtype: DataType, dims: &[usize], strides: &[usize]) -> Matrix<'a> {
        let strides = meaningful(dims, strides);
        let (batch, &lengths) = dims.split_last_chunk::<2>().expect("two axes");
        let (batch_strides, &steps) = strides.split_last_chunk::<2>().expect("two axes");
        let lines_are_rows = steps[1] == 1 || steps[0] != 1 && lengths[1] > 1;
        let [outer, inner] = if lines_are_rows { [0, 1] } else { [1, 0] };
        let grid = Grid { first, dtype, line_stride: steps[outer], step: steps[inner], memory: PhantomData };
        let plane = Plane { lines: whole_lines(grid, [lengths[outer], lengths[inner]]), lines_are_rows };
        Matrix { plane, batch: batch.into(), batch_strides: batch_strides.into() }
    }

    /// Of one matrix: its rows and its columns.
    pub fn lengths(&self) -> [usize; 2] {
        self.plane.lengths()
    }

    pub fn transposed(self) -> Matrix<'a> {
        assert!(self.plane.lines.scaling.is_none());
        Matrix { plane: self.plane.transposed(), ..self }
    }

    pub fn rounded(mut self, rounding: Rounding) -> Matrix<'a> {
        let lines = &mut self.plane.lines;
        let is_exact = match rounding {
            Rounding::Mantissa(bits) => bits >= 10 && matches!(lines.grid.dtype, ACL_FLOAT16 | ACL_BF16),
            _ => lines.grid.dtype == ACL_FLOAT16,
        };
        lines.rounding = if is_exact && lines.scaling.is_none() { Rounding::Exact } else { rounding };
        self
    }

    /// Takes each element for `(element + offset) * scale`. Those two are broadcast to a row for each `group` rows.
    ///
    /// The result can only be the right factor, as it stands.
    pub fn scaled(mut self, scale: &Matrix<'a>, offset: Option<&Matrix<'a>>, group: usize) -> Matrix<'a> {
        let (plane, [rows, columns]) = (self.plane, self.lengths());
        let dims = [rows.div_ceil(group), columns];
        let grid = |factors: &Matrix<'a>| {
            let Lines { grid, start, .. } = factors.plane.lines;
            assert!(start == 0 && factors.batch.is_empty() && !factors.plane.lines.is_tiled());
            assert!(factors.lengths().into_iter().zip(dims).all(|(own, length)| own == 1 || own == length));
            let strides = meaningful(&factors.lengths(), &factors.plane.oriented([grid.line_stride, grid.step]));
            let [line_stride, step] = plane.oriented([strides[0], strides[1]]);
            Grid { line_stride, step, ..grid }
        };
        let group = plane.oriented([if group < rows { group } else { rows.max(1).next_multiple_of(LANES) }, 1]);
        self.plane.lines.scaling = Some(Scaling { scale: grid(scale), offset: offset.map(grid), group });
        self
    }

    /// Repeated to the batch `dims`, with the last axes aligned.
    pub fn broadcast_to(mut self, dims: &[usize]) -> Matrix<'a> {
        self.batch_strides.insert_many(0, (self.batch.len()..dims.len()).map(|_| 0));
        assert!(self.batch.iter().rev().zip(dims.iter().rev()).all(|(&own, &length)| own == 1 || own == length));
        assert_eq!(self.batch_strides.len(), dims.len());
        Matrix { batch: dims.into(), ..self }
    }

    pub(super) fn plane_at(&self, number: usize) -> Plane<'a> {
        let mut plane = self.plane;
        plane.lines.start += batch_offset(&self.batch, &self.batch_strides, number);
        plane
    }
}

/// Where the item with this row-major number starts.
pub(super) fn batch_offset(dims: &[usize], strides: &[usize], number: usize) -> usize {
    let step = |(rest, offset), (length, stride): (&usize, &usize)| (rest / length, offset + rest % length * stride);
    let (rest, offset): (usize, usize) = dims.iter().zip(strides).rev().fold((number, 0), step);
    assert_eq!(rest, 0, "the batch has such an item");
    offset
}

fn whole_lines(grid: Grid, [count, length]: [usize; 2]) -> Lines {
    // One tile, longer than any line.
    let (tile_shift, tile_stride) = (usize::BITS - 2, 0);
    Lines { grid, start: 0, count, length, tile_shift, tile_stride, rounding: Rounding::Exact, scaling: None }
}
