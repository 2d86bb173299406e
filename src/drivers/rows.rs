//! The driver that gives a formula one dense row of each operand at a time.

use smallvec::SmallVec;

use super::formula::{Formula, Formulas};
use super::lanes::lane_of;
use super::source::{Input, Source};
use crate::base::{Card, DataType, Dims, Done, Kernel, Launch, Operands, Out, OutSlot, Plan, Restride, Result};
use crate::kernels::blocks::{self, Reader, Writer};
use crate::kernels::saturation::saturate;
use crate::validate;

/// A shape, split into the axes that number the rows and those that a row runs along.
pub struct Axes {
    /// The positions of the former and then of the latter, and their lengths in that order.
    order: Dims,
    dims: Dims,
    outer: usize,
}

impl Axes {
    /// Rows along these axes of `dims`, in row-major order. A shape of rank 0 has one row of one element.
    pub fn along(dims: &[usize], axes: &[usize]) -> Axes {
        let mut order: Dims = (0..dims.len()).filter(|axis| !axes.contains(axis)).collect();
        let outer = order.len();
        order.extend((0..dims.len()).filter(|axis| axes.contains(axis)));
        Axes { dims: order.iter().map(|&axis| dims[axis]).collect(), order, outer }
    }

    /// Rows along the last `count` axes.
    pub fn last(dims: &[usize], count: usize) -> Axes {
        Axes { order: (0..dims.len()).collect(), dims: Dims::from_slice(dims), outer: dims.len() - count }
    }

    fn row_count(&self) -> usize {
        self.dims[..self.outer].iter().product()
    }

    /// An input with its rows last, repeated where it has fewer rows, and the length of one.
    fn arrange_input<V: Restride>(&self, input: &V) -> (V, usize) {
        let (own, mut dims) = (input.geometry().0, Dims::from_elem(1, self.order.len()));
        dims.iter_mut().rev().zip(own.iter().rev()).for_each(|(length, own)| *length = *own);
        (0..self.outer).for_each(|place| dims[self.order[place]] = self.dims[place]);
        let row_length = self.order[self.outer..].iter().map(|&axis| dims[axis]).product();
        (input.broadcast_to(&dims).permuted(&self.order), row_length)
    }
}

/// Plans a formula on rows. Inputs are converted to `dtype`; results are rounded to it and then converted to the type of
/// their output. To round only once, pass the working type.
///
/// - An input is aligned with the shape at its last axis, and repeated along the axes that number the rows. Its own
///   lengths on the others make its row. A scalar gives a full row.
/// - So do those of an output that has the shape's rank. Any other is divided evenly among the rows, in row-major order.
/// - An output that is `None` gets a full row, which is thrown away.
/// - Any output may be any of the inputs, element for element.
pub fn rows(
    card: &Card,
    dtype: DataType,
    axes: Axes,
    inputs: impl IntoIterator<Item = impl Into<Source>>,
    outputs: impl IntoIterator<Item = impl Into<Option<Out>>>,
    formulas: impl Formulas,
) -> Result<Plan> {
    let (mut inputs, mut outputs) = (inputs.into_iter().map(Into::into), outputs.into_iter().map(Into::into));
    let mut operands = Operands::default();
    let job = Job::new(card, dtype, axes, &mut inputs, &mut outputs, formulas.for_type(dtype)?, &mut operands)?;
    if operands.writes_nothing() { Ok(Plan::empty()) } else { validate::planned(card, operands, job) }
}

/// One formula with its operands.
pub(super) struct Job {
    dtype: DataType,
    axes: Axes,
    inputs: SmallVec<[Input; 3]>,
    outputs: SmallVec<[Option<OutSlot>; 2]>,
    formula: Formula,
}

impl Job {
    pub fn new(
        card: &Card,
        dtype: DataType,
        axes: Axes,
        inputs: &mut dyn Iterator<Item = Source>,
        outputs: &mut dyn Iterator<Item = Option<Out>>,
        formula: Formula,
        operands: &mut Operands,
    ) -> Result<Job> {
        let first = operands.all().len();
        let inputs: SmallVec<_> =
            inputs.map(|source| Input::declare(source, dtype, operands)).collect::<Result<_>>()?;
        let may_be = first..operands.all().len();
        let mut job = Job { dtype, axes, inputs, outputs: SmallVec::new(), formula };
        for out in outputs {
            if let Some(out) = out.as_ref().filter(|out| !out.is_empty()) {
                validate::convertible(card, job.rounding(job.outputs.len()), out)?;
                validate::whole_bytes(out)?;
            }
            job.outputs.push(out.map(|out| operands.overwrites(out, may_be.clone())));
        }
        let counts = (job.formula.input_count, job.formula.outputs.len());
        assert_eq!((job.inputs.len(), job.outputs.len()), counts, "the formula has a parameter for each operand");
        Ok(job)
    }

    fn rounding(&self, output: usize) -> DataType {
        let (lane, is_rounded) = self.formula.outputs[output];
        if is_rounded { self.dtype } else { lane }
    }
}

impl Kernel for Job {
    fn run(&self, launch: &Launch) -> Result<Done> {
        let Job { dtype, axes, .. } = self;
        let (rows, full_row) = (axes.row_count(), axes.dims[axes.outer..].iter().product());
        let readers = self.inputs.iter().map(|input| {
            let (view, rounding) = input.bind(launch, *dtype);
            let (view, row_length) = match input {
                Input::Tensor(_) if axes.outer < axes.dims.len() => axes.arrange_input(&view),
                _ => (view.broadcast_to(&axes.dims), full_row),
            };
            Reader::new(view, row_length, rounding, lane_of(*dtype))
        });
        let writers = self.outputs.iter().enumerate().map(|(number, slot)| {
            let view = slot.map(|slot| match &launch[slot] {
                view if view.dims().len() == axes.order.len() => view.permuted(&axes.order),
                view => view.clone(),
            });
            let row_length = view.as_ref().map_or(full_row, |view| view.element_count() / rows.max(1));
            Writer::new(view, row_length, self.rounding(number), self.formula.outputs[number].0)
        });
        let (readers, writers): (SmallVec<[_; 3]>, SmallVec<[_; 1]>) = (readers.collect(), writers.collect());
        blocks::run(rows, &readers, &writers, launch.tuning, &*self.formula.apply)?;
        for (number, slot) in self.outputs.iter().enumerate().filter(|_| launch.saturates) {
            slot.map_or(Ok(()), |slot| saturate(launch, &launch[slot], self.rounding(number)))?;
        }
        Ok(Done::default())
    }
}
