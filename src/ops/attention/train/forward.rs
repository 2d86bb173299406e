//! The forward pass.

use std::ops::Range;

use super::super::flash::exponentiate;
use super::scores::{Arguments, Extras, HIDDEN, Inputs, Scores, present};
use super::shape::{MOST_DEPTH, Shape};
use super::sparse;
use crate::base::OutSlot;
use crate::kernels::copy::{copy, view_of};
use crate::kernels::pool;
use crate::kernels::saturation::saturate_all;
use crate::ops::prelude::*;

/// Plans `attentionOutOut = dropout(softmax(scaleValue * (query @ key^T + realShift))) @ value` over the keys that each
/// query may see, with each softmax's maximum and sum for the gradient. `paddingMaskOptional` and `softmaxOutOut` are
/// not used.
pub fn aclnnFlashAttentionScore(
    card: &Card,
    query: In,
    key: In,
    value: In,
    realShiftOptional: Option<In>,
    dropMaskOptional: Option<In>,
    paddingMaskOptional: Option<In>,
    attenMaskOptional: Option<In>,
    prefixOptional: Option<Ints>,
    scaleValue: f64,
    keepProb: f64,
    preTokens: i64,
    nextTokens: i64,
    headNum: i64,
    inputLayout: Mut<Text>,
    innerPrecise: i64,
    sparseMode: i64,
    softmaxMaxOut: Const<Out>,
    softmaxSumOut: Const<Out>,
    softmaxOutOut: Option<Const<Out>>,
    attentionOutOut: Const<Out>,
) -> Result<Plan> {
    validate::listed_for(card, A2);
    let _unused = (paddingMaskOptional, softmaxOutOut);
    let (mask, tokens) = (present(attenMaskOptional), [preTokens, nextTokens]);
    let arguments = Arguments {
        bias: present(realShiftOptional),
        drop_mask: present(dropMaskOptional),
        sparse: sparse::Arguments { mask, prefixes: prefixOptional, mode: sparseMode, tokens },
        scale: scaleValue,
        keep: keepProb,
        precision: innerPrecise,
        extras: Extras::default(),
    };
    plan(card, [query, key, value], &inputLayout, headNum, arguments, [softmaxMaxOut, softmaxSumOut, attentionOutOut])
}

pub(super) fn plan(
    card: &Card,
    [query, key, value]: [In; 3],
    layout: &str,
    heads: i64,
    arguments: Arguments,
    [softmaxMaxOut, softmaxSumOut, attentionOutOut]: [Out; 3],
) -> Result<Plan> {
    if softmaxMaxOut.is_empty() && softmaxSumOut.is_empty() && attentionOutOut.is_empty() {
        return Ok(Plan::empty());
    }
    [&key, &value].into_iter().chain(&arguments.bias).try_for_each(|other| validate::same_dtype(other, &query))?;
    let shape = Shape::new(layout, [&query, &key, &value], heads)?;
    validate::within("the head size of query", shape.depth, 0..=MOST_DEPTH)?;
    validate::has_kernel_on(card, NEWER)?;
    let factors = shape.arrange(card, [&query, &key, &value]).map_err(validate::in_planning)?;

    let check_outputs = || {
        for statistic in [&softmaxMaxOut, &softmaxSumOut] {
            validate::dtype_in(statistic, Dtypes::of(&[ACL_FLOAT]))?;
            validate::shape_is(statistic, &shape.of_statistics())?;
        }
        validate::same_dtype(&attentionOutOut, &query)?;
        shape.order.arrange(&attentionOutOut, shape.of_result())
    };
    let out = check_outputs().map_err(validate::as_null_pointer)?;
    let outputs = [out, softmaxMaxOut, softmaxSumOut];
    if shape.is_empty() {
        return constants(card, outputs.map(|out| (out, 0.0)));
    }

    let mut operands = Operands::default();
    let inputs = Inputs::new(card, shape, factors, arguments, &mut operands).map_err(validate::in_planning)?;
    let outputs = outputs.map(|out| operands.writes(out));
    validate::planned(card, operands, move |launch: &Launch| run(&inputs, outputs, launch))
}

fn run(inputs: &Inputs, outputs: [OutSlot; 3], launch: &Launch) -> Result<Done> {
    let (scores, shape) = (inputs.load(launch)?, &inputs.shape);
    let (rows, depth) = (shape.block_rows(), shape.value_depth);
    // Each row of results ends with its maximum and its sum, and each head has whole blocks of rows.
    let (blocks, width) = (shape.queries.div_ceil(rows), depth + 2);
    let dims = [shape.batch, shape.heads, blocks * rows, width];
    let mut results = zeroed::<f32>(dims.iter().product())?;
    let cost = shape.row_cost().saturating_mul(rows);
    pool::for_each_chunk(launch.tuning, &mut results, rows * width, cost, |number, results| {
        let first = number % blocks * rows;
        attend(&scores, number / blocks, first..shape.queries.min(first + rows), depth, results);
    });
    let results = view_of(&mut results, &dims).narrowed(2, 0..shape.queries);
    for (out, columns) in zip(outputs, [0..depth, depth..depth + 1, depth + 1..width]) {
        if !columns.is_empty() {
            copy(&results.narrowed(3, columns), &launch[out], launch.tuning)?;
        }
    }
    saturate_all(launch)?;
    Ok(scores.warning.into())
}

fn attend(scores: &Scores, head: usize, queries: Range<usize>, depth: usize, results: &mut [f32]) {
    // The card marks a query that sees no key in this way.
    results.chunks_mut(depth + 2).for_each(|row| row[depth..].copy_from_slice(&[HIDDEN, f32::MAX]));
    let mut weights = Vec::new();
    let Some(keys) = scores.compute(head, &queries, &mut weights) else { return };
    for ((query, weights), row) in
        zip(zip(queries.clone(), weights.chunks_mut(keys.len())), results.chunks_mut(depth + 2))
    {
        let mut top = f32::NEG_INFINITY;
        exponentiate(weights, &mut top);
        let total = sum(weights);
        if total != 0.0 {
            row[depth..].copy_from_slice(&[top, total]);
        }
        scores.drop_out(head, query, keys.start, weights);
    }
    let (weights, mut sums) = (Matrix::dense(&weights, [queries.len(), keys.len()]), vec![0.0; queries.len() * depth]);
    matmul_into(&weights, &scores.values(head, &keys), &mut sums, scores.tuning);
    for (row, sums) in zip(results.chunks_mut(depth + 2), sums.chunks(depth.max(1))) {
        let total = row[depth + 1];
        fill(row, sums.iter().map(|sum| sum / total));
    }
}
