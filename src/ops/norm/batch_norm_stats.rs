//! The statistics of a batch norm whose batch is spread over devices.

use super::channels::Channels;
use crate::base::Format::{ACL_FORMAT_NCHW, ACL_FORMAT_ND, ACL_FORMAT_NHWC};
use crate::ops::prelude::*;

const FLOAT: Dtypes = Dtypes::of(&[ACL_FLOAT]);

/// Plans `mean` = the mean of each channel of `input`, and `invstd = 1 / sqrt(variance + eps)`.
pub fn aclnnBatchNormStats(card: &Card, input: In, eps: f64, mean: Out, invstd: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&input, Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]).and_if(card.is(P950), &[ACL_BF16]))?;
    validate::public_format(&[&mean, &invstd])?;
    let channels = Channels::of_step(&input)?;
    [&mean, &invstd].into_iter().try_for_each(|out| channels.check(out, FLOAT))?;
    if input.is_empty() {
        return constants(card, [(mean, 0.0), (invstd, f64::NAN)]);
    }
    let formula = formula!([f32], |[x], [mean, invstd]| {
        let average = sum(x) / x.len() as f32;
        let variance = sum_of(x, x, &|x, _| (x - average) * (x - average)) / x.len() as f32;
        (mean[0], invstd[0]) = (average, (variance + eps as f32).sqrt().recip());
    });
    rows(card, ACL_FLOAT, channels.axes(), [input], [mean, invstd], formula)
}

/// Plans the `sum` of each channel of the images `x`, and the sum of its squares.
pub fn aclnnBatchNormReduce(card: &Card, x: In, sum: Out, squareSum: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    if x.is_empty() || sum.is_empty() || squareSum.is_empty() {
        return constants(card, [(sum, 0.0), (squareSum, 0.0)]);
    }
    validate::dtype_in(&x, Dtypes::CORE_FLOATS)?;
    validate::format_in(&x, &[ACL_FORMAT_NCHW, ACL_FORMAT_NHWC])?;
    validate::rank_within(&x, 4..=4)?;
    let channels = Channels::along(&x, if x.format() == ACL_FORMAT_NHWC { 3 } else { 1 });
    for out in [&sum, &squareSum] {
        validate::format_in(out, &[ACL_FORMAT_ND])?;
        channels.check(out, FLOAT)?;
    }
    let formula = formula!([f32], |[x], [total, squares]| (total[0], squares[0]) = (crate::drivers::sum(x), dot(x, x)));
    rows(card, ACL_FLOAT, channels.axes(), [x], [sum, squareSum], formula)
}

/// Plans `meanAll` and `invstdAll` of a whole batch from the rows of `mean` and `invstd`, each of which stands for
/// `counts` elements, and updates the running statistics by `momentum`. Of `input` it uses only the shape.
pub fn aclnnBatchNormGatherStatsWithCounts(
    card: &Card,
    input: In,
    mean: In,
    invstd: In,
    runningMean: Option<InOut>,
    runningVar: Option<InOut>,
    momentum: f64,
    eps: f64,
    counts: In,
    meanAll: Out,
    invstdAll: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let dtypes = Dtypes::core_floats(card);
    validate::dtypes_in(&[&input, &mean, &invstd, &counts], dtypes)?;
    validate::public_format(&[&input, &mean, &invstd, &counts])?;
    validate::rank_within(&input, 2..=8)?;
    validate::rank_within(&counts, 1..=1)?;
    let channels = Channels::along(&input, 1);
    let shape = [counts.dims()[0], channels.count];
    validate::all_shaped(&shape, &[&mean, &invstd])?;
    let running = runningMean.iter().chain(&runningVar).map(|tensor| &**tensor);
    running.chain([&*meanAll, &*invstdAll]).try_for_each(|tensor| channels.check(tensor, dtypes))?;
    if mean.is_empty() {
        return constants(card, [(meanAll, 0.0), (invstdAll, f64::NAN)]);
    }
    // Without a running mean, the card leaves the running variance alone.
    let runningVar =
        runningMean.is_some().then(|| validate::given("runningVar", runningVar, "with runningMean")).transpose()?;
    let [(old_mean, new_mean), (old_variance, new_variance)] =
        [runningMean, runningVar].map(|it| it.map(InOut::split).unzip());
    let formula = formula!([f64], |[means, invstds, counts, old_mean, old_variance],
                                   [mean, invstd, new_mean, new_variance]| {
        let total = sum(counts);
        mean[0] = dot(means, counts) / total;
        let spreads = zip(means, invstds).map(|(own, invstd)| invstd.powi(-2) - eps + (own - mean[0]).powi(2));
        let squares: f64 = zip(spreads, counts).map(|(spread, count)| spread * count).sum();
        invstd[0] = (squares / total + eps).sqrt().recip();
        new_mean[0] = old_mean[0] * (1.0 - momentum) + mean[0] * momentum;
        new_variance[0] = old_variance[0] * (1.0 - momentum) + squares / (total - 1.0) * momentum;
    });
    let inputs = [
        mean.into(),
        invstd.into(),
        counts.unsqueezed(1).into(),
        or_constant(old_mean, 0.0),
        or_constant(old_variance, 0.0),
    ];
    rows(
        card,
        ACL_DOUBLE,
        Axes::along(&shape, &[0]),
        inputs,
        [Some(meanAll), Some(invstdAll), new_mean, new_variance],
        formula,
    )
}

/// Plans `batchMean` and `batchInvstd` of a whole batch from each device's row of sums and of sums of squares over
/// `sampleCount` elements, and updates the running `mean` and `variance` by `momentum`.
pub fn aclnnSyncBatchNormGatherStats(
    card: &Card,
    totalSum: In,
    totalSquareSum: In,
    sampleCount: In,
    mean: InOut,
    variance: InOut,
    momentum: f32,
    eps: f32,
    batchMean: Out,
    batchInvstd: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    let dtypes = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]).and_if(card.is(P950), &[ACL_BF16]);
    validate::dtype_in(&totalSum, dtypes)?;
    validate::dtype_in(&sampleCount, dtypes.and(&[ACL_INT32]))?;
    validate::dtype_in(&batchMean, dtypes)?;
    validate::typed_like(&totalSum, &[&totalSquareSum, &mean, &variance])?;
    validate::same_dtype(&batchInvstd, &batchMean)?;
    validate::public_format(&[&totalSum, &totalSquareSum, &sampleCount, &mean, &variance])?;
    let shape @ [devices, channels] = validate::lengths_of(&totalSum)?;
    validate::shape_is(&totalSquareSum, &shape)?;
    validate::shape_is(&sampleCount, &[devices])?;
    validate::all_shaped(&[channels], &[&mean, &variance, &batchMean, &batchInvstd])?;
    validate::at_least("the number of rows of totalSum", devices, 1)?;
    let (momentum, eps) = (f64::from(momentum), f64::from(eps));
    let formula = formula!([f64], |[sums, squares, counts, old_mean, old_variance],
                                   [mean, invstd, new_mean, new_variance]| {
        let total: f64 = counts.iter().map(|count| count.trunc()).sum();
        mean[0] = sum(sums) / total;
        let variance = sum(squares) / total - mean[0] * mean[0];
        invstd[0] = (variance + eps).sqrt().recip();
        new_mean[0] = old_mean[0] * (1.0 - momentum) + mean[0] * momentum;
        new_variance[0] = old_variance[0] * (1.0 - momentum) + variance * total / (total - 1.0) * momentum;
    });
    let [(old_mean, new_mean), (old_variance, new_variance)] = [mean, variance].map(InOut::split);
    let inputs = [totalSum, totalSquareSum, sampleCount.unsqueezed(1), old_mean, old_variance];
    rows(card, ACL_DOUBLE, Axes::along(&shape, &[0]), inputs, [batchMean, batchInvstd, new_mean, new_variance], formula)
}
