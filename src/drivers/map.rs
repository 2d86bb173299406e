//! The driver that gives a formula one element of each input at a time.

use super::formula::Formulas;
use super::rows::{Axes, Job, rows};
use super::source::Source;
use crate::base::{Card, DataType, Done, Kernel, Launch, Operands, Out, Plan, Result};
use crate::validate;

/// Plans a formula on elements. Inputs are broadcast to the shape of the outputs and converted to `dtype`. A result of
/// the working type is rounded to `dtype`, and each is then converted to the type of its output.
///
/// Any output may be any of the inputs, element for element.
pub fn map<const M: usize>(
    card: &Card,
    dtype: DataType,
    inputs: impl IntoIterator<Item = impl Into<Source>>,
    outputs: [Out; M],
    formulas: impl Formulas,
) -> Result<Plan> {
    // An element is a row along no axis.
    rows(card, dtype, Axes::last(outputs[0].dims(), 0), inputs, outputs, formulas)
}

/// [`map`] for many groups of inputs, each with an output, in one plan. An output may be any input of its own group.
pub fn map_each(
    card: &Card,
    dtype: DataType,
    groups: impl IntoIterator<Item = (impl IntoIterator<Item = Source>, Out)>,
    formulas: impl Formulas + Copy,
) -> Result<Plan> {
    let (mut operands, mut jobs) = (Operands::default(), Vec::new());
    for (inputs, out) in groups.into_iter().filter(|(_, out)| !out.is_empty()) {
        let (axes, formula) = (Axes::last(out.dims(), 0), formulas.for_type(dtype)?);
        let (inputs, outputs) = (&mut inputs.into_iter(), &mut [Some(out)].into_iter());
        jobs.push(Job::new(card, dtype, axes, inputs, outputs, formula, &mut operands)?);
    }
    if jobs.is_empty() { Ok(Plan::empty()) } else { validate::planned(card, operands, Jobs(jobs)) }
}

struct Jobs(Vec<Job>);

impl Kernel for Jobs {
    fn run(&self, launch: &Launch) -> Result<Done> {
        self.0.iter().try_fold(Done::default(), |_, job| job.run(launch))
    }
}
