//! Packs scales and offsets for the cube unit.

use crate::base::Format::ACL_FORMAT_ND;
use crate::ops::matmul::packed_scale::{PACKED_TYPES, cut_scale, packed};
use crate::ops::prelude::*;
use crate::validate::{if_given, require};

/// Plans packing each scale, cut to 19 bits, and each offset, rounded to 9 bits, into one integer.
pub fn aclnnTransQuantParamV2(card: &Card, scale: In, offset: Option<In>, out: Const<Out>) -> Result<Plan> {
    aclnnTransQuantParamV3(card, scale, offset, 0, out)
}

/// Plans `aclnnTransQuantParamV2`. With `roundMode` 1 the scale is rounded instead of cut.
pub fn aclnnTransQuantParamV3(
    card: &Card,
    scale: In,
    offset: Option<In>,
    roundMode: i64,
    out: Const<Out>,
) -> Result<Plan> {
    let inputs = || [&scale].into_iter().chain(&offset);
    inputs().try_for_each(|input| validate::of_type(input, &[ACL_FLOAT]))?;
    validate::of_type(&out, PACKED_TYPES)?;
    validate::format_in(&out, &[ACL_FORMAT_ND])?;
    for (at, input) in inputs().enumerate() {
        validate::format_in(input, &[ACL_FORMAT_ND])?;
        validate::rank_within(input, 1..=2)?;
        validate::last_axes_filled(input, 2)?;
        if input.rank() == 2 && !(at == 0 && card.is(P950)) {
            validate::shape_is(input, &[1, input.dims()[1]])?;
        }
        validate::taken_for_contiguous(card, input);
    }
    let (count, length) = (scale.element_count(), scale.dims()[scale.rank() - 1]);
    if_given(&[&offset], |offset| {
        require(count == 1 || [1, length].contains(&offset.element_count()), || {
            format!("offset has shape {:?}; it must have 1 element or {length}, like scale", offset.dims())
        })
    })?;
    validate::within("roundMode", roundMode, 0..=1)?;
    validate::only_on(card, NEWER | P310P)?;
    let count = inputs().map(|input| input.element_count()).fold(1, usize::max);
    validate::count_is(&out, count).map_err(validate::in_tiling)?;
    validate::taken_for_contiguous(card, &out);
    let plan = whole(card, (scale, offset, out), move |(scale, offset, mut out)| {
        let (scales, offsets) = (scale.dense::<f32>()?, dense_if_given::<f32>(&offset)?);
        out.fill_rows(1, |at, bits| {
            let scale = scales[at % scales.len()];
            let scale = if roundMode == 1 { nearest_scale(scale) } else { cut_scale(scale) };
            let offset = offsets.as_ref().map_or(0, |offsets| whole_offset(offsets[at % offsets.len()]) as i64);
            bits[0] = packed(scale, offset);
        })
    })?;
    Ok(plan.with_reuse(Reuse::Generated))
}

/// An offset as the cube unit applies it.
fn whole_offset(offset: f32) -> f32 {
    offset.round_ties_even().clamp(-256.0, 255.0)
}

fn nearest_scale(scale: f32) -> f32 {
    let bits = scale.to_bits();
    match scale {
        _ if scale.is_subnormal() => 0f32.copysign(scale),
        _ if !scale.is_finite() => cut_scale(scale),
        _ => cut_scale(f32::from_bits(bits + 0xfff + (bits >> 13 & 1))),
    }
}
