//! The lengths of a stack of layers, and what both passes do with them. A run is one direction of one layer.

use std::ops::Deref;

use super::cell::Cell;
use crate::base::Tuning;
use crate::kernels::copy::{copy, view_of};
use crate::kernels::matmul::multiply;
use crate::ops::prelude::*;

pub const TYPES: &[DataType] = &[ACL_FLOAT, ACL_FLOAT16];

/// What the arguments other than tensors say.
#[derive(Clone, Copy)]
pub struct Design {
    pub cell: Cell,
    pub layers: usize,
    pub directions: usize,
    pub has_bias: bool,
}

impl Design {
    pub fn new(cell: Cell, layers: i64, is_bidirectional: bool, has_bias: bool) -> Result<Design> {
        validate::at_least("numLayers", layers, 1)?;
        Ok(Design { cell, layers: layers as usize, directions: 1 + usize::from(is_bidirectional), has_bias })
    }

    pub fn runs(&self) -> usize {
        self.layers * self.directions
    }

    /// The weights of the input and of the hidden state, and then their biases.
    pub fn parameters_per_run(&self) -> usize {
        if self.has_bias { 4 } else { 2 }
    }

    pub fn parameters(&self) -> usize {
        self.runs().saturating_mul(self.parameters_per_run())
    }
}

#[derive(Clone, Copy)]
pub struct Stack {
    pub design: Design,
    pub steps: usize,
    pub batch: usize,
    pub features: usize,
    pub hidden: usize,
}

/// How a tensor holds the steps of its sequences.
#[derive(Clone, Copy)]
pub enum Order {
    StepFirst,
    BatchFirst,
    /// As `StepFirst`, with those two axes joined.
    Joined,
}

impl Order {
    pub fn new(is_batch_first: bool) -> Order {
        if is_batch_first { Order::BatchFirst } else { Order::StepFirst }
    }
}

impl Stack {
    /// For an `input` with three axes.
    pub fn new(design: Design, input: &In, is_batch_first: bool, hidden: usize) -> Result<Stack> {
        let [outer, inner, features] = validate::lengths_of(input)?;
        let (steps, batch) = if is_batch_first { (inner, outer) } else { (outer, inner) };
        Ok(Stack { design, steps, batch, features, hidden })
    }

    /// For an `input` whose sequences are padded to one length, with the number that each step has in `sizes`.
    pub fn padded(design: Design, input: &In, sizes: &In, hidden: usize) -> Result<Stack> {
        validate::of_type(sizes, &[ACL_INT64])?;
        let ([rows, features], [steps]) = (validate::lengths_of(input)?, validate::lengths_of(sizes)?);
        validate::require(rows.is_multiple_of(steps), || {
            format!("input has {rows} rows; that must be a multiple of the {steps} steps in {}", sizes.name)
        })?;
        Ok(Stack { design, steps, batch: rows.checked_div(steps).unwrap_or(0), features, hidden })
    }

    pub fn rows(&self) -> usize {
        self.steps * self.batch
    }

    pub fn gate_width(&self) -> usize {
        self.hidden.saturating_mul(self.design.cell.gates())
    }

    pub fn output_width(&self) -> usize {
        self.hidden.saturating_mul(self.design.directions)
    }

    pub fn input_width(&self, run: usize) -> usize {
        if run < self.design.directions { self.features } else { self.output_width() }
    }

    pub fn of_states(&self) -> [usize; 3] {
        [self.design.runs(), self.batch, self.hidden]
    }

    /// Checks a tensor with `width` elements for each step, and gives it as `[step, sequence, width]`.
    pub fn arrange<T: Restride + Deref<Target = Operand>>(&self, tensor: &T, order: Order, width: usize) -> Result<T> {
        let Stack { steps, batch, .. } = *self;
        match order {
            Order::StepFirst => {
                validate::shape_is(tensor, &[steps, batch, width]).map(|()| tensor.permuted(&[0, 1, 2]))
            }
            Order::BatchFirst => {
                validate::shape_is(tensor, &[batch, steps, width]).map(|()| tensor.permuted(&[1, 0, 2]))
            }
            Order::Joined => {
                validate::shape_is(tensor, &[self.rows(), width]).map(|()| tensor.unflattened(0, &[steps, batch]))
            }
        }
    }

    /// Of the parameters, or of their gradients.
    pub fn check_parameters(&self, list: &[&Operand]) -> Result<()> {
        let gates = self.gate_width();
        for (run, own) in list.chunks(self.design.parameters_per_run()).enumerate() {
            validate::shape_is(own[0], &[gates, self.input_width(run)])?;
            validate::shape_is(own[1], &[gates, self.hidden])?;
            validate::all_shaped(&[gates], &own[2..])?;
        }
        Ok(())
    }

    pub fn check_records(&self, records: &[&Operand]) -> Result<()> {
        validate::all_shaped(&[self.steps, self.batch, self.hidden], records)
    }

    /// The steps of a run, in the order that it takes them.
    pub fn times(&self, run: usize) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let (steps, is_reversed) = (self.steps, run % self.design.directions == 1);
        (0..steps).map(move |step| if is_reversed { steps - 1 - step } else { step })
    }

    /// How many sequences reach each step.
    pub fn sizes(&self, given: Option<&Tensor>) -> Result<Vec<i64>> {
        let Some(given) = given else {
            return zeroed(self.steps).map(|mut sizes: Vec<i64>| {
                sizes.fill(self.batch as i64);
                sizes
            });
        };
        Ok(given.dense()?.into_owned())
    }

    /// A run's slices of tensors of states, as `[sequence, state, unit]`. Those that are missing are zeros.
    pub fn load_states(&self, states: &[Option<Tensor>; 2], run: usize) -> Result<Vec<f32>> {
        let dims = [1, self.batch, self.design.cell.states(), self.hidden];
        interleave(dims, states.iter().map(|state| state.as_ref().map(|state| state.narrowed(0, run..run + 1))))
    }

    pub fn store_states(&self, values: &mut [f32], run: usize, states: &mut [Target]) -> Result<()> {
        let values = view_of(values, &[1, self.batch, states.len(), self.hidden]);
        for (number, state) in states.iter_mut().enumerate() {
            let mut own = state.part(|all| all.narrowed(0, run..run + 1).unsqueezed(2));
            own.copy_from(&values.narrowed(2, number..number + 1))?;
        }
        Ok(())
    }
}

pub fn has_length<T>(list: &List<T>, wanted: usize) -> Result<()> {
    validate::require(list.len() == wanted, || {
        format!("{} has {} tensors; it must have {wanted}", list.name, list.len())
    })
}

pub fn operands_of<'a, T: Deref<Target = Operand> + 'a>(tensors: impl IntoIterator<Item = &'a T>) -> Vec<&'a Operand> {
    tensors.into_iter().map(|tensor| &**tensor).collect()
}

pub fn warn_of_dropout(card: &Card, dropout: f64, design: Design, is_training: bool) {
    validate::undocumented(card, dropout != 0.0 && is_training && design.layers > 1, || {
        format!("dropout is {dropout}, which the card ignores")
    });
}

pub fn temporary(dims: &[usize]) -> Result<Vec<f32>> {
    zeroed(validate::saturating_count(dims))
}

/// Stacks tensors of three axes along a new third one.
pub fn interleave<'a>(dims: [usize; 4], tensors: impl Iterator<Item = Option<Tensor<'a>>>) -> Result<Vec<f32>> {
    let mut values = temporary(&dims)?;
    let all = view_of(&mut values, &dims);
    for (number, tensor) in tensors.enumerate() {
        if let Some(tensor) = tensor {
            copy(&tensor.unsqueezed(2), &all.narrowed(2, number..number + 1), tensor.tuning)?;
        }
    }
    Ok(values)
}

pub fn product(a: &Matrix, b: &Matrix, tuning: Tuning) -> Result<Vec<f32>> {
    let dims = [a.lengths()[0], b.lengths()[1]];
    let mut values = temporary(&dims)?;
    multiply([a, b], &view_of(&mut values, &dims), &|_, _| (), ACL_FLOAT, tuning)?;
    Ok(values)
}

/// The sum of the rows.
pub fn column_sums(rows: &[f32], width: usize) -> Vec<f32> {
    let mut sums = vec![0.0; width];
    rows.chunks(width).for_each(|row| zip(&mut sums, row).for_each(|(sum, &term)| *sum += f64::from(term)));
    sums.into_iter().map(|sum: f64| sum as f32).collect()
}
