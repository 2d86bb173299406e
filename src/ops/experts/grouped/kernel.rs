//! Finds the groups once their list can be read, and multiplies each.

use std::convert::identity;
use std::ops::Range;

use super::call::{Call, NO_SPLIT, PAIRS, SPLIT_DEPTH};
use super::shapes::Groups;
use crate::kernels::copy::Constant;
use crate::ops::activation::gelu::{fast_gelu, gelu_by_tanh};
use crate::ops::activation::sigmoid::silu;
use crate::ops::bad_index::check_indices;
use crate::ops::matmul::factor::{item, plain};
use crate::ops::matmul::weights::Weights;
use crate::ops::prelude::*;
use crate::ops::quantization::groups::{Listing, ranges};
use crate::ops::quantization::mixed::multiply_mixed;
use crate::ops::quantization::sums::{Scales, exact_sums};

const LIST: &str = "groupListOptional";

pub fn plan(card: &Card, call: Call, groups: Groups) -> Result<Plan> {
    let Call {
        x, weights, is_tiled, bias, scales, widening: [widening, shifts], tokens, activation, out, split, ..
    } = call;
    let (ends, list, kind) = match groups {
        Groups::Known(ends) => (ends, None, 0),
        Groups::Listed { list, kind } => (Vec::new(), Some(list), kind),
    };
    let activate: fn(f32) -> f32 = match activation {
        0 => identity,
        1 => |x| x.max(0.0),
        2 => gelu_by_tanh,
        4 => fast_gelu,
        _ => silu,
    };
    let is_stacked = weights[0].rank() == 3;
    let stored = weights.into_iter().map(|weight| Weights::stored(weight, is_tiled));
    let (weights, factors): (Vec<In>, Vec<Weights>) = stored.collect::<Result<_>>()?;
    let [scales, tokens] = [scales, tokens].map(|list| if out[0].dtype() == ACL_INT32 { Vec::new() } else { list });
    let inputs = [x.into_iter().map(plain).collect(), weights, bias, scales, widening, shifts, tokens];
    whole(card, (inputs, list, out), move |([x, weights, bias, scales, widening, shifts, tokens], list, mut out)| {
        let limit = if x.len() == 1 { x[0].dims()[usize::from(split == SPLIT_DEPTH)] } else { i64::MAX as usize };
        let numbers = dense_if_given(&list)?;
        for (group, span) in spans(numbers.as_deref().unwrap_or(&ends), kind, limit)? {
            let (at, number) = if is_stacked { (0, group) } else { (group % weights.len(), 0) };
            let (right, is_joined) = (factors[at], out.len() == 1 && split != NO_SPLIT);
            let (left, terms) = match split {
                SPLIT_DEPTH => (x[0].narrowed(1, span.clone()), span.clone()),
                _ if x.len() > 1 || split == NO_SPLIT => (x[group].clone(), 0..right.depth),
                _ => (x[0].narrowed(0, span.clone()), 0..right.depth),
            };
            let mut out = out[if is_joined { 0 } else { group }].part(|all| match split {
                SPLIT_DEPTH => all.narrowed(0, group..group + 1),
                _ if is_joined => all.narrowed(0, span.clone()),
                _ => all.clone(),
            });
            if out.element_count() == 0 {
                continue;
            }
            let [bias, scales, widening, shifts] = [&bias, &scales, &widening, &shifts]
                .map(|list| list.get(at).map(|all| item(all, usize::from(is_stacked), number)));
            let tokens = tokens.first().map(|all| all.narrowed(0, span));
            if let (ACL_INT4, Some(scales), Some(bias), Some(tokens)) = (weights[at].dtype(), &scales, &bias, &tokens) {
                multiply_mixed(right.rows(&weights[at], number, terms), [&left, scales, bias, tokens], &mut out)?;
            } else if left.dtype() == ACL_INT8 {
                let sums = exact_sums(&left, out.element_count() / right.width, right, &weights[at], number)?;
                Scales { columns: scales, tokens, bias }.store(&sums, &mut out, activate)?;
            } else if terms.is_empty() {
                let zero = Constant::new(0.into());
                out.copy_from(bias.as_deref().unwrap_or(&zero.view()))?;
            } else {
                multiply(&left, right.rows(&weights[at], number, terms), widening.zip(shifts), &bias, &mut out)?;
            }
        }
        Ok(())
    })
}

/// Each group with its part of the divided axis.
fn spans(list: &[i64], kind: i64, limit: usize) -> Result<Vec<(usize, Range<usize>)>> {
    if kind != PAIRS {
        let listing = if kind == 0 { Listing::Ends } else { Listing::Counts };
        return Ok(ranges(LIST, list, listing, limit)?.into_iter().enumerate().collect());
    }
    let (groups, counts): (Vec<i64>, Vec<i64>) =
        list.chunks(2).map(|pair| (if pair[1] == 0 { 0 } else { pair[0] }, pair[1])).unzip();
    check_indices(LIST, &groups, groups.len(), |_| false)?;
    Ok(zip(groups.into_iter().map(|group| group as usize), ranges(LIST, &counts, Listing::Counts, limit)?).collect())
}

fn multiply<'a>(
    left: &Tensor,
    right: Matrix<'a>,
    widening: Option<(Tensor<'a>, Tensor<'a>)>,
    bias: &Option<Tensor>,
    out: &mut Target,
) -> Result<()> {
    let [depth, width] = right.lengths();
    let as_matrix = |runs: &Tensor<'a>| {
        let rows = if runs.dims().len() == 1 { runs.unsqueezed(0) } else { runs.clone() };
        Matrix::of(&rows)
    };
    let right = match &widening {
        Some((scale, offset)) => {
            right.scaled(&as_matrix(scale), Some(&as_matrix(offset)), depth / as_matrix(scale).lengths()[0])
        }
        None => right,
    };
    let bias = dense_if_given::<f32>(bias)?;
    matmul_then(&Matrix::of(left), &right, out, ACL_FLOAT, |first, sums| {
        bias.iter().for_each(|bias| add_terms(sums, &bias[first % width..]));
    })
}
