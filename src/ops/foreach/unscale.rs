//! Undoing the scale of a loss, in mixed-precision training.

use super::lists::check_tiling;
use crate::ops::prelude::*;

/// Plans `scaledGrads[i] *= invScale`, and `foundInf = 1` if any of them held an infinity or a NaN before that.
pub fn aclnnForeachNonFiniteCheckAndUnscale(
    card: &Card,
    scaledGrads: Const<List<InOut>>,
    foundInf: Const<InOut>,
    invScale: In,
) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P)?;
    scaledGrads.first().map_or(Ok(()), |first| validate::dtype_in(first, Dtypes::core_floats(card)))?;
    validate::of_type(&foundInf, &[ACL_FLOAT])?;
    validate::same_dtype(&invScale, &foundInf)?;
    check_counts(card, &scaledGrads, [&foundInf, &invScale]).map_err(validate::in_tiling)?;
    scaledGrads.iter().for_each(|gradient| validate::taken_for_contiguous(card, gradient));

    let gradients: Vec<_> = scaledGrads.value.into_iter().map(InOut::split).map(|(x, y)| (x, Overwrites(y))).collect();
    let plan = whole(card, (gradients, foundInf, invScale), |(gradients, mut found, scale)| {
        let (scale, mut are_finite) = (scale.dense::<f32>()?[0], true);
        for (gradient, mut out) in gradients {
            let mut unscaled = zeroed::<f32>(gradient.element_count())?;
            for (place, value) in zip(&mut unscaled, &*gradient.dense::<f32>()?) {
                are_finite &= value.is_finite();
                *place = value * scale;
            }
            out.store(&unscaled)?;
        }
        if are_finite { Ok(()) } else { found.store(&[1f32]) }
    });
    Ok(plan?.with_reuse(Reuse::Generated))
}

fn check_counts(card: &Card, gradients: &List<InOut>, single: [&Operand; 2]) -> Result<()> {
    check_tiling(gradients)?;
    if let Some(empty) = gradients.iter().find(|gradient| gradient.is_empty() && !card.is(P950)) {
        let (name, dims) = (empty.name, empty.dims());
        return Err(Error::invalid(format!("{name} has shape {dims:?}; on this product it must not be empty")));
    }
    single.into_iter().try_for_each(|operand| validate::count_is(operand, 1))
}
