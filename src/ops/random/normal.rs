//! The normal distribution.

use super::origin::{Origin, SIGNED};
use super::runs::{check_model, drawn, unlisted_offset};
use crate::kernels::philox::{Draws, normal_pair};
use crate::ops::prelude::*;

/// Plans filling `selfRef` from the normal distribution with this `mean` and standard deviation.
pub fn aclnnInplaceNormal(
    card: &Card,
    selfRef: Const<Out>,
    mean: f32,
    std: f32,
    seed: i64,
    offset: i64,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_in_place(card, &selfRef, std, offset)?;
    of_numbers(card, mean, std, Origin::given(Draws::new(seed, offset)), selfRef)
}

/// Plans `aclnnInplaceNormal` with the seed in `seedTensor`, and the sum of `offsetTensor` and `offset` as its offset.
#[doc(alias = "aclnn_normal.h")]
pub fn aclnnInplaceNormalTensor(
    card: &Card,
    selfRef: Const<Out>,
    mean: f32,
    std: f32,
    seedTensor: In,
    offsetTensor: In,
    offset: i64,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    for tensor in [&seedTensor, &offsetTensor] {
        validate::dtype_in(tensor, SIGNED)?;
        validate::shape_is(tensor, &[1])?;
    }
    check_in_place(card, &selfRef, std, offset)?;
    of_numbers(card, mean, std, Origin::stored(Draws::new(0, offset), seedTensor, offsetTensor), selfRef)
}

/// Plans filling `out` from the normal distribution with this `mean` and standard deviation.
#[doc(alias = "aclnn_normal_out.h")]
pub fn aclnnNormalFloatFloat(card: &Card, mean: f32, std: f32, seed: i64, offset: i64, out: Out) -> Result<Plan> {
    validate::dtype_in(&out, Dtypes::ALL_FLOATS)?;
    validate::rank_at_most(&out, 8)?;
    check_product(card, &out);
    of_numbers(card, mean, std, Origin::given(Draws::new(seed, offset)), out)
}

/// Plans drawing each element of `out` from a normal distribution with its own `mean`.
#[doc(alias = "aclnn_normal_out.h")]
pub fn aclnnNormalTensorFloat(card: &Card, mean: In, std: f32, seed: i64, offset: i64, out: Out) -> Result<Plan> {
    validate::broadcasts_to(&[&mean, &out], &out)?;
    validate::dtypes_in(&[&mean, &out], Dtypes::ALL_FLOATS)?;
    let dtype = mean.dtype();
    of_tensors(card, dtype, [mean.into(), Source::Exact(f64::from(std).into())], Draws::new(seed, offset), out)
}

/// Plans drawing each element of `out` from a normal distribution with its own standard deviation.
#[doc(alias = "aclnn_normal_out.h")]
pub fn aclnnNormalFloatTensor(card: &Card, mean: f32, std: In, seed: i64, offset: i64, out: Out) -> Result<Plan> {
    validate::at_least("the number of elements of std", std.element_count(), 1)?;
    if !out.is_empty() || std.element_count() != 1 {
        validate::shape_is(&out, std.dims())?;
    }
    validate::rank_at_most(&std, 8)?;
    validate::dtypes_in(&[&std, &out], Dtypes::ALL_FLOATS)?;
    let dtype = std.dtype();
    of_tensors(card, dtype, [Source::Exact(f64::from(mean).into()), std.into()], Draws::new(seed, offset), out)
}

/// Plans drawing each element of `out` from a normal distribution with its own `mean` and standard deviation.
#[doc(alias = "aclnn_normal_out.h")]
pub fn aclnnNormalTensorTensor(card: &Card, mean: In, std: In, seed: i64, offset: i64, out: Out) -> Result<Plan> {
    validate::broadcasts_to(&[&mean, &std], &out)?;
    validate::dtypes_in(&[&mean, &std, &out], Dtypes::ALL_FLOATS)?;
    let dtype = validate::common_type(&mean, &std)?;
    let repeats_draws = (!card.is(P950) || dtype == ACL_DOUBLE) && mean.element_count() < out.element_count();
    validate::undocumented(card, repeats_draws, || {
        format!("mean has shape {:?}, so that the card repeats its draws to fill {:?}", mean.dims(), out.dims())
    });
    of_tensors(card, dtype, [mean.into(), std.into()], Draws::new(seed, offset), out)
}

fn check_in_place(card: &Card, out: &Out, std: f32, offset: i64) -> Result<()> {
    validate::at_least("std", std, 0.0)?;
    validate::dtype_in(out, Dtypes::BASIC.and_bfloat16(card))?;
    validate::rank_at_most(out, 8)?;
    unlisted_offset(card, card.is(P950), offset);
    check_model(out)
}

/// The manual names only Ascend950, but the vendor's own adapter for PyTorch calls these forms on A2 too.
fn check_product(card: &Card, out: &Out) {
    validate::listed_for(card, NEWER);
    validate::unlisted_bfloat16(card, out);
}

fn of_numbers(card: &Card, mean: f32, std: f32, origin: Origin, out: Out) -> Result<Plan> {
    drawn(card, out, origin, move |[a, b, c, d]| {
        let ([a, b], [c, d]) = (normal_pair(a, b), normal_pair(c, d));
        [a, b, c, d].map(|standard| standard * std + mean)
    })
}

fn of_tensors(card: &Card, dtype: DataType, mean_and_std: [Source; 2], draws: Draws, out: Out) -> Result<Plan> {
    check_product(card, &out);
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    let standard = move |number: usize| {
        let words = draws.block(number / 4);
        normal_pair(words[number & 2], words[(number & 2) + 1])[number % 2]
    };
    let formula = formula!(floats, numbered, |number, mean, std| T::from(standard(number)) * std + mean);
    map(card, working_type(dtype), mean_and_std, [out], formula)
}
