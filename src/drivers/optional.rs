//! Optional operands of `whole`.

use std::borrow::Cow;

use super::tensor::Tensor;
use crate::base::Result;
use crate::kernels::number::Number;

/// The elements of a tensor, if it is given.
pub fn dense_if_given<'a, T: Number>(tensor: &'a Option<Tensor>) -> Result<Option<Cow<'a, [T]>>> {
    tensor.as_ref().map(Tensor::dense).transpose()
}
