//! Exact products of narrow values, and the scales that follow them. It knows no operator's rules.

use std::borrow::Cow;

use super::levels::PACKED;
use crate::base::View;
use crate::ops::matmul::factor::{is_tiled, is_transposed, turned};
use crate::ops::matmul::packed_scale::{PACKED_TYPES, to_int8, unpacked};
use crate::ops::matmul::weights::Weights;
use crate::ops::prelude::*;

/// So many products of two INT8 add up exactly in a FLOAT.
const EXACT_TERMS: usize = 1024;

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

/// The product of `rows` rows of `left` and one matrix of `right`. It is exact for integers.
pub fn exact_sums(left: &Tensor, rows: usize, weights: Weights, right: &View, number: usize) -> Result<Vec<f64>> {
    let count = rows.saturating_mul(weights.width);
    let (values, mut sums, mut part) = (left.dense::<f32>()?, zeroed::<f64>(count)?, zeroed::<f32>(count)?);
    for start in (0..weights.depth).step_by(EXACT_TERMS) {
        let terms = start..weights.depth.min(start + EXACT_TERMS);
        let a = Matrix::strided(&values[start..], &[rows, terms.len()], &[weights.depth, 1]);
        matmul_into(&a, &weights.rows(right, number, terms), &mut part, left.tuning);
        zip(&mut sums, &part).for_each(|(sum, &part)| *sum += f64::from(part));
    }
    Ok(sums)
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
        let is_packed = self.columns.as_ref().is_some_and(|scales| PACKED_TYPES.contains(&scales.dtype()));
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
                if is_whole { to_int8(value, *offset) } else { value }
            });
            fill(values, scaled);
        })
    }
}
