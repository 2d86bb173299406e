//! The forward pass of a stack of layers.

use std::borrow::Cow;

use super::cell::STATES_AT;
use super::stack::{Design, Stack, TYPES, has_length, operands_of, product, temporary};
use crate::kernels::copy::view_of;
use crate::ops::prelude::*;

/// Sequences are `[step, sequence, feature]`.
pub struct Forward {
    pub input: In,
    pub parameters: List<In>,
    pub first_states: [Option<In>; 2],
    pub sizes: Option<In>,
    pub output: Out,
    pub last_states: Vec<Out>,
    /// For each row of a step's record, a tensor for each run. Only training has them.
    pub records: Vec<List<Out>>,
    /// Outputs without a meaning, which get NaN.
    pub placeholders: Vec<Out>,
}

/// The lists for the records, which only training looks at.
pub fn records_if<const N: usize>(is_training: bool, lists: [(&str, Option<List<Out>>); N]) -> Result<Vec<List<Out>>> {
    lists
        .into_iter()
        .filter(|_| is_training)
        .map(|(name, list)| validate::given(name, list, "when train is set"))
        .collect()
}

/// The hidden size that the first weight implies.
pub fn hidden_size(design: Design, parameters: &List<In>) -> Result<usize> {
    has_length(parameters, design.parameters())?;
    validate::lengths_of(&parameters[0]).map(|[rows, _]| rows / design.cell.gates())
}

impl Forward {
    pub fn operands(&self) -> Vec<&Operand> {
        let inputs = [&self.input].into_iter().chain(self.parameters.iter()).chain(self.first_states.iter().flatten());
        let records = self.records.iter().flat_map(|list| list.iter());
        [operands_of(inputs), operands_of([&self.output].into_iter().chain(&self.last_states).chain(records))].concat()
    }

    pub fn plan(self, card: &Card, stack: Stack) -> Result<Plan> {
        validate::of_type(&self.input, TYPES)?;
        validate::typed_like(&self.input, &self.operands())?;
        stack.check_parameters(&operands_of(self.parameters.iter()))?;
        validate::all_shaped(&stack.of_states(), &operands_of(self.first_states.iter().flatten()))?;
        validate::all_shaped(&stack.of_states(), &operands_of(&self.last_states))?;
        for list in &self.records {
            has_length(list, stack.design.runs())?;
            stack.check_records(&operands_of(list.iter()))?;
        }
        if self.input.is_empty() {
            return Ok(Plan::empty());
        }
        let records: Vec<_> = self.records.into_iter().map(|list| list.value).collect();
        let inputs = (self.input, self.parameters.value, self.first_states, self.sizes);
        whole(
            card,
            (inputs, self.output, self.last_states, (records, self.placeholders)),
            move |(inputs, mut output, mut last, (mut records, mut placeholders))| {
                let (input, parameters, first, sizes) = inputs;
                let (Stack { design, steps, batch, hidden, .. }, sizes) = (stack, stack.sizes(sizes.as_ref())?);
                let mut below = input.dense::<f32>()?;
                for layer in 0..design.layers {
                    let mut above = temporary(&[stack.rows(), stack.output_width()])?;
                    for run in layer * design.directions..(layer + 1) * design.directions {
                        let own = &parameters[run * design.parameters_per_run()..][..design.parameters_per_run()];
                        let mut states = stack.load_states(&first, run)?;
                        let mut recorded =
                            Run { stack, run, parameters: own, sizes: &sizes }.take(&below, &mut states, &mut above)?;
                        stack.store_states(&mut states, run, &mut last)?;
                        let recorded = view_of(&mut recorded, &[steps, batch, design.cell.recorded(), hidden]);
                        for (row, list) in records.iter_mut().enumerate() {
                            list[run].part(|out| out.unsqueezed(2)).copy_from(&recorded.narrowed(2, row..row + 1))?;
                        }
                    }
                    below = Cow::Owned(above);
                }
                placeholders.iter_mut().try_for_each(|out| out.fill_with(f64::NAN.into()))?;
                output.store(&below)
            },
        )
    }
}

struct Run<'a> {
    stack: Stack,
    run: usize,
    parameters: &'a [Tensor<'a>],
    sizes: &'a [i64],
}

impl Run<'_> {
    /// Moves `states` through every step, fills the run's columns of `output`, and returns the records.
    fn take(&self, input: &[f32], states: &mut [f32], output: &mut [f32]) -> Result<Vec<f32>> {
        let (stack @ Stack { design: Design { cell, directions, .. }, batch, hidden, .. }, run) =
            (self.stack, self.run);
        let (gates, features) = (stack.gate_width(), stack.input_width(run));
        let parameters = self.parameters.iter().map(Tensor::dense::<f32>).collect::<Result<Vec<_>>>()?;
        let terms = |values: &Matrix, which: usize| -> Result<Vec<f32>> {
            let weights = Matrix::dense(&parameters[which], [gates, values.lengths()[1]]).transposed();
            let mut terms = product(values, &weights, self.parameters[0].tuning)?;
            if let Some(bias) = parameters.get(2 + which) {
                terms.chunks_mut(gates).for_each(|row| add_terms(row, bias));
            }
            Ok(terms)
        };
        let of_input = terms(&Matrix::dense(input, [stack.rows(), features]), 0)?;
        let (state_width, record_width) = (cell.states() * hidden, cell.recorded() * hidden);
        let mut records = temporary(&[stack.rows(), record_width])?;
        for time in stack.times(run) {
            let of_state = terms(&Matrix::strided(states, &[batch, hidden], &[state_width, 1]), 1)?;
            for (member, (state, of_state)) in zip(states.chunks_mut(state_width), of_state.chunks(gates)).enumerate() {
                let (row, is_padding) = (time * batch + member, member as i64 >= self.sizes[time]);
                let record = &mut records[row * record_width..][..record_width];
                cell.advance([&of_input[row * gates..][..gates], of_state], state, is_padding, record);
                state.copy_from_slice(&record[STATES_AT * hidden..][..state_width]);
                if !is_padding {
                    output[(row * directions + run % directions) * hidden..][..hidden]
                        .copy_from_slice(&state[..hidden]);
                }
            }
        }
        Ok(records)
    }
}
