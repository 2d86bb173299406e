//! The gradients of layer normalisation.

use super::layer_norm::split_shape;
use super::moments::{rounding_before, wanted_gradients};
use crate::ops::prelude::*;

/// Plans the gradients of `aclnnLayerNorm` by its input, its weight and its bias, as far as `outputMask` asks for them.
pub fn aclnnLayerNormBackward(
    card: &Card,
    gradOut: In,
    input: In,
    normalizedShape: Ints,
    mean: In,
    rstd: In,
    weightOptional: Option<In>,
    biasOptional: Option<In>,
    outputMask: Bools,
    gradInputOut: Option<Out>,
    gradWeightOut: Option<Out>,
    gradBiasOut: Option<Out>,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::flag_count_is(&outputMask, 3)?;
    let given = [gradInputOut, gradWeightOut, gradBiasOut];
    let outputs = wanted_gradients(&outputMask, ["gradInputOut", "gradWeightOut", "gradBiasOut"], &given)?;
    given.iter().flatten().try_for_each(|out| validate::dtype_in(out, Dtypes::CORE_FLOATS))?;
    for tensor in [&input, &mean, &rstd].into_iter().chain(&biasOptional) {
        validate::dtype_in(tensor, Dtypes::CORE_FLOATS)?;
        validate::rank_at_most(tensor, 8)?;
    }
    validate::unlisted_bfloat16(card, &input);
    validate::same_dtype(&gradOut, &input)?;
    weightOptional.iter().try_for_each(|weight| validate::of_type(weight, &[input.dtype(), ACL_FLOAT]))?;
    let (leading, trailing) = split_shape(&input, &normalizedShape)?;
    let (row_count, length) = (leading.iter().product(), trailing.iter().product());
    weightOptional.iter().chain(&biasOptional).try_for_each(|tensor| validate::shape_is(tensor, trailing))?;
    validate::shape_is(&gradOut, input.dims())?;
    validate::shape_is(&rstd, mean.dims())?;
    validate::count_is(&mean, row_count)?;
    let [by_input, by_affine @ ..] = outputs;
    by_input.iter().try_for_each(|out| validate::shape_is(out, input.dims()))?;
    for out in by_affine.iter().flatten() {
        validate::rank_at_most(out, 8)?;
        validate::count_is(out, length)?;
        // The card fails to copy into it, and reports success.
        let (name, dims) = (out.name, out.dims());
        validate::undocumented(card, dims != trailing && length > 1, || format!("{name} has shape {dims:?}"));
    }
    if input.is_empty() {
        return constants(card, by_affine.into_iter().flatten().map(|out| (out, 0.0)));
    }

    let rounding = by_input.as_ref().map_or(ACL_FLOAT, |out| rounding_before(out, input.dtype()));
    let operands = ([gradOut, input, mean, rstd], weightOptional, by_input, by_affine);
    whole(card, operands, move |([dy, x, mean, rstd], weight, by_input, [by_weight, by_bias])| {
        let (dy, x, mean, rstd) = (dy.dense::<f32>()?, x.dense::<f32>()?, mean.dense::<f32>()?, rstd.dense::<f32>()?);
        let row = |number: usize| number * length..(number + 1) * length;
        if let Some(mut out) = by_input {
            let weight = dense_if_given::<f32>(&weight)?;
            out.fill_rows(length, |number, dx: &mut [f32]| {
                dx.copy_from_slice(&dy[row(number)]);
                weight.iter().for_each(|weight| zip(&mut *dx, &**weight).for_each(|(dx, weight)| *dx *= weight));
                let (x, mean, rstd) = (&x[row(number)], mean[number], rstd[number]);
                let shift = sum(dx) / length as f32;
                let slope = sum_of(dx, x, &|dx, x| dx * (x - mean)) * rstd * rstd / length as f32;
                zip(dx, x).for_each(|(dx, x)| *dx = ((*dx - shift - (x - mean) * slope) * rstd).rounded(rounding));
            })?;
        }
        if let Some(out) = by_weight {
            let (x, mean, rstd) = (&*x, &*mean, &*rstd);
            let terms = |at| zip(&dy[row(at)], &x[row(at)]).map(move |(dy, x)| dy * (x - mean[at]) * rstd[at]);
            store_column_sums(out, (0..row_count).map(terms))?;
        }
        by_bias.map_or(Ok(()), |out| store_column_sums(out, dy.chunks(length).map(|row| row.iter().copied())))
    })
}

fn store_column_sums(mut out: Target, rows: impl Iterator<Item = impl Iterator<Item = f32>>) -> Result<()> {
    let mut sums = zeroed::<f64>(out.element_count())?;
    rows.for_each(|row| zip(&mut sums, row).for_each(|(sum, term)| *sum += f64::from(term)));
    out.store(&sums)
}
