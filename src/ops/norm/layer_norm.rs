//! Normalises the last axes to a mean of 0 and a variance of 1.

use super::moments::{centre, rounding_before};
use crate::ops::prelude::*;

/// Plans `out = (input - mean) * rstd * weight + bias`, where `rstd = 1 / sqrt(variance + eps)` over the last axes,
/// whose lengths are `normalizedShape`.
pub fn aclnnLayerNorm(
    card: &Card,
    input: In,
    normalizedShape: Ints,
    weightOptional: Option<In>,
    biasOptional: Option<In>,
    eps: f64,
    out: Out,
    meanOutOptional: Option<Out>,
    rstdOutOptional: Option<Out>,
) -> Result<Plan> {
    let (weight, bias, mean, rstd) = (weightOptional, biasOptional, meanOutOptional, rstdOutOptional);
    aclnnLayerNormWithImplMode(card, input, normalizedShape, weight, bias, eps, out, mean, rstd, 0)
}

/// Plans what `aclnnLayerNorm` does. `implMode` is 0 for precision, 1 for speed, or 2 to stay in FLOAT16.
#[doc(alias = "aclnn_layer_norm.h")]
pub fn aclnnLayerNormWithImplMode(
    card: &Card,
    input: In,
    normalizedShape: Ints,
    weightOptional: Option<In>,
    biasOptional: Option<In>,
    eps: f64,
    out: Out,
    meanOutOptional: Option<Out>,
    rstdOutOptional: Option<Out>,
    implMode: i32,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310B | P910);
    let (affine, statistics) = ([weightOptional, biasOptional], [meanOutOptional, rstdOutOptional]);
    let norm = LayerNorm::checked(Dtypes::core_floats(card), input, &normalizedShape, affine, out, statistics)?;
    if let (true, [mean, rstd]) = (card.is(P950), &norm.statistics) {
        let mut filled = norm.statistics.iter().flatten().filter(|it| !it.is_empty());
        filled.try_for_each(|it| validate::shape_is(it, &norm.statistics_shape()))?;
        mean.iter().zip(rstd).try_for_each(|(mean, rstd)| validate::shape_is(rstd, mean.dims()))?;
    }
    match implMode {
        0 | 1 => {}
        2 => [&norm.input]
            .into_iter()
            .chain(norm.affine.iter().flatten())
            .try_for_each(|tensor| validate::of_type(tensor, &[ACL_FLOAT16]))?,
        _ => return Err(Error::invalid(format!("implMode is {implMode}; it must be 0, 1 or 2"))),
    }
    let statistics_type = norm.statistics_type(card);
    norm.plan(card, eps, statistics_type)
}

/// Plans what `aclnnLayerNorm` does, with the mean and `rstd` always computed as FLOAT.
#[doc(alias = "aclnn_layer_norm.h")]
pub fn aclnnFastLayerNorm(
    card: &Card,
    input: In,
    normalizedShape: Ints,
    weightOptional: Option<In>,
    biasOptional: Option<In>,
    eps: f64,
    out: Out,
    meanOutOptional: Option<Out>,
    rstdOutOptional: Option<Out>,
) -> Result<Plan> {
    validate::listed_for(card, A2);
    let (affine, statistics) = ([weightOptional, biasOptional], [meanOutOptional, rstdOutOptional]);
    let norm = LayerNorm::checked(Dtypes::CORE_FLOATS, input, &normalizedShape, affine, out, statistics)?;
    if !norm.input.is_empty() {
        validate::same_dtype(&norm.out, &norm.input).map_err(validate::in_planning)?;
    }
    norm.plan(card, eps, ACL_FLOAT)
}

/// Checks that `normalized` is the end of the shape of `input`, and gives the lengths before it and its own.
pub(super) fn split_shape<'a>(input: &'a In, normalized: &Ints) -> Result<(&'a [usize], &'a [usize])> {
    validate::rank_within(input, 1..=8)?;
    validate::count_in(normalized, &(1..=input.rank()).collect::<Dims>())?;
    let (leading, trailing) = input.dims().split_at(input.rank() - normalized.len());
    if !normalized.iter().copied().eq(trailing.iter().map(|&length| length as i64)) {
        let message =
            format!("normalizedShape is {:?}; it must be {trailing:?}, the last lengths of input", **normalized);
        return Err(Error::invalid(message));
    }
    Ok((leading, trailing))
}

struct LayerNorm {
    input: In,
    /// How many axes come before the normalised ones.
    leading: usize,
    /// The weight and the bias.
    affine: [Option<In>; 2],
    out: Out,
    /// The mean and `rstd`.
    statistics: [Option<Out>; 2],
}

impl LayerNorm {
    fn checked(
        dtypes: Dtypes,
        input: In,
        normalized: &Ints,
        affine: [Option<In>; 2],
        out: Out,
        statistics: [Option<Out>; 2],
    ) -> Result<LayerNorm> {
        validate::dtype_in(&input, dtypes)?;
        let (leading, trailing) = split_shape(&input, normalized)?;
        for tensor in affine.iter().flatten() {
            validate::of_type(tensor, &[input.dtype(), ACL_FLOAT])?;
            validate::shape_is(tensor, trailing)?;
        }
        if let [Some(weight), Some(bias)] = &affine {
            validate::same_dtype(bias, weight)?;
        }
        for tensor in statistics.iter().flatten().chain([&out]) {
            validate::dtype_in(tensor, dtypes)?;
            validate::rank_at_most(tensor, 8)?;
        }
        validate::shape_is(&out, input.dims())?;
        Ok(LayerNorm { leading: leading.len(), input, affine, out, statistics })
    }

    fn statistics_shape(&self) -> Dims {
        self.input
            .dims()
            .iter()
            .enumerate()
            .map(|(axis, &length)| if axis < self.leading { length } else { 1 })
            .collect()
    }

    /// The card has two kernels. The newer gives FLOAT statistics, and the older those of the weight's type.
    fn statistics_type(&self, card: &Card) -> DataType {
        let (dtype, length) = (self.input.dtype(), self.input.dims()[self.leading..].iter().product::<usize>());
        let weight_type = self.affine.iter().flatten().next().map_or(dtype, |tensor| tensor.dtype());
        let is_short_and_ragged = length < 64 && !(length * dtype.size()).is_multiple_of(32);
        let is_newer = card.is(P950)
            || card.is(A2) && (is_short_and_ragged || weight_type == ACL_BF16 && matches!(length, 1024 | 4096))
            || card.is(P310P) && dtype == ACL_FLOAT16 && matches!(length, 20 | 40);
        if is_newer { ACL_FLOAT } else { weight_type }
    }

    fn plan(self, card: &Card, eps: f64, statistics_type: DataType) -> Result<Plan> {
        let shape = self.statistics_shape();
        let LayerNorm { input, leading, affine: [weight, bias], out, statistics } = self;
        if shape.contains(&0) {
            return Ok(Plan::empty());
        }
        if input.is_empty() {
            return constants(card, zip(statistics, [0.0, f64::NAN]).filter_map(|(out, value)| Some((out?, value))));
        }
        statistics.iter().flatten().try_for_each(|out| validate::result_fits(&shape, out))?;
        let (rounding, [mean, rstd]) = (rounding_before(&out, input.dtype()), statistics);
        let formula = formula!([f32], |[x, weight, bias], [y, mean, rstd]| {
            let (average, variance) = centre(x, y);
            let scale = (variance + eps as f32).sqrt().recip();
            zip(y, zip(weight, bias))
                .for_each(|(y, (weight, bias))| *y = (*y * scale * weight + bias).rounded(rounding));
            (mean[0], rstd[0]) = (average.rounded(statistics_type), scale.rounded(statistics_type));
        });
        let axes = Axes::last(input.dims(), input.rank() - leading);
        let inputs = [input.into(), or_constant(weight, 1.0), or_constant(bias, 0.0)];
        rows(card, ACL_FLOAT, axes, inputs, [Some(out), mean, rstd], formula)
    }
}
