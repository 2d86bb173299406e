//! Ones and zeros.

use super::origin::Origin;
use super::runs::{check_model, check_offset, drawn, unlisted_offset, write_runs};
use crate::kernels::philox::{Draws, chance};
use crate::ops::prelude::*;

/// Plans setting each element of `out` to 1 with probability `prob`, and otherwise to 0. `self` gives only its shape.
pub fn aclnnBernoulli(card: &Card, self_: In, prob: Scalar, seed: i64, offset: i64, out: Out) -> Result<Plan> {
    with_one_probability(card, &self_, prob, seed, offset, out)
}

/// Plans setting each element of `selfRef` to 1 with probability `prob`, and otherwise to 0.
pub fn aclnnInplaceBernoulli(card: &Card, selfRef: Const<Out>, prob: Scalar, seed: i64, offset: i64) -> Result<Plan> {
    with_one_probability(card, &selfRef.clone(), prob, seed, offset, selfRef)
}

/// Plans setting each element of `out` to 1 with its own probability, and otherwise to 0. `self` gives only its shape.
#[doc(alias = "aclnn_bernoulli.h")]
pub fn aclnnBernoulliTensor(card: &Card, self_: In, prob: In, seed: i64, offset: i64, out: Out) -> Result<Plan> {
    with_probabilities(card, &self_, prob, seed, offset, out)
}

/// Plans setting each element of `selfRef` to 1 with its own probability, and otherwise to 0.
#[doc(alias = "aclnn_bernoulli.h")]
pub fn aclnnInplaceBernoulliTensor(card: &Card, selfRef: Const<Out>, prob: In, seed: i64, offset: i64) -> Result<Plan> {
    with_probabilities(card, &selfRef.clone(), prob, seed, offset, selfRef)
}

fn with_one_probability(card: &Card, model: &Operand, prob: Scalar, seed: i64, offset: i64, out: Out) -> Result<Plan> {
    check_types(card, model, prob.dtype, &out)?;
    let probability = value_of::<f64>(prob)?;
    validate::within("prob", probability, 0.0..=1.0)?;
    validate::keeps_shape(model, &out)?;
    validate::public_format(&[model])?;
    if model.is_empty() {
        return Ok(Plan::empty());
    }
    let draws = draws_for(card, model, seed, offset)?;
    drawn(card, out, Origin::given(draws), move |words| words.map(|word| u8::from(chance(word) <= probability as f32)))
}

fn with_probabilities(card: &Card, model: &Operand, prob: In, seed: i64, offset: i64, out: Out) -> Result<Plan> {
    check_types(card, model, prob.dtype(), &out)?;
    validate::rank_at_most(&prob, 8)?;
    validate::keeps_shape(model, &out)?;
    validate::public_format(&[model, &prob])?;
    if model.is_empty() || prob.is_empty() {
        return Ok(Plan::empty());
    }
    let draws = draws_for(card, model, seed, offset)?;
    let (given, wanted) = (prob.element_count(), model.element_count());
    validate::require(given == 1 || given >= wanted, || {
        format!("prob has {given} elements; the card does not broadcast it, so it must have 1 or at least {wanted}")
    })?;
    let dtype = out.dtype();
    whole(card, (prob, Overwrites(out)), move |(prob, mut out)| {
        let probabilities = prob.dense::<f32>()?;
        write_runs(&mut out, dtype, |first, run: &mut [f32]| {
            draws.fill(first, run, |words| words.map(chance));
            for (number, value) in zip(first.., run) {
                *value = f32::from(*value <= probabilities[number.min(given - 1)]);
            }
        })
    })
}

fn check_types(card: &Card, model: &Operand, prob: DataType, out: &Out) -> Result<()> {
    validate::only_on(card, NEWER | P910)?;
    validate::dtype_in(model, Dtypes::BASIC.and_bfloat16(card).and_if(card.is(P950), Dtypes::WIDE_UNSIGNED))?;
    validate::type_in("prob", prob, Dtypes::FLOATS.and_bfloat16(card))?;
    validate::same_dtype(out, model)
}

fn draws_for(card: &Card, model: &Operand, seed: i64, offset: i64) -> Result<Draws> {
    check_model(model)?;
    // DOUBLE runs on the card's CPU, whose kernel is not published.
    if card.is(P950) && (model.dtype() != ACL_DOUBLE || offset % 4 == 0) {
        check_offset(offset).map_err(validate::in_planning)?;
        return Ok(Draws::by_thread(seed, offset));
    }
    unlisted_offset(card, true, offset);
    Ok(Draws::new(seed, offset))
}
