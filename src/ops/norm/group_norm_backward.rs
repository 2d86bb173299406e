//! The gradients of a group norm.

use super::group_norm::check_group;
use super::moments::wanted_gradients;
use crate::base::status::ACLNN_ERR_PARAM_INVALID;
use crate::ops::prelude::*;

/// Plans the gradients of `aclnnGroupNorm` by its input, its `gamma` and its `beta`, as far as `outputMask` asks for
/// them.
pub fn aclnnGroupNormBackward(
    card: &Card,
    gradOut: In,
    input: In,
    mean: In,
    rstd: In,
    gamma: Option<In>,
    N: Int,
    C: Int,
    HxW: Int,
    group: i64,
    outputMask: Option<Bools>,
    gradInput: Option<Out>,
    gradGammaOut: Option<Out>,
    gradBetaOut: Option<Out>,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let outputMask = validate::not_null("outputMask", outputMask)?;
    validate::flag_count_is(&outputMask, 3)?;
    let outputs = wanted_gradients(
        &outputMask,
        ["gradInput", "gradGammaOut", "gradBetaOut"],
        &[gradInput, gradGammaOut, gradBetaOut],
    )
    .map_err(|error| error.with_status(ACLNN_ERR_PARAM_INVALID))?;
    validate::dtype_in(&gradOut, Dtypes::core_floats(card))?;
    outputs[0].as_deref().into_iter().chain([&*input]).try_for_each(|tensor| validate::same_dtype(tensor, &gradOut))?;
    validate::dtype_in(&mean, Dtypes::of(&[gradOut.dtype()]).and_if(card.is(P950), &[ACL_FLOAT]))?;
    let per_channel = || outputs[1..].iter().flatten().map(|out| &**out);
    per_channel().chain(gamma.as_deref()).chain([&*rstd]).try_for_each(|tensor| validate::same_dtype(tensor, &mean))?;
    [N, C, HxW].into_iter().try_for_each(|length| validate::at_least(length.name, *length, 0))?;
    check_group(group, *C)?;
    let [samples, channels, area, groups] = [*N, *C, *HxW, group].map(|length| length as usize);
    if card.is(A2) {
        validate::within("C", channels, 0..=groups.saturating_mul(8000).min(240_000))?;
    }
    validate::rank_at_most(&gradOut, 8)?;
    let (count, group_count) = (samples.saturating_mul(channels).saturating_mul(area), samples.saturating_mul(groups));
    for (tensor, count) in [(&gradOut, count), (&input, count), (&mean, group_count), (&rstd, group_count)] {
        validate::count_is(tensor, count)?;
    }
    gamma.iter().try_for_each(|gamma| validate::count_is(gamma, channels))?;
    outputs[0].iter().try_for_each(|out| validate::shape_is(out, input.dims()))?;
    per_channel()
        .try_for_each(|out| validate::shape_is(out, gamma.as_ref().map_or(&[channels][..], |gamma| gamma.dims())))?;
    if input.is_empty() {
        return constants(card, outputs.into_iter().flatten().filter(|_| card.is(P950)).map(|out| (out, 0.0)));
    }

    let members = channels / groups;
    whole(
        card,
        ([gradOut, input, mean, rstd], gamma, outputs),
        move |([dy, x, mean, rstd], gamma, [by_input, by_gamma, by_beta])| {
            let (dy, x, mean, rstd) =
                (dy.dense::<f32>()?, x.dense::<f32>()?, mean.dense::<f32>()?, rstd.dense::<f32>()?);
            let gamma = dense_if_given::<f32>(&gamma)?;
            let gamma = |row: usize| gamma.as_ref().map_or(1.0, |gamma| gamma[row % channels]);
            // For each channel of each sample, its parts of the gradients of gamma and of beta.
            let mut parts = zeroed::<[f32; 2]>(samples * channels)?;
            fill(
                &mut parts,
                zip(dy.chunks(area), x.chunks(area)).enumerate().map(|(row, (dy, x))| {
                    let mean = mean[row / members];
                    [sum_of(dy, x, &|dy, x| dy * (x - mean)) * rstd[row / members], sum(dy)]
                }),
            );
            for (which, out) in [by_gamma, by_beta].into_iter().enumerate() {
                let total =
                    |channel: usize| parts[channel..].iter().step_by(channels).map(|part| f64::from(part[which])).sum();
                out.map_or(Ok(()), |mut out| out.fill_rows(1, |channel, sum: &mut [f64]| sum[0] = total(channel)))?;
            }
            by_input.map_or(Ok(()), |mut out| {
                out.fill_rows(members * area, |group, dx: &mut [f32]| {
                    let (rows, mean, rstd) = (group * members..(group + 1) * members, mean[group], rstd[group]);
                    let [slope, shift] = [0, 1].map(|which| {
                        rows.clone().map(|row| parts[row][which] * gamma(row)).sum::<f32>() / (members * area) as f32
                    });
                    for (row, dx) in zip(rows, dx.chunks_mut(area)) {
                        let (terms, gamma) = (zip(&dy[row * area..], &x[row * area..]), gamma(row));
                        fill(dx, terms.map(|(dy, x)| (dy * gamma - shift - (x - mean) * rstd * slope) * rstd));
                    }
                })
            })
        },
    )
}
