//! Normalises each channel over a whole batch.

use super::channels::Channels;
use super::moments::{centre, wanted_gradients};
use crate::base::Format::ACL_FORMAT_NCDHW;
use crate::ops::prelude::*;

/// Plans `output = (input - mean) / sqrt(variance + eps) * weight + bias` for each channel. In `training` these are the
/// batch's, and update the running ones by `momentum`. `saveInvstd` gets the variance itself, except on Ascend950.
pub fn aclnnBatchNorm(
    card: &Card,
    input: In,
    weight: Option<In>,
    bias: Option<In>,
    runningMean: Option<InOut>,
    runningVar: Option<InOut>,
    training: bool,
    momentum: f64,
    eps: f64,
    output: Out,
    saveMean: Option<Out>,
    saveInvstd: Option<Out>,
) -> Result<Plan> {
    if training {
        validate::given("saveMean", saveMean.as_ref(), "in training")?;
        validate::given("saveInvstd", saveInvstd.as_ref(), "in training")?;
    }
    if input.is_empty() {
        return constants(
            card,
            saveMean.map(|out| (out, 0.0)).into_iter().chain(saveInvstd.map(|out| (out, f64::NAN))),
        );
    }
    validate::only_on(card, NEWER | P310P | P910)?;
    validate::dtype_in(&output, Dtypes::core_floats(card))?;
    validate::same_format(&output, &input)?;
    if input.rank() == 5 && !card.is(P950) {
        validate::format_in(&input, &[ACL_FORMAT_NCDHW])?;
    }
    let channels = Channels::of(card, &input)?;
    validate::shape_is(&output, input.dims())?;
    let [(mean, new_mean), (variance, new_variance)] = [runningMean, runningVar].map(|it| it.map(InOut::split).unzip());
    let (factors, saved) = ([weight, bias, mean, variance], [saveMean, saveInvstd]);
    let saved_in_training = saved.iter().flatten().filter(|_| training).map(|out| &**out);
    for tensor in factors.iter().flatten().map(|tensor| &**tensor).chain(saved_in_training) {
        validate::dtype_in(tensor, Dtypes::core_floats(card))?;
        validate::shape_is(tensor, &[channels.count])?;
    }
    validate::same_dtype(&output, &input).map_err(validate::in_planning)?;

    // The card updates these where they are, and then copies each onto itself.
    let stays =
        [&new_mean, &new_variance].into_iter().flatten().any(|it| it.dtype() == ACL_FLOAT && it.is_contiguous());
    let (momentum, eps, saves_rstd) = (momentum as f32, eps as f32, card.is(P950));
    let (across_batch, within_sample) = (channels.axes(), Axes::last(input.dims(), channels.trailing()));
    let factors = zip(factors, [1.0, 0.0, 0.0, 1.0]).map(|(tensor, default)| channels.aligned(tensor, default));
    let inputs = [input.into()].into_iter().chain(factors);
    if !training {
        let formula = formula!([f32], |[x, weight, bias, mean, variance], [y]| {
            let (mean, scale, bias) = (mean[0], weight[0] / (variance[0] + eps).sqrt(), bias[0]);
            fill(y, x.iter().map(|x| (x - mean) * scale + bias));
        });
        return rows(card, ACL_FLOAT, within_sample, inputs, [output], formula);
    }
    let formula = formula!([f32], |[x, weight, bias, old_mean, old_variance],
                                   [y, new_mean, new_variance, saved_mean, spread]| {
        let ((mean, variance), count) = (centre(x, y), x.len() as f32);
        let rstd = (variance + eps).sqrt().recip();
        let (scale, bias) = (rstd * weight[0], bias[0]);
        y.iter_mut().for_each(|y| *y = *y * scale + bias);
        new_mean[0] = old_mean[0] * (1.0 - momentum) + mean * momentum;
        new_variance[0] = old_variance[0] * (1.0 - momentum) + variance * (count / (count - 1.0)) * momentum;
        (saved_mean[0], spread[0]) = (mean, if saves_rstd { rstd } else { variance });
    });
    let outputs = [Some(output), new_mean, new_variance].into_iter().chain(saved);
    let plan = rows(card, ACL_FLOAT, across_batch, inputs, outputs, formula)?;
    Ok(plan.unrepeatable_if(stays, "its plan copies a tensor onto itself"))
}

/// Plans the gradients of `aclnnBatchNorm` by its input, its weight and its bias, as far as `outputMask` asks for them.
/// In `training` it reads the saved statistics, and otherwise the running ones.
pub fn aclnnBatchNormBackward(
    card: &Card,
    gradOut: In,
    input: In,
    weight: Option<In>,
    runningMean: Option<In>,
    runningVar: Option<In>,
    saveMean: Option<In>,
    saveInvstd: Option<In>,
    training: bool,
    eps: f64,
    outputMask: Option<Bools>,
    gradInput: Option<Out>,
    gradWeight: Option<Out>,
    gradBias: Option<Out>,
) -> Result<Plan> {
    if input.is_empty() || gradOut.is_empty() {
        return Ok(Plan::empty());
    }
    validate::listed_for(card, NEWER | P910);
    let mask = validate::given("outputMask", outputMask, "unless the input is empty")?;
    if mask.len() < 3 || card.is(P950) {
        validate::flag_count_is(&mask, 3).map_err(validate::as_null_pointer)?;
    }
    let (running, saved, given) =
        ([runningMean, runningVar], [saveMean, saveInvstd], [gradInput, gradWeight, gradBias]);
    let outputs = wanted_gradients(&mask, ["gradInput", "gradWeight", "gradBias"], &given)?;
    validate::same_dtype(&gradOut, &input)?;
    let factors = weight.iter().chain(running.iter().chain(&saved).flatten());
    let allowed = if card.is(P950) { Dtypes::of(&[input.dtype(), ACL_FLOAT]) } else { Dtypes::core_floats(card) };
    factors.clone().try_for_each(|tensor| validate::dtype_in(tensor, allowed))?;
    outputs.iter().flatten().try_for_each(|out| validate::dtype_in(out, Dtypes::core_floats(card)))?;
    let channels = Channels::of(card, &input)?;
    for tensor in outputs[0].as_deref().into_iter().chain([&*gradOut]) {
        validate::same_format(tensor, &input)?;
        validate::shape_is(tensor, input.dims())?;
    }
    let per_channel = |tensor: &Operand| validate::shape_is(tensor, &[channels.count]);
    weight.iter().chain(running.iter().flatten()).try_for_each(|tensor| per_channel(tensor))?;
    // Ascend950 checks the rest itself. The other products stumble over it in planning.
    let check_rest = || {
        let used = saved.iter().flatten().filter(|tensor| training || card.is(P950) && tensor.dims() != [0]);
        used.map(|tensor| &**tensor)
            .chain(outputs[1..].iter().flatten().map(|out| &**out))
            .try_for_each(per_channel)?;
        outputs[0].iter().try_for_each(|out| validate::same_dtype(out, &input))
    };
    check_rest().map_err(|error| if card.is(P950) { error } else { validate::in_planning(error) })?;
    if card.is(P950) {
        [&running, &saved].into_iter().try_for_each(|[a, b]| alike(a.as_deref(), b.as_deref()))?;
        alike(given[1].as_deref(), given[2].as_deref())?;
        for (weight, out) in zip(weight.iter().cycle(), outputs[1..].iter().flatten()) {
            validate::of_type(out, &[weight.dtype(), ACL_FLOAT])?;
        }
    }

    let ([mean, spread], has_rstd) = (if training { saved } else { running }, training && card.is(P950));
    let formula = formula!([f32], |[dy, x, weight, mean, spread], [dx, by_weight, by_bias]| {
        let (mean, rstd) = (mean[0], if has_rstd { spread[0] } else { (spread[0] + eps as f32).sqrt().recip() });
        (by_weight[0], by_bias[0]) = (sum_of(dy, x, &|dy, x| dy * (x - mean)) * rstd, sum(dy));
        let (shift, slope, scale) =
            (by_bias[0] / x.len() as f32, by_weight[0] * rstd / x.len() as f32, weight[0] * rstd);
        match training {
            true => fill(dx, zip(dy, x).map(|(dy, x)| (dy - shift - (x - mean) * slope) * scale)),
            false => fill(dx, dy.iter().map(|dy| dy * scale)),
        }
    });
    let factors =
        zip([weight, mean, spread], [1.0, 0.0, 1.0]).map(|(tensor, default)| channels.aligned(tensor, default));
    rows(card, ACL_FLOAT, channels.axes(), [gradOut.into(), input.into()].into_iter().chain(factors), outputs, formula)
}

fn alike(first: Option<&Operand>, second: Option<&Operand>) -> Result<()> {
    first.zip(second).map_or(Ok(()), |(first, second)| validate::same_dtype(second, first))
}
