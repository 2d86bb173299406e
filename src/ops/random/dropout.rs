//! Dropout. A mask has a bit for each element, the first in the lowest bit of a byte, which is 1 if it is kept.

use super::origin::Origin;
use super::runs::write_runs;
use crate::kernels::philox::{Draws, chance};
use crate::ops::prelude::*;

const BYTES: Dtypes = Dtypes::of(&[ACL_UINT8]);
pub(super) const ONTO_ITSELF: &str = "its plan copies the mask onto itself";

/// Plans a mask for a tensor of this `shape`, which drops each element with probability `prob`.
pub fn aclnnDropoutGenMask(card: &Card, shape: Ints, prob: f64, seed: i64, offset: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_generation(&shape, prob, &out)?;
    generate(card, prob, Origin::given(Draws::new(seed, offset)), card.is(A2), out)
}

/// Plans a mask for a tensor of this `shape`, which drops each element with probability `prob`, of type `probDataType`.
#[doc(alias = "aclnn_dropout_gen_mask.h")]
pub fn aclnnDropoutGenMaskV2(
    card: &Card,
    shape: Ints,
    prob: f64,
    seed: i64,
    offset: i64,
    probDataType: DataType,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check_generation(&shape, prob, &out)?;
    generate_in_type(card, prob, probDataType, Origin::given(Draws::new(seed, offset)), out)
}

/// Plans `aclnnDropoutGenMaskV2` with the seed in `seedTensor`, and the sum of `offsetTensor` and `offset` as its
/// offset.
#[doc(alias = "aclnn_dropout_gen_mask.h")]
pub fn aclnnDropoutGenMaskV2Tensor(
    card: &Card,
    shape: Ints,
    prob: f64,
    seedTensor: In,
    offsetTensor: In,
    offset: i64,
    probDataType: DataType,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    check_generation(&shape, prob, &out)?;
    generate_in_type(card, prob, probDataType, Origin::stored(Draws::new(0, offset), seedTensor, offsetTensor), out)
}

/// Plans `out = self / (1 - prob)` where `mask` keeps an element, and 0 elsewhere.
pub fn aclnnDropoutDoMask(card: &Card, self_: In, mask: In, prob: f64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    if self_.is_empty() || mask.is_empty() {
        return Ok(Plan::empty());
    }
    check_types(&self_, Dtypes::core_floats(card), &mask, &out)?;
    validate::within("prob", prob, 0.0..=1.0)?;
    validate::keeps_shape(&self_, &out)?;
    validate::at_least("the number of elements of mask", mask.element_count(), mask_bytes(self_.element_count()))?;
    apply(card, self_, mask, prob, out)
}

/// Plans `out = gradOutput * scale` where `mask` keeps an element, and 0 elsewhere.
pub fn aclnnDropoutBackward(card: &Card, gradOutput: In, mask: In, scale: f64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_types(&gradOutput, Dtypes::core_floats(card), &mask, &out)?;
    let prob = if scale.abs() <= f64::EPSILON { 1.0 } else { 1.0 - 1.0 / scale };
    validate::require((0.0..=1.0).contains(&prob), || format!("scale is {scale}; it must be 0 or at least 1"))?;
    validate::keeps_shape(&gradOutput, &out)?;
    validate::count_is(&mask, mask_bytes(gradOutput.element_count()))?;
    apply(card, gradOutput, mask, prob, out)
}

/// Plans dropping each element of `input` with probability `p`, and dividing the others by `1 - p`. `maskOut` says
/// which were kept. It is not written if `p` is 0 or 1, or without `train`.
pub fn aclnnDropout(
    card: &Card,
    input: In,
    p: f64,
    train: bool,
    seed: i64,
    offset: i64,
    out: Out,
    maskOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, A2 | P910);
    check_types(&input, Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]).and_if(card.is(A2), &[ACL_BF16]), &maskOut, &out)?;
    validate::within("p", p, 0.0..=1.0)?;
    validate::keeps_shape(&input, &out)?;
    validate::count_is(&maskOut, mask_bytes(input.element_count()))?;
    if !train || is_certain(p) {
        return Ok(all_or_nothing(card, input, train && p > 0.5, out)?.with_reuse(Reuse::Never(ONTO_ITSELF)));
    }
    let is_direct = card.product.name == "Ascend910B";
    check_destination(card, is_direct, &maskOut)?;
    validate::convertible(card, input.dtype(), &out)?;
    let (draws, scale) = (Draws::new(seed, offset), scale_of(card, input.dtype(), p));
    let plan = whole(card, (input, Overwrites(out), maskOut), move |(input, mut out, mut mask_out)| {
        let mut mask = zeroed::<u8>(mask_out.element_count())?;
        draw_bits(draws, p, 0, &mut mask);
        mask_out.store(&mask)?;
        write_masked(&input, &mask, scale, &mut out)
    })?;
    Ok(plan.unrepeatable_if(is_direct, ONTO_ITSELF))
}

/// A mask is padded to a multiple of 128 bits.
pub(super) fn mask_bytes(elements: usize) -> usize {
    elements.div_ceil(128) * 16
}

fn is_certain(prob: f64) -> bool {
    prob <= f64::EPSILON || prob >= 1.0 - f64::EPSILON
}

fn check_generation(shape: &Ints, prob: f64, out: &Out) -> Result<()> {
    validate::dtype_in(out, BYTES)?;
    validate::within("prob", prob, 0.0..=1.0)?;
    validate::each_at_least(shape, 0)?;
    validate::count_is(out, mask_bytes(shape.iter().fold(1, |count, &length| count.saturating_mul(length as usize))))
}

pub(super) fn check_types(input: &In, allowed: Dtypes, mask: &Operand, out: &Out) -> Result<()> {
    validate::can_hold(out.name, out.dtype(), input.name, input.dtype())?;
    validate::dtype_in(input, allowed)?;
    validate::dtype_in(mask, BYTES)
}

/// The card either writes a mask straight to the program's address, or copies it there from one dimension.
fn check_destination(card: &Card, is_direct: bool, mask: &Out) -> Result<()> {
    if is_direct {
        validate::taken_for_contiguous(card, mask);
    }
    if is_direct || mask.is_empty() { Ok(()) } else { validate::result_fits(&[mask.element_count()], mask) }
}

/// Only the generator of A2 gets the probability in the type `dtype`.
fn generate_in_type(card: &Card, prob: f64, dtype: DataType, origin: Origin, out: Out) -> Result<Plan> {
    if !card.is(A2) || is_certain(prob) || out.is_empty() {
        return generate(card, prob, origin, false, out);
    }
    validate::type_in("probDataType", dtype, Dtypes::core_floats(card)).map_err(validate::in_planning)?;
    generate(card, (prob as f32).rounded(dtype).into(), origin, false, out)
}

fn generate(card: &Card, prob: f64, origin: Origin, is_direct: bool, out: Out) -> Result<Plan> {
    let is_direct = is_direct || is_certain(prob);
    check_destination(card, is_direct, &out)?;
    let plan = if is_certain(prob) {
        constant(card, Element::from(if prob < 0.5 { 255 } else { 0 }), out)
    } else {
        origin.plan(card, out, move |draws, out| {
            write_runs(out, ACL_UINT8, |first, run| draw_bits(draws, prob, first, run))
        })
    };
    Ok(plan?.unrepeatable_if(is_direct, ONTO_ITSELF))
}

/// Fills the bytes of a mask from number `first` on.
pub(in crate::ops) fn draw_bits(draws: Draws, prob: f64, first: usize, bytes: &mut [u8]) {
    let keep = (1.0 - prob) as f32;
    let half = |block| draws.block(block).iter().rfold(0, |bits, &word| bits << 1 | u8::from(chance(word) < keep));
    zip(first.., bytes).for_each(|(number, byte)| *byte = half(2 * number) | half(2 * number + 1) << 4);
}

fn all_or_nothing(card: &Card, input: In, drops_all: bool, out: Out) -> Result<Plan> {
    if !drops_all || input.is_empty() {
        return unchanged(card, input, out);
    }
    validate::convertible(card, input.dtype(), &out)?;
    constant(card, Element::from(0.0), out)
}

/// The card keeps `1 - prob` in the input's type, and before Ascend950 also a FLOAT16 reciprocal.
fn scale_of(card: &Card, dtype: DataType, prob: f64) -> f32 {
    let scale = ((1.0 - prob) as f32).rounded(dtype).recip();
    if dtype == ACL_FLOAT16 && !card.is(P950) { scale.rounded(dtype) } else { scale }
}

fn apply(card: &Card, input: In, mask: In, prob: f64, out: Out) -> Result<Plan> {
    if is_certain(prob) || input.is_empty() {
        return all_or_nothing(card, input, prob > 0.5, out);
    }
    validate::convertible(card, input.dtype(), &out)?;
    let mask = if mask.rank() == 1 { mask.narrowed(0, 0..input.element_count().div_ceil(8)) } else { mask };
    let scale = scale_of(card, input.dtype(), prob);
    whole(card, (input, Overwrites(out), mask), move |(input, mut out, mask)| {
        write_masked(&input, &mask.dense::<u8>()?, scale, &mut out)
    })
}

fn write_masked(input: &Tensor, mask: &[u8], scale: f32, out: &mut Target) -> Result<()> {
    let values = input.dense::<f32>()?;
    write_runs(out, input.dtype(), |first, run: &mut [f32]| {
        for ((results, values), bits) in zip(zip(run.chunks_mut(8), values[first..].chunks(8)), &mask[first / 8..]) {
            for (bit, (result, value)) in zip(results, values).enumerate() {
                *result = if bits >> bit & 1 == 1 { value * scale } else { 0.0 };
            }
        }
    })
}
