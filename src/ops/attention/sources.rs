//! Where attention finds its keys, its values and the numbers that adjust them.

use std::ops::Range;

use crate::base::{Tuning, View, dense_strides};
use crate::kernels::copy::dense;
use crate::ops::prelude::*;

/// Rows of numbers along three axes, of which those of length 1 repeat.
pub struct Table {
    values: Vec<f32>,
    strides: [usize; 3],
    width: usize,
}

impl Table {
    pub fn new(values: Vec<f32>, dims: &[usize]) -> Table {
        let strides = dense_strides(dims);
        Table { values, strides: [0, 1, 2].map(|axis| if dims[axis] == 1 { 0 } else { strides[axis] }), width: dims[3] }
    }

    /// Rows that the view repeats are converted once.
    pub fn of(view: &View, tuning: Tuning) -> Result<Table> {
        let mut dims = Dims::from_slice(view.dims());
        (0..3).filter(|&axis| view.strides()[axis] == 0).for_each(|axis| dims[axis] = dims[axis].min(1));
        let distinct = view.restrided(&dims, view.strides(), 0);
        let values = dense::<f32>(&distinct, tuning)?.into_owned();
        Ok(Table::new(values, &dims))
    }

    pub fn row(&self, place: [usize; 3]) -> &[f32] {
        let first: usize = zip(place, self.strides).map(|(index, stride)| index * stride).sum();
        &self.values[first..first + self.width]
    }
}

/// Turns an integer into `(integer + offset) * scale`. The tables are `[batch, head, column, channel]`.
pub struct Scaling {
    pub scale: Table,
    pub offset: Option<Table>,
    /// The tables are `[item, head, token, channel]` instead, like the cache itself.
    pub is_paged: bool,
}

/// Keys that lie side by side, and their values.
#[derive(Clone)]
pub struct Piece {
    pub source: usize,
    pub item: usize,
    pub tokens: Range<usize>,
    /// Of the first, in the mask and the bias.
    pub column: usize,
}

impl Piece {
    pub fn part(&self, range: Range<usize>) -> Piece {
        let first = self.tokens.start;
        Piece { tokens: first + range.start..first + range.end, column: self.column + range.start, ..*self }
    }

    pub fn columns(&self) -> Range<usize> {
        self.column..self.column + self.tokens.len()
    }
}

/// All the keys, or all the values.
pub struct Cache<'a> {
    /// Each is `[item, head, token, channel]`, where an item is a member of the batch or a block.
    pub sources: Vec<View<'a>>,
    pub scaling: Option<Scaling>,
}

impl Cache<'_> {
    /// A row for each token of the piece. They are read in place if they can be, and otherwise put in `room`.
    pub fn matrix<'b>(
        &'b self,
        piece: &Piece,
        [batch, head]: [usize; 2],
        room: &'b mut Vec<f32>,
        tuning: Tuning,
    ) -> Result<Matrix<'b>> {
        let source: &View<'b> = &self.sources[piece.source];
        let (dims, strides) = ([piece.tokens.len(), source.dims()[3]], source.strides());
        let first = piece.item * strides[0] + head * strides[1] + piece.tokens.start * strides[2];
        let view = source.restrided(&dims, &strides[2..], first);
        if self.scaling.is_none() && view.is_stable() {
            return Ok(Matrix::of(&view));
        }
        *room = dense::<f32>(&view, tuning)?.into_owned();
        if let Some(Scaling { scale, offset, is_paged }) = &self.scaling {
            let (item, first) = if *is_paged { (piece.item, piece.tokens.start) } else { (batch, piece.column) };
            for (token, row) in room.chunks_exact_mut(dims[1]).enumerate() {
                let place = [item, head, first + token];
                if let Some(offset) = offset {
                    combine(row, offset.row(place), |value, offset| value + offset);
                }
                combine(row, scale.row(place), |value, scale| value * scale);
            }
        }
        Ok(Matrix::dense(room, dims))
    }
}

/// `others` has a number for each of the row's, or one for all.
pub fn combine(row: &mut [f32], others: &[f32], formula: impl Fn(f32, f32) -> f32) {
    match *others {
        [other] => row.iter_mut().for_each(|value| *value = formula(*value, other)),
        _ => zip(row, others).for_each(|(value, &other)| *value = formula(*value, other)),
    }
}
