//! The work of the operators that copy a tensor and then write to it through indices.

use super::OnBadIndex;
use crate::base::{Dims, Kernel, Launch, Operand, Outcome, Plan, Result, Scalar, View};
use crate::kernels::elementwise;
use crate::kernels::scatter::{self, Reduction, Scatter};
use crate::validate;

/// What one index places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Indexing {
    /// A whole slice of the source.
    Slices,
    /// The element of the source at its own position.
    Elements,
    /// This value, which is of the output's type; there is no source.
    Value(Scalar),
}

#[derive(Clone, Copy)]
pub struct Update {
    pub axis: usize,
    pub indexing: Indexing,
    pub reduction: Reduction,
    pub on_bad_index: OnBadIndex,
}

impl Update {
    /// `out` has the shape of `input`, or both hold one element.
    pub fn plan(self, input: Operand, index: Operand, source: Option<Operand>, out: Operand) -> Result<Plan> {
        validate::packable(&input)?;
        validate::format_kept(&input, &out)?;
        // Overwriting parts of a tensor reads none of it, so it need not be initialised.
        let copies_input = input.handle != out.handle || self.reduction != Reduction::Assign;
        let in_place: &[usize] = if copies_input { &[0] } else { &[] };
        let scratch = scatter::scratch_bytes(self.reduction, out.dtype(), out.element_count());
        let kernel = UpdateKernel { update: self, copies_input, rank: input.rank().max(1) };
        let inputs = copies_input.then_some(input).into_iter().chain([index]).chain(source);
        Ok(validate::planned(inputs, [out], kernel)?.in_place(in_place).with_scratch(scratch))
    }
}

struct UpdateKernel {
    update: Update,
    copies_input: bool,
    rank: usize,
}

impl UpdateKernel {
    /// Gives a view of one element the rank of the others.
    fn with_rank<'a>(&self, view: &View<'a>) -> View<'a> {
        let ones = Dims::from_elem(1, self.rank);
        if view.element_count() == 1 { view.restrided(&ones, &ones) } else { view.clone() }
    }

    fn scatter(&self, launch: &Launch, index: &View, source: &View, out: &View) {
        let Update { axis, indexing, reduction, .. } = self.update;
        let (mut index, mut source) = (self.with_rank(index), self.with_rank(source));
        let mut strides = Dims::from_elem(0, self.rank);
        match indexing {
            Indexing::Slices => {
                strides[axis] = index.strides()[0];
                index = index.restrided(source.dims(), &strides);
            }
            Indexing::Elements => source = source.restrided(index.dims(), source.strides()),
            Indexing::Value(_) => source = source.restrided(index.dims(), &strides),
        }
        Scatter { axis, index: &index, source: &source, out }.run(reduction, launch.workspace);
    }
}

impl Kernel for UpdateKernel {
    fn run(&self, launch: &Launch) -> Outcome {
        let (input, rest) = launch.inputs.split_at(self.copies_input.into());
        let (index, out) = (&rest[0], &self.with_rank(&launch.outputs[0]));
        // A task that faults writes nothing.
        let bad = scatter::first_bad_index(index, out.dims()[self.update.axis]);
        let finding = self.update.on_bad_index.outcome(bad, "index", false)?;
        if let [input] = input {
            elementwise::copy(input, out, launch.tuning);
        }
        match self.update.indexing {
            Indexing::Value(value) => {
                elementwise::with_scalar_view(value, |value| self.scatter(launch, index, value, out))
            }
            Indexing::Slices | Indexing::Elements => self.scatter(launch, index, &rest[1], out),
        }
        Ok(finding)
    }
}
