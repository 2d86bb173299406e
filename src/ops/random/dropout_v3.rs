//! The dropout of Ascend950. It multiplies by its mask, so that a dropped infinity or NaN gives NaN.

use super::dropout::{ONTO_ITSELF, check_types, draw_bits, mask_bytes};
use super::runs::{check_offset, write_runs};
use crate::kernels::philox::Draws;
use crate::ops::prelude::*;

/// Plans dropping each element of `input` with probability `p`, and dividing the others by `1 - p`. `maskOut` says
/// which were kept. `optionalNoiseShape` must be null.
pub fn aclnnDropoutV3(
    card: &Card,
    input: In,
    optionalNoiseShape: Option<In>,
    p: f64,
    seed: i64,
    offset: i64,
    out: Out,
    maskOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, P950);
    check(card, &input, &maskOut, &out)?;
    validate::require(optionalNoiseShape.is_none(), || "optionalNoiseShape is a tensor; it must be null".to_owned())?;
    validate::within("p", p, 0.0..=1.0)?;
    if input.is_empty() {
        return Ok(Plan::empty());
    }
    let is_certain = p == 0.0 || p == 1.0;
    if is_certain {
        validate::taken_for_contiguous(card, &maskOut);
    } else {
        validate::has_kernel_on(card, P950)?;
        check_offset(offset).map_err(validate::in_planning)?;
    }
    validate::convertible(card, input.dtype(), &out)?;
    let draws = Draws::by_thread(seed, offset);
    let plan = whole(card, (input, Overwrites(out), maskOut), move |(input, mut out, mut mask_out)| {
        if p == 1.0 {
            return out.fill_with(0.0.into()).and(mask_out.fill_with(0.into()));
        }
        let mut mask = zeroed::<u8>(mask_out.element_count())?;
        if is_certain {
            mask.fill(u8::MAX)
        } else {
            draw_bits(draws, p, 0, &mut mask)
        }
        mask_out.store(&mask)?;
        write_product(&input, &mask, ((1.0 - p) as f32).recip(), &mut out)
    })?;
    Ok(plan.unrepeatable_if(is_certain, ONTO_ITSELF))
}

/// Plans `gradX = gradY * scale` where `mask` keeps an element, and `gradY * 0` elsewhere.
pub fn aclnnDropoutV3Grad(card: &Card, gradY: In, mask: In, scale: f64, gradX: Out) -> Result<Plan> {
    validate::only_on(card, P950)?;
    check(card, &gradY, &mask, &gradX)?;
    if !gradX.is_empty() {
        validate::convertible(card, gradY.dtype(), &gradX)?;
    }
    whole(card, (gradY, Overwrites(gradX), mask), move |(gradient, mut out, mask)| {
        write_product(&gradient, &mask.dense::<u8>()?, scale as f32, &mut out)
    })
}

fn check(card: &Card, input: &In, mask: &Operand, out: &Out) -> Result<()> {
    check_types(input, Dtypes::core_floats(card), mask, out)?;
    validate::keeps_shape(input, out)?;
    validate::count_is(mask, mask_bytes(input.element_count()))
}

fn write_product(input: &Tensor, mask: &[u8], scale: f32, out: &mut Target) -> Result<()> {
    let values = input.dense::<f32>()?;
    write_runs(out, input.dtype(), |first, run: &mut [f32]| {
        fill(run, (first..values.len()).map(|at| values[at] * f32::from(mask[at / 8] >> (at % 8) & 1) * scale));
    })
}
