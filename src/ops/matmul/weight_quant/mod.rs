//! A product of 16-bit values and quantised weights.

mod checks;

use std::borrow::Cow;

use super::addend::Addend;
use super::factor::{is_tiled, is_transposed, plain, stored_dims, turned};
use super::packed_scale::{quantised, unpacked};
use super::tiles::has_tiled_weights;
use super::weights::Weights;
use crate::ops::prelude::*;

/// Plans `y = x @ ((weight + antiquantOffset) * antiquantScale) + bias`. With `quantScaleOptional`, which packs a scale
/// and an offset, that is then quantised to INT8.
pub fn aclnnWeightQuantBatchMatmulV2(
    card: &Card,
    x: In,
    weight: In,
    antiquantScale: In,
    antiquantOffsetOptional: Option<In>,
    quantScaleOptional: Option<In>,
    quantOffsetOptional: Option<In>,
    biasOptional: Option<In>,
    antiquantGroupSize: i32,
    y: Const<Out>,
) -> Result<Plan> {
    has_tiled_weights(card)?;
    let mut call = checks::Call {
        card,
        x,
        weight,
        scale: antiquantScale,
        offset: antiquantOffsetOptional,
        quant_scale: quantScaleOptional,
        quant_offset: quantOffsetOptional,
        bias: biasOptional,
        group: antiquantGroupSize,
        y,
        is_transposed: false,
    };
    call.check_layouts()?;
    unpack(&mut call)?;
    call.check_types()?;
    call.check_shapes()?;
    call.check_modes()?;
    plan(call)
}

/// Gives each tensor the type and the shape that it stands for.
fn unpack(call: &mut checks::Call) -> Result<()> {
    let (card, weight) = (call.card, &call.weight);
    call.is_transposed = is_transposed(weight);
    if weight.dtype() == ACL_INT32 || weight.dtype() == ACL_FLOAT && card.is(P950) {
        validate::rank_within(weight, 2..=2)?;
        let dtype = if weight.dtype() == ACL_INT32 { ACL_INT4 } else { ACL_FLOAT4_E2M1 };
        call.is_transposed = weight.strides() == [1, weight.dims()[0]];
        let stored = stored_dims(weight, call.is_transposed);
        let unpacked = weight.recast(dtype, &[stored[0], stored[1] * 8])?;
        call.weight = if call.is_transposed { unpacked.permuted(&[1, 0]) } else { unpacked };
    }
    if card.is(P310P) && is_tiled(&call.weight) && call.weight.rank() >= 2 {
        // This product describes such a weight, and its factors, as they are stored.
        let factors = [&mut call.weight, &mut call.scale].into_iter().chain(&mut call.offset);
        factors.filter(|tensor| tensor.rank() >= 2).for_each(|tensor| *tensor = turned(tensor));
        call.is_transposed = true;
    }
    Ok(())
}

fn plan(call: checks::Call) -> Result<Plan> {
    let checks::Call { card, x, weight, scale, offset, quant_scale, bias, group, y, is_transposed, .. } = call;
    let group = if group > 0 { group as usize } else { x.dims()[x.rank() - 1] };
    let as_matrix =
        |factors: In| if factors.rank() == 1 { factors.unpacked().unsqueezed(0) } else { factors.unpacked() };
    let tiles = is_tiled(&weight).then_some(is_transposed);
    let (weight, weights) = Weights::new(weight.unpacked(), tiles)?;
    let (scale, dims) = (as_matrix(scale), Dims::from_slice(y.dims()));
    // These are read as numbers, whose bits are then taken apart.
    let scale = if scale.dtype() == ACL_FLOAT8_E8M0 { scale.retyped(ACL_UINT8) } else { scale };
    let optional = [offset.map(as_matrix), quant_scale, bias.filter(|bias| !bias.is_empty())];
    whole(
        card,
        ([plain(x), weight, scale], optional, y),
        move |([x, weight, scale], [offset, quant_scale, bias], mut y)| {
            let decoded = match scale.dtype() {
                ACL_UINT8 => Some(scale.dense()?.iter().copied().map(power_of_two).collect::<Vec<_>>()),
                ACL_UINT64 | ACL_INT64 => Some(scale.dense()?.iter().map(|&bits| unpacked(bits).0).collect()),
                _ => None,
            };
            let scale = decoded
                .as_ref()
                .map_or(Matrix::of(&scale), |values| Matrix::dense(values, [scale.dims()[0], scale.dims()[1]]));
            let weights =
                weights.matrix(&weight).scaled(&scale, offset.map(|offset| Matrix::of(&offset)).as_ref(), group);
            let bias = bias
                .as_ref()
                .map(|bias| bias.dense().map(|values| Addend::new(values, bias.dims(), &dims)))
                .transpose()?;
            let packed: Option<Cow<[u64]>> = quant_scale.as_ref().map(|packed| packed.dense()).transpose()?;
            matmul_then(&Matrix::of(&x), &weights, &mut y, ACL_FLOAT, |first, sums| {
                bias.iter().for_each(|bias| bias.apply(first, sums, |sum, bias| sum + bias));
                if let Some(packed) = &packed {
                    zip(sums, packed[first % packed.len()..].iter().cycle())
                        .for_each(|(sum, &bits)| *sum = quantised(*sum, bits));
                }
            })
        },
    )
}

/// The value of a FLOAT8_E8M0.
fn power_of_two(code: u8) -> f32 {
    match code {
        0 => f32::MIN_POSITIVE / 2.0,
        u8::MAX => f32::NAN,
        _ => f32::from_bits(u32::from(code) << 23),
    }
}
