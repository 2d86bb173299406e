//! The backward pass of a stack of layers, from the records of the forward one.

use std::borrow::Cow;

use super::cell::STATES_AT;
use super::stack::{Design, Order, Stack, column_sums, has_length, interleave, operands_of, product, temporary};
use crate::ops::prelude::*;

/// A gradient that is missing is zeros.
pub struct Backward {
    pub input: In,
    pub parameters: List<In>,
    pub first_states: [Option<In>; 2],
    pub sizes: Option<In>,
    pub records: Vec<List<In>>,
    pub d_output: Option<In>,
    pub d_last_states: [Option<In>; 2],
    pub d_input: Out,
    pub d_first_states: Vec<Out>,
    pub d_parameters: List<Out>,
}

impl Backward {
    pub fn sequences(&self) -> Vec<&Operand> {
        [vec![&*self.input, &*self.d_input], operands_of(&self.d_output)].concat()
    }

    pub fn states(&self) -> Vec<&Operand> {
        [operands_of(self.first_states.iter().chain(&self.d_last_states).flatten()), operands_of(&self.d_first_states)]
            .concat()
    }

    pub fn recorded(&self) -> Vec<&Operand> {
        operands_of(self.records.iter().flat_map(|list| list.iter()))
    }

    pub fn weights(&self) -> Vec<&Operand> {
        [operands_of(self.parameters.iter()), operands_of(self.d_parameters.iter())].concat()
    }

    pub fn operands(&self) -> Vec<&Operand> {
        [self.sequences(), self.states(), self.recorded(), self.weights()].concat()
    }

    pub fn check_lengths(&self, design: Design) -> Result<()> {
        self.records.iter().try_for_each(|list| has_length(list, design.runs()))?;
        has_length(&self.parameters, design.parameters())?;
        has_length(&self.d_parameters, design.parameters())
    }

    /// Checks every shape but the parameters', and puts the steps of the sequences first.
    pub fn arrange(&mut self, stack: Stack, order: Order) -> Result<()> {
        validate::all_shaped(&stack.of_states(), &self.states())?;
        stack.check_records(&self.recorded())?;
        self.input = stack.arrange(&self.input, order, stack.features)?;
        self.d_input = stack.arrange(&self.d_input, order, stack.features)?;
        self.d_output = self.d_output.as_ref().map(|dy| stack.arrange(dy, order, stack.output_width())).transpose()?;
        Ok(())
    }

    pub fn check_parameters(&self, stack: Stack) -> Result<()> {
        stack.check_parameters(&operands_of(self.parameters.iter()))?;
        stack.check_parameters(&operands_of(self.d_parameters.iter()))
    }

    pub fn plan(self, card: &Card, stack: Stack) -> Result<Plan> {
        let Stack { design, steps, batch, hidden, .. } = stack;
        let per_run = design.parameters_per_run();
        // No gradient depends on a bias.
        let weights: Vec<_> = self.parameters.chunks(per_run).map(|own| [own[0].clone(), own[1].clone()]).collect();
        let records: Vec<_> = self.records.into_iter().map(|list| list.value).collect();
        let saved = (self.input, weights, self.first_states, records);
        let outputs = (self.d_input, self.d_first_states, self.d_parameters.value);
        whole(
            card,
            (saved, (self.sizes, self.d_output, self.d_last_states), outputs),
            move |(saved, given, outputs)| {
                let ((input, weights, first, records), (sizes, d_output, d_last)) = (saved, given);
                let (mut d_input, mut d_first, mut d_parameters) = outputs;
                let sizes = stack.sizes(sizes.as_ref())?;
                let mut d_above = match dense_if_given::<f32>(&d_output)? {
                    Some(given) => given,
                    None => Cow::Owned(temporary(&[stack.rows(), stack.output_width()])?),
                };
                for start in (0..design.layers).rev().map(|layer| layer * design.directions) {
                    let below = match start.checked_sub(design.directions) {
                        Some(lower) => {
                            let outputs = records[STATES_AT][lower..start].iter().cloned().map(Some);
                            Cow::Owned(interleave([steps, batch, design.directions, hidden], outputs)?)
                        }
                        None => input.dense::<f32>()?,
                    };
                    let mut d_below = temporary(&[below.len()])?;
                    for run in start..start + design.directions {
                        let own = records.iter().map(|list| Some(list[run].clone()));
                        let records = interleave([steps, batch, design.cell.recorded(), hidden], own)?;
                        let before = states_before(stack, run, &stack.load_states(&first, run)?, &records)?;
                        let mut slopes = stack.load_states(&d_last, run)?;
                        let pass = Run { stack, run, weights: &weights[run], sizes: &sizes, records, before };
                        let terms = pass.retrace(&d_above, &mut slopes)?;
                        stack.store_states(&mut slopes, run, &mut d_first)?;
                        add_terms(
                            &mut d_below,
                            &pass.spread(&terms, &below, &mut d_parameters[run * per_run..][..per_run])?,
                        );
                    }
                    d_above = Cow::Owned(d_below);
                }
                d_input.store(&d_above)
            },
        )
    }
}

/// The states that each step of a run started from.
fn states_before(stack: Stack, run: usize, first: &[f32], records: &[f32]) -> Result<Vec<f32>> {
    let (width, record_width) = (first.len() / stack.batch, stack.design.cell.recorded() * stack.hidden);
    let (mut before, mut previous) = (temporary(&[stack.steps, first.len()])?, None);
    for time in stack.times(run) {
        for (member, states) in before[time * first.len()..][..first.len()].chunks_mut(width).enumerate() {
            let source = previous.map_or(&first[member * width..], |previous: usize| {
                &records[(previous * stack.batch + member) * record_width + STATES_AT * stack.hidden..]
            });
            states.copy_from_slice(&source[..width]);
        }
        previous = Some(time);
    }
    Ok(before)
}

struct Run<'a> {
    stack: Stack,
    run: usize,
    weights: &'a [Tensor<'a>; 2],
    sizes: &'a [i64],
    records: Vec<f32>,
    before: Vec<f32>,
}

impl Run<'_> {
    /// Takes the states' gradients in `slopes` back through every step. Returns those of the gates' two terms.
    fn retrace(&self, d_output: &[f32], slopes: &mut [f32]) -> Result<[Vec<f32>; 2]> {
        let (stack @ Stack { design: Design { cell, directions, .. }, batch, hidden, .. }, run) =
            (self.stack, self.run);
        let (gates, state_width, record_width) = (stack.gate_width(), cell.states() * hidden, cell.recorded() * hidden);
        let weights = self.weights[1].dense::<f32>()?;
        let mut terms = [temporary(&[stack.rows(), gates])?, temporary(&[stack.rows(), gates])?];
        for time in stack.times(run).rev() {
            let reached = self.sizes[time].clamp(0, batch as i64) as usize;
            for (row, slopes) in zip(time * batch.., slopes.chunks_mut(state_width).take(reached)) {
                add_terms(&mut slopes[..hidden], &d_output[(row * directions + run % directions) * hidden..]);
                let (record, before) =
                    (&self.records[row * record_width..], &self.before[row * state_width..][..state_width]);
                cell.retreat(record, before, slopes, terms.each_mut().map(|terms| &mut terms[row * gates..]));
            }
            let of_state = Matrix::dense(&terms[1][time * batch * gates..], [batch, gates]);
            let through_gates = product(&of_state, &Matrix::dense(&weights, [gates, hidden]), self.weights[1].tuning)?;
            zip(slopes.chunks_mut(state_width), through_gates.chunks(hidden))
                .for_each(|(slopes, more)| add_terms(slopes, more));
        }
        Ok(terms)
    }

    /// Writes the gradients of the run's parameters, and returns that of its `input`.
    fn spread(&self, terms: &[Vec<f32>; 2], input: &[f32], d_parameters: &mut [Target]) -> Result<Vec<f32>> {
        let (stack, tuning) = (self.stack, self.weights[0].tuning);
        let (rows, gates, features) = (stack.rows(), stack.gate_width(), stack.input_width(self.run));
        let states = Matrix::strided(&self.before, &[rows, stack.hidden], &[self.before.len() / rows, 1]);
        for (which, factor) in [Matrix::dense(input, [rows, features]), states].iter().enumerate() {
            let slopes = Matrix::dense(&terms[which], [rows, gates]).transposed();
            d_parameters[which].store(&product(&slopes, factor, tuning)?)?;
            if let Some(d_bias) = d_parameters.get_mut(2 + which) {
                d_bias.store(&column_sums(&terms[which], gates))?;
            }
        }
        let weights = self.weights[0].dense::<f32>()?;
        product(&Matrix::dense(&terms[0], [rows, gates]), &Matrix::dense(&weights, [gates, features]), tuning)
    }
}
