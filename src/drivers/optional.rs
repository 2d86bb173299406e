//! Optional operands.

use std::borrow::Cow;

use super::source::Source;
use super::tensor::Tensor;
use crate::base::{In, Result};
use crate::kernels::number::Number;

/// The elements of a tensor, if it is given.
pub fn dense_if_given<'a, T: Number>(tensor: &'a Option<Tensor>) -> Result<Option<Cow<'a, [T]>>> {
    tensor.as_ref().map(Tensor::dense).transpose()
}

/// An optional input, or the value that stands for it.
pub fn or_constant(tensor: Option<In>, value: f64) -> Source {
    tensor.map_or(Source::Exact(value.into()), Source::Tensor)
}
