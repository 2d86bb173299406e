//! The steps of a batch norm that follow once its statistics are known.

use super::channels::Channels;
use crate::ops::prelude::*;

/// Plans `output = (input - mean) * invstd * weight + bias` for each channel. `eps` cancels out. A null gives 161002.
pub fn aclnnBatchNormElemt(
    card: &Card,
    input: In,
    weight: Option<In>,
    bias: Option<In>,
    mean: Mut<In>,
    invstd: Mut<In>,
    eps: f64,
    output: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let dtypes = Dtypes::core_floats(card);
    validate::dtypes_in(&[&input, &output], dtypes)?;
    validate::same_format(&output, &input)?;
    let channels = Channels::of_step(&input)?;
    validate::shape_is(&output, input.dims())?;
    let factors = [weight, bias, Some(mean), Some(invstd)];
    factors.iter().flatten().try_for_each(|tensor| channels.check(tensor, dtypes))?;
    if input.is_empty() {
        return Ok(Plan::empty());
    }
    validate::same_dtype(&output, &input).map_err(validate::in_planning)?;
    let formula = formula!([f32], |[x, weight, bias, mean, invstd], [y]| {
        // The card goes back to the variance, and normalises by that.
        let variance = (invstd[0] * invstd[0]).recip() - eps as f32;
        let (mean, scale, bias) = (mean[0], weight[0] / (variance + eps as f32).sqrt(), bias[0]);
        fill(y, x.iter().map(|x| (x - mean) * scale + bias));
    });
    let axes = Axes::last(input.dims(), channels.trailing());
    let factors = zip(factors, [1.0, 0.0, 0.0, 1.0]).map(|(tensor, default)| channels.aligned(tensor, default));
    rows(card, ACL_FLOAT, axes, [input.into()].into_iter().chain(factors), [output], formula)
}

/// Plans, for each channel, `sumDy` = the sum of `gradOut` and `sumDyXmu` = that of `gradOut * (input - mean)` if
/// `inputG`, and the gradients of the weight and the bias if `weightG` and `biasG`. `weight` is not used.
#[doc(alias = "aclnn_batch_norm_backward_reduce.h")]
pub fn aclnnBatchNormReduceBackward(
    card: &Card,
    gradOut: In,
    input: In,
    mean: In,
    invstd: In,
    weight: Option<In>,
    inputG: bool,
    weightG: bool,
    biasG: bool,
    sumDy: Option<Out>,
    sumDyXmu: Option<Out>,
    gradWeight: Option<Out>,
    gradBias: Option<Out>,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let wanted = |name: &str, out: Option<Out>, is_wanted: bool, flag: &str| {
        is_wanted.then(|| validate::given(name, out, flag)).transpose()
    };
    let outputs = [
        wanted("sumDy", sumDy, inputG, "by inputG")?,
        wanted("sumDyXmu", sumDyXmu, inputG, "by inputG")?,
        wanted("gradWeight", gradWeight, weightG, "by weightG")?,
        wanted("gradBias", gradBias, biasG, "by biasG")?,
    ];
    let dtypes = Dtypes::core_floats(card);
    validate::dtypes_in(&[&input, &mean, &invstd], dtypes)?;
    validate::same_dtype(&gradOut, &input)?;
    validate::same_format(&gradOut, &input)?;
    validate::public_format(&[&mean, &invstd])?;
    validate::rank_within(&gradOut, 2..=8)?;
    let channels = Channels::of_step(&input)?;
    outputs
        .iter()
        .flatten()
        .try_for_each(|out| validate::public_format(&[out]).and_then(|()| channels.check(out, dtypes)))?;
    if [&gradOut, &input, &mean, &invstd].iter().any(|tensor| tensor.is_empty()) {
        return constants(card, outputs.into_iter().flatten().filter(|_| card.is(P950)).map(|out| (out, 0.0)));
    }
    validate::shape_is(&gradOut, input.dims()).map_err(validate::in_planning)?;
    [&mean, &invstd]
        .into_iter()
        .try_for_each(|tensor| channels.check(tensor, dtypes))
        .map_err(validate::in_planning)?;
    weight.iter().try_for_each(|weight| validate::packable(weight))?;
    let formula = formula!([f32], |[dy, x, mean, invstd], [total, centred, by_weight, by_bias]| {
        let mean = mean[0];
        (total[0], centred[0]) = (sum(dy), sum_of(dy, x, &|dy, x| dy * (x - mean)));
        (by_weight[0], by_bias[0]) = (centred[0] * invstd[0], total[0]);
    });
    let inputs = [gradOut.into(), input.into(), channels.aligned(Some(mean), 0.0), channels.aligned(Some(invstd), 1.0)];
    rows(card, ACL_FLOAT, channels.axes(), inputs, outputs, formula)
}

/// Plans `gradInput` = the gradient of a batch norm by its input, from the sums of `aclnnBatchNormReduceBackward` over
/// all devices. `counter` adds up to the number of their terms.
pub fn aclnnBatchNormElemtBackward(
    card: &Card,
    gradOut: In,
    input: In,
    mean: In,
    invstd: In,
    weight: Option<In>,
    sumDy: In,
    sumDyXmu: In,
    counter: Mut<In>,
    gradInput: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let (dtypes, channels) = (Dtypes::core_floats(card), Channels::of_step(&input)?);
    for tensor in [&*gradOut, &*input, &*gradInput] {
        validate::dtype_in(tensor, dtypes)?;
        validate::public_format(&[tensor])?;
        validate::shape_is(tensor, input.dims())?;
    }
    let factors = [mean, invstd, sumDy, sumDyXmu];
    factors.iter().chain(&weight).try_for_each(|tensor| channels.check(tensor, dtypes))?;
    validate::of_type(&counter, &[ACL_FLOAT, ACL_FLOAT16, ACL_INT32])?;
    validate::rank_at_most(&counter, 8)?;
    let area: usize = input.dims()[2..].iter().product();
    whole(
        card,
        ([gradOut, input, counter], factors, weight, gradInput),
        move |([dy, x, counter], factors, weight, mut out)| {
            let (dy, x, count) = (dy.dense::<f32>()?, x.dense::<f32>()?, sum(&counter.dense::<f32>()?));
            let factors = factors.iter().map(Tensor::dense::<f32>).collect::<Result<Vec<_>>>()?;
            let weight = dense_if_given::<f32>(&weight)?;
            out.fill_rows(area, |row, dx: &mut [f32]| {
                let channel = row % channels.count;
                let [mean, invstd, total, centred] = std::array::from_fn(|number| factors[number][channel]);
                let (shift, slope) = (total / count, centred / count * invstd * invstd);
                let scale = invstd * weight.as_ref().map_or(1.0, |weight| weight[channel]);
                fill(
                    dx,
                    zip(&dy[row * area..], &x[row * area..]).map(|(dy, x)| (dy - shift - (x - mean) * slope) * scale),
                );
            })
        },
    )
}
