//! The driver that gives a formula one element of each input at a time.

use super::formula::Formulas;
use super::rows::{Axes, rows};
use super::source::Source;
use crate::base::{Card, DataType, Out, Plan, Result};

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
