//! The backward pass. It works the weights out again, from the maxima and the sums of the forward pass.

use std::borrow::Cow;

use super::super::flash::weight;
use super::scores::{Arguments, Extras, Inputs, Scores, present, rows_of};
use super::shape::Shape;
use super::sparse;
use crate::base::{InSlot, OutSlot};
use crate::kernels::copy::{copy, dense, view_of};
use crate::kernels::pool;
use crate::kernels::saturation::saturate_all;
use crate::ops::prelude::*;

/// Plans the gradients of `aclnnFlashAttentionScore` for its query, keys and values, given `dy` for its result.
/// `paddingMaskOptional` and `softmaxInOptional` are not used, and `dpseOut` is not written.
pub fn aclnnFlashAttentionScoreGrad(
    card: &Card,
    query: In,
    keyIn: In,
    value: In,
    dy: In,
    pseShiftOptional: Option<In>,
    dropMaskOptional: Option<In>,
    paddingMaskOptional: Option<In>,
    attenMaskOptional: Option<In>,
    softmaxMaxOptional: Option<In>,
    softmaxSumOptional: Option<In>,
    softmaxInOptional: Option<In>,
    attentionInOptional: In,
    prefixOptional: Option<Ints>,
    scaleValue: f64,
    keepProb: f64,
    preTokens: i64,
    nextTokens: i64,
    headNum: i64,
    inputLayout: Mut<Text>,
    innerPrecise: i64,
    sparseMode: i64,
    dqOut: Const<Out>,
    dkOut: Const<Out>,
    dvOut: Const<Out>,
    dpseOut: Option<Const<Out>>,
) -> Result<Plan> {
    validate::listed_for(card, A2);
    let _unused = (paddingMaskOptional, softmaxInOptional);
    let (mask, tokens) = (present(attenMaskOptional), [preTokens, nextTokens]);
    let arguments = Arguments {
        bias: present(pseShiftOptional),
        drop_mask: present(dropMaskOptional),
        sparse: sparse::Arguments { mask, prefixes: prefixOptional, mode: sparseMode, tokens },
        scale: scaleValue,
        keep: keepProb,
        precision: innerPrecise,
        extras: Extras::default(),
    };
    let call = Call {
        inputs: [query, keyIn, value, dy, attentionInOptional],
        statistics: [softmaxMaxOptional, softmaxSumOptional],
        outputs: [dqOut, dkOut, dvOut],
        d_bias: dpseOut,
    };
    plan(card, call, &inputLayout, headNum, arguments)
}

pub(super) struct Call {
    /// The query, the keys, the values, the gradient of the result, and the result.
    pub inputs: [In; 5],
    pub statistics: [Option<In>; 2],
    pub outputs: [Out; 3],
    pub d_bias: Option<Out>,
}

pub(super) fn plan(card: &Card, call: Call, layout: &str, heads: i64, mut arguments: Arguments) -> Result<Plan> {
    let [query, keyIn, value, dy, attentionInOptional] = call.inputs;
    let ([softmaxMaxOptional, softmaxSumOptional], [dqOut, dkOut, dvOut], dpseOut) =
        (call.statistics, call.outputs, call.d_bias);
    if [&dqOut, &dkOut, &dvOut].into_iter().chain(&dpseOut).all(|out| out.is_empty()) {
        return Ok(Plan::empty());
    }
    let shape = Shape::new(layout, [&query, &keyIn, &value], heads)?;
    for tensor in [&*dy, &attentionInOptional, &dqOut, &dkOut, &dvOut] {
        validate::rank_within(tensor, 3..=8)?;
    }
    validate::has_kernel_on(card, NEWER)?;
    let factors = shape.arrange(card, [&query, &keyIn, &value]).map_err(validate::in_planning)?;

    let check_outputs = || {
        // The card copies memory that it has not written to a gradient of the bias that is not FLOAT.
        if let (Some(bias), Some(out)) = (&arguments.bias, dpseOut.as_ref().filter(|out| out.dtype() != ACL_FLOAT)) {
            validate::shape_is(out, if out.is_empty() { out.dims() } else { bias.dims() })?;
        }
        let arrange = |out: &Out, dims| validate::same_dtype(out, &query).and_then(|()| shape.order.arrange(out, dims));
        Ok([arrange(&dqOut, shape.of_query())?, arrange(&dkOut, shape.of_key())?, arrange(&dvOut, shape.of_value())?])
    };
    let outputs = check_outputs().map_err(validate::as_null_pointer)?;
    if outputs.iter().any(|out| out.is_empty()) {
        return constants(card, outputs.map(|out| (out, 0.0)));
    }

    let mut operands = Operands::default();
    let tile = || {
        [&keyIn, &value, &dy, &attentionInOptional].into_iter().try_for_each(|it| validate::same_dtype(it, &query))?;
        let saved = [
            shape.order.arrange(&dy, shape.of_result())?,
            shape.order.arrange(&attentionInOptional, shape.of_result())?,
            statistic("softmaxMaxOptional", softmaxMaxOptional, &shape)?,
            statistic("softmaxSumOptional", softmaxSumOptional, &shape)?,
        ];
        if !((arguments.keep as f32) < 1.0 && arguments.keep > 0.0) {
            arguments.drop_mask = None;
        } else if arguments.extras.draws.is_none() {
            validate::given("dropMaskOptional", arguments.drop_mask.as_ref(), "with a keepProb below 1")?;
        }
        Ok((Inputs::new(card, shape, factors, arguments, &mut operands)?, saved))
    };
    let (inputs, saved) = tile().map_err(validate::in_planning)?;
    let (saved, outputs) = (saved.map(|tensor| operands.reads(tensor)), outputs.map(|out| operands.writes(out)));
    validate::planned(card, operands, move |launch: &Launch| run(&inputs, saved, outputs, launch))
}

/// The first of the copies that each row has.
fn statistic(name: &str, tensor: Option<In>, shape: &Shape) -> Result<In> {
    let tensor = validate::given(name, tensor, "as the forward pass wrote it")?;
    validate::dtype_in(&tensor, Dtypes::of(&[ACL_FLOAT]))?;
    validate::shape_is(&tensor, &shape.of_statistics())?;
    Ok(tensor.narrowed(3, 0..1))
}

/// The gradient of the result, and what the forward pass left.
struct Saved<'a> {
    dy: Cow<'a, [f32]>,
    result: Cow<'a, [f32]>,
    tops: Cow<'a, [f32]>,
    totals: Cow<'a, [f32]>,
}

fn run(inputs: &Inputs, saved: [InSlot; 4], outputs: [OutSlot; 3], launch: &Launch) -> Result<Done> {
    let (scores, shape) = (inputs.load(launch)?, &inputs.shape);
    let [dy, result, tops, totals] = saved.map(|slot| dense::<f32>(&launch[slot], launch.tuning));
    let saved = Saved { dy: dy?, result: result?, tops: tops?, totals: totals? };
    // Each head gets its own three gradients side by side, so that no sum depends on the threads.
    let sizes = [shape.queries * shape.depth, shape.keys * shape.depth, shape.keys * shape.value_depth];
    let (size, group) = (sizes.iter().sum::<usize>(), shape.group());
    let mut gradients = zeroed::<f32>(size.saturating_mul(shape.batch * shape.heads))?;
    let cost = shape.row_cost().saturating_mul(2 * shape.queries);
    pool::for_each_chunk(launch.tuning, &mut gradients, size, cost, |head, gradients| {
        let (dq, rest) = gradients.split_at_mut(sizes[0]);
        let (dk, dv) = rest.split_at_mut(sizes[1]);
        differentiate(inputs, &scores, &saved, head, [dq, dk, dv]);
    });
    for heads in gradients.chunks_mut(group * size) {
        let (first, others) = heads.split_at_mut(size);
        others.chunks(size).for_each(|other| add_terms(&mut first[sizes[0]..], &other[sizes[0]..]));
    }
    let count = gradients.len();
    let gradients = view_of(&mut gradients, &[count]);
    let places = [(0, size), (sizes[0], group * size), (sizes[0] + sizes[1], group * size)];
    for (out, (start, head_stride)) in zip(outputs.map(|slot| &launch[slot]), places) {
        let strides = [shape.heads * size, head_stride, out.dims()[3], 1];
        copy(&gradients.restrided(out.dims(), &strides, start), out, launch.tuning)?;
    }
    saturate_all(launch)?;
    Ok(scores.warning.into())
}

fn differentiate(inputs: &Inputs, scores: &Scores, saved: &Saved, head: usize, [dq, dk, dv]: [&mut [f32]; 3]) {
    let (shape, tuning) = (&inputs.shape, scores.tuning);
    let (rows, depth, value_depth) = (shape.block_rows(), shape.depth, shape.value_depth);
    let [mut weights, mut slopes, mut update] = <[Vec<f32>; 3]>::default();
    for (first, dq) in zip((0..).step_by(rows), dq.chunks_mut(rows * depth)) {
        let queries = first..shape.queries.min(first + rows);
        let Some(keys) = scores.compute(head, &queries, &mut weights) else { continue };
        let dy = rows_of(&saved.dy, [shape.queries, value_depth], head, &queries);
        slopes.resize(weights.len(), 0.0);
        matmul_into(&dy, &scores.values(head, &keys).transposed(), &mut slopes, tuning);

        let pairs = zip(weights.chunks_mut(keys.len()), slopes.chunks_mut(keys.len()));
        for (query, (weights, slopes)) in zip(queries.clone(), pairs) {
            let row = head * shape.queries + query;
            let channels = row * value_depth..(row + 1) * value_depth;
            let mean_slope = dot(&saved.dy[channels.clone()], &saved.result[channels]);
            let (top, share) = (saved.tops[row], saved.totals[row].recip());
            weights.iter_mut().for_each(|score| *score = weight(*score - top) * share);
            scores.drop_out(head, query, keys.start, slopes);
            zip(slopes, &*weights).for_each(|(slope, weight)| *slope = weight * (*slope - mean_slope) * inputs.scale);
            scores.drop_out(head, query, keys.start, weights);
        }

        let [weights, slopes] = [&weights, &slopes].map(|values| Matrix::dense(values, [queries.len(), keys.len()]));
        matmul_into(&slopes, &scores.keys(head, &keys), dq, tuning);
        for (factor, other, sums) in [(slopes, scores.query(head, &queries), &mut *dk), (weights, dy, &mut *dv)] {
            let width = other.lengths()[1];
            update.resize(keys.len() * width, 0.0);
            matmul_into(&factor.transposed(), &other, &mut update, tuning);
            add_terms(&mut sums[keys.start * width..], &update);
        }
    }
}
