//! One step of an LSTM, after its two products.

use std::array::from_fn;

use super::cell::{column, lstm_slopes, lstm_step, set_column};
use super::stack::{TYPES, column_sums, temporary};
use crate::base::Format::ACL_FORMAT_ND;
use crate::ops::prelude::*;

/// Plans the next states `hyOut` and `cyOut` from `cx` and the sum of the gates' terms and biases. The gates lie side
/// by side as input, forget, cell and output, and `storageOut` gets their values for the gradient.
pub fn aclnnThnnFusedLstmCell(
    card: &Card,
    inputGates: In,
    hiddenGates: In,
    cx: In,
    inputBiasOptional: Option<In>,
    hiddenBiasOptional: Option<In>,
    hyOut: Out,
    cyOut: Out,
    storageOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, A2);
    let biases = match (inputBiasOptional, hiddenBiasOptional) {
        (None, None) => [None, None],
        (input, hidden) => [
            Some(validate::given("inputBiasOptional", input, "with hiddenBiasOptional")?),
            Some(validate::given("hiddenBiasOptional", hidden, "with inputBiasOptional")?),
        ],
    };
    if inputGates.is_empty() {
        return Ok(Plan::empty());
    }
    let [batch, hidden] = validate::lengths_of(&cx)?;
    let dims = [batch, hidden.saturating_mul(4)];
    validate::all_shaped(&dims, &[&inputGates, &hiddenGates, &storageOut])?;
    validate::all_shaped(cx.dims(), &[&hyOut, &cyOut])?;
    validate::of_type(&inputGates, TYPES)?;
    validate::typed_like(&inputGates, &[&hiddenGates, &cx, &hyOut, &cyOut, &storageOut])?;
    for bias in biases.iter().flatten() {
        validate::shape_is(bias, &dims[1..])?;
        validate::same_dtype(bias, &inputGates)?;
    }
    validate::has_kernel_on(card, A2)?;
    let formula = formula!([f32], |[of_input, of_state, cx, input_bias, state_bias], [hy, cy, storage]| {
        for unit in 0..hidden {
            let sum = |at: usize| of_input[at] + of_state[at] + (input_bias[at] + state_bias[at]);
            let (gates, c) = lstm_step(from_fn(|gate| sum(gate * hidden + unit)), cx[unit]);
            (hy[unit], cy[unit]) = (gates[3] * c.tanh(), c);
            set_column(storage, hidden, unit, gates);
        }
    });
    let [input_bias, state_bias] = biases.map(|bias| or_constant(bias, 0.0));
    let inputs = [inputGates.into(), hiddenGates.into(), cx.into(), input_bias, state_bias];
    rows(card, ACL_FLOAT, Axes::last(&dims, 1), inputs, [hyOut, cyOut, storageOut], formula)
}

/// Plans the gradients of `aclnnThnnFusedLstmCell` for its gates' terms, for `cx` and, with `hasBias`, for either bias.
/// In spite of their names, `gradHyOptional` and `gradCOptional` are required.
pub fn aclnnThnnFusedLstmCellBackward(
    card: &Card,
    gradHyOptional: In,
    gradCOptional: In,
    cx: In,
    cy: In,
    storage: In,
    hasBias: bool,
    gradGatesOut: Out,
    gradCxOut: Out,
    gradBiasOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, A2);
    validate::of_type(&gradHyOptional, TYPES)?;
    let all: [&Operand; 8] =
        [&gradHyOptional, &gradCOptional, &cx, &cy, &gradCxOut, &storage, &gradGatesOut, &gradBiasOut];
    validate::typed_like(&gradHyOptional, &all)?;
    let [batch, hidden] = validate::lengths_of(&gradHyOptional)?;
    validate::last_axes_filled(&gradHyOptional, 2)?;
    let width = hidden.saturating_mul(4);
    validate::all_shaped(&[batch, hidden], &[&gradCOptional, &cx, &cy, &gradCxOut])?;
    validate::all_shaped(&[batch, width], &[&storage, &gradGatesOut])?;
    if hasBias {
        validate::shape_is(&gradBiasOut, &[width])?;
    }
    all.into_iter().try_for_each(|tensor| validate::format_in(tensor, &[ACL_FORMAT_ND]))?;
    validate::has_kernel_on(card, A2)?;
    let operands =
        ([gradHyOptional, gradCOptional, cx, cy, storage], [gradGatesOut, gradCxOut], hasBias.then_some(gradBiasOut));
    whole(card, operands, move |(inputs, [mut d_gates, mut d_cx], d_bias)| {
        let [dh, dc, cx, cy, storage] = inputs.each_ref().map(|input| input.dense::<f32>());
        let (dh, mut dc, cx, cy, storage) = (dh?, dc?.into_owned(), cx?, cy?, storage?);
        let mut slopes = temporary(&[batch, width])?;
        for (member, (gates, slopes)) in zip(storage.chunks(width), slopes.chunks_mut(width)).enumerate() {
            for (unit, at) in (member * hidden..(member + 1) * hidden).enumerate() {
                let (of_gates, of_state) =
                    lstm_slopes(column(gates, hidden, unit), cx[at], cy[at].tanh(), [dh[at], dc[at]]);
                set_column(slopes, hidden, unit, of_gates);
                dc[at] = of_state;
            }
        }
        d_gates.store(&slopes)?;
        d_cx.store(&dc)?;
        d_bias.map_or(Ok(()), |mut d_bias| d_bias.store(&column_sums(&slopes, width)))
    })
}
