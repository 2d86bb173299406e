//! How to read a right factor, or a batch of them, which may be in tiles.

use std::ops::Range;

use super::factor::{banded_dims, is_tiled, is_transposed, item, plain, stored_dims};
use crate::base::View;
use crate::ops::prelude::*;

#[derive(Clone, Copy)]
pub struct Weights {
    pub depth: usize,
    pub width: usize,
    /// For tiles, whether they hold the transpose.
    tiles: Option<bool>,
}

impl Weights {
    /// Also gives the tensor as the plan must declare it. It has two axes or more.
    pub fn new(tensor: In, tiles: Option<bool>) -> Result<(In, Weights)> {
        let [depth, width] = *tensor.dims().last_chunk().expect("two axes");
        let weights = Weights { depth, width, tiles };
        let Some(is_transposed) = tiles else { return Ok((plain(tensor), weights)) };
        let dims = banded_dims(&stored_dims(&tensor, is_transposed), tensor.dtype().bits());
        Ok((tensor.recast(tensor.dtype(), &dims)?, weights))
    }

    /// The same where the strides of a tiled one say whether it is transposed.
    pub fn stored(tensor: In, is_tiled: bool) -> Result<(In, Weights)> {
        let tiles = is_tiled.then(|| is_transposed(&tensor));
        Weights::new(tensor, tiles)
    }

    /// The same where its format says whether it is tiled.
    pub fn of(tensor: In) -> Result<(In, Weights)> {
        let is_tiled = is_tiled(&tensor);
        Weights::stored(tensor, is_tiled)
    }

    pub fn matrix<'a>(self, view: &View<'a>) -> Matrix<'a> {
        match self.tiles {
            None => Matrix::of(view),
            Some(false) => Matrix::tiled(view, [self.depth, self.width]),
            Some(true) => Matrix::tiled(view, [self.width, self.depth]).transposed(),
        }
    }

    /// Some rows of one matrix of the batch. The first starts a tile.
    pub fn rows<'a>(self, all: &View<'a>, number: usize, rows: Range<usize>) -> Matrix<'a> {
        let view = item(all, all.dims().len() - 2 - usize::from(self.tiles.is_some()), number);
        let part = Weights { depth: rows.len(), ..self };
        part.matrix(&match self.tiles {
            None => view.narrowed(0, rows),
            Some(false) => view.narrowed(1, rows),
            Some(true) => view.narrowed(0, rows.start / view.dims()[2]..view.dims()[0]),
        })
    }
}
