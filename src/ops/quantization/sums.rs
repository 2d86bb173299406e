//! Exact products of narrow values, and the scales that follow them. It knows no operator's rules.

use std::borrow::Cow;
use std::ops::Range;

use super::levels::PACKED;
use super::parameters::unpacked;
use crate::base::View;
use crate::ops::matmul::factor::{banded_dims, is_tiled, is_transposed, plain, swapped};
use crate::ops::prelude::*;

/// So many products of two INT8 add up exactly in a FLOAT.
const EXACT_TERMS: usize = 1024;

/// With its last two axes exchanged.
pub fn turned(tensor: &In) -> In {
    tensor.restrided(&swapped(tensor.dims()), &swapped(tensor.strides()), 0)
}

/// Gives an INT32 as the eight INT4 that it holds along its contiguous axis. Other types stay as they are.
pub fn as_nibbles(tensor: In) -> Result<In> {
    if !matches!(tensor.dtype(), ACL_INT32 | ACL_INT4) || tensor.rank() < 2 {
        return Ok(tensor);
    }
    if !tensor.is_contiguous() && is_transposed(&tensor) {
        return as_nibbles(turned(&tensor)).map(|stored| turned(&stored));
    }
    // Other strides than those of a transpose mean nothing for tiles.
    let tensor = if is_tiled(&tensor) { tensor.recast(tensor.dtype(), tensor.dims())? } else { tensor };
    let (mut dims, last) = (Dims::from_slice(tensor.dims()), tensor.rank() - 1);
    validate::require(tensor.is_contiguous(), || {
        format!(
            "{} has strides {:?}; with 4-bit values it must be contiguous or transposed",
            tensor.name,
            tensor.strides()
        )
    })?;
    if tensor.dtype() == ACL_INT4 {
        validate::multiple_of("the contiguous axis of a tensor of INT4", dims[last], 2)?;
        return validate::whole_bytes(&tensor).map(|()| tensor);
    }
    dims[last] = dims[last].saturating_mul(PACKED);
    tensor.recast(ACL_INT4, &dims)
}

/// The part of a view that follows its first `axes` axes, at the row-major place `number` among those.
pub fn item<V: Restride>(view: &V, axes: usize, number: usize) -> V {
    let (dims, strides) = view.geometry();
    let step = |(rest, skipped), (length, stride): (&usize, &usize)| (rest / length, skipped + rest % length * stride);
    let (_, skipped) = zip(&dims[..axes], &strides[..axes]).rev().fold((number, 0), step);
    view.restrided(&dims[axes..], &strides[axes..], skipped)
}

/// How to read a batch of right factors, which may be in tiles.
#[derive(Clone, Copy)]
pub struct Factors {
    pub depth: usize,
    pub width: usize,
    /// For tiles, whether they hold the transpose.
    tiles: Option<bool>,
}

impl Factors {
    /// Also gives the tensor as the plan must declare it. The strides of a tiled one only say whether it is transposed.
    pub fn of(tensor: In, is_tiled: bool) -> Result<(In, Factors)> {
        let [depth, width] = *tensor.dims().last_chunk().expect("two axes");
        let factors = Factors { depth, width, tiles: is_tiled.then(|| is_transposed(&tensor)) };
        let Some(is_turned) = factors.tiles else { return Ok((plain(tensor), factors)) };
        let dims = if is_turned { swapped(tensor.dims()) } else { tensor.dims().into() };
        Ok((tensor.recast(tensor.dtype(), &banded_dims(&dims, tensor.dtype().bits()))?, factors))
    }

    /// Some rows of one of them. The first starts a tile.
    pub fn matrix<'a>(self, all: &View<'a>, number: usize, rows: Range<usize>) -> Matrix<'a> {
        let view = item(all, all.dims().len() - 2 - usize::from(self.tiles.is_some()), number);
        match self.tiles {
            None => Matrix::of(&view.narrowed(0, rows)),
            Some(false) => Matrix::tiled(&view.narrowed(1, rows.clone()), [rows.len(), self.width]),
            Some(true) => {
                let bands = rows.start / view.dims()[2]..view.dims()[0];
                Matrix::tiled(&view.narrowed(0, bands), [self.width, rows.len()]).transposed()
            }
        }
    }

    /// The product of `rows` rows of `left` and one of them. It is exact for integers.
    pub fn sums(self, left: &Tensor, rows: usize, right: &View, number: usize) -> Result<Vec<f64>> {
        let count = rows.saturating_mul(self.width);
        let (values, mut sums, mut part) = (left.dense::<f32>()?, zeroed::<f64>(count)?, zeroed::<f32>(count)?);
        for start in (0..self.depth).step_by(EXACT_TERMS) {
            let terms = start..self.depth.min(start + EXACT_TERMS);
            let a = Matrix::strided(&values[start..], &[rows, terms.len()], &[self.depth, 1]);
            matmul_into(&a, &self.matrix(right, number, terms), &mut part, left.tuning);
            zip(&mut sums, &part).for_each(|(sum, &part)| *sum += f64::from(part));
        }
        Ok(sums)
    }
}

/// What follows a product. Each has a value for every column or one for all, but `tokens` goes by rows.
pub struct Scales<'a> {
    pub columns: Option<Tensor<'a>>,
    pub tokens: Option<Tensor<'a>>,
    pub bias: Option<Tensor<'a>>,
}

impl Scales<'_> {
    /// A bias of INT32, or with packed scales, comes before them. Packed scales also bring the offsets of an INT8
    /// output.
    pub fn store(&self, sums: &[f64], out: &mut Target, activate: fn(f32) -> f32) -> Result<()> {
        let is_packed = self.columns.as_ref().is_some_and(|scales| matches!(scales.dtype(), ACL_INT64 | ACL_UINT64));
        let is_early = is_packed || self.bias.as_ref().is_some_and(|bias| bias.dtype() == ACL_INT32);
        let (width, bias) = (out.dims()[out.dims().len() - 1], dense_if_given::<f64>(&self.bias)?);
        let bias_at =
            |column: usize, early: bool| bias.as_ref().filter(|_| early == is_early).map_or(0.0, |all| all[column]);
        let terms =
            |row: usize| sums[row * width..][..width].iter().enumerate().map(|(at, sum)| sum + bias_at(at, true));
        let Some(columns) = self.columns.as_ref().filter(|_| out.dtype() != ACL_INT32) else {
            return out.fill_rows(width, |row, values| fill(values, terms(row).map(|sum| sum as i64)));
        };
        let columns: Vec<(f32, f32)> = match is_packed {
            true => columns.dense()?.iter().copied().map(unpacked).collect(),
            false => columns.dense()?.iter().map(|&scale| (scale, 0.0)).collect(),
        };
        let (tokens, is_whole) =
            (dense_if_given(&self.tokens)?.unwrap_or(Cow::Borrowed(&[1.0f32])), out.dtype() == ACL_INT8);
        out.fill_rows(width, |row, values| {
            let token = tokens[row % tokens.len()];
            let scaled = zip(terms(row), columns.iter().cycle()).enumerate().map(|(at, (sum, (scale, offset)))| {
                let value = activate(sum as f32 * scale * token + bias_at(at, false) as f32);
                if is_whole { (value.round_ties_even() + offset).clamp(-128.0, 127.0) } else { value }
            });
            fill(values, scaled);
        })
    }
}
