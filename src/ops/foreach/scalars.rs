//! The four forms in which an operator on lists gets its scalars.

use super::formulas::Arithmetic;
use super::lists::Lists;
use crate::ops::prelude::*;

impl<const N: usize> Lists<N> {
    /// A scalar must be of the tensors' kind, and is rounded to FLOAT16 for those unless the kernel `takes_float`.
    pub fn scalar(&self, scalar: Scalar, takes_float: bool) -> Result<Element> {
        let (allowed, dtype) = match self.dtype {
            _ if self.count() == 0 => return Ok(0.into()),
            ACL_FLOAT16 if takes_float => (Dtypes::FLOATS, ACL_FLOAT),
            ACL_FLOAT16 => (Dtypes::of(&[ACL_FLOAT16, ACL_DOUBLE]), ACL_FLOAT16),
            ACL_FLOAT | ACL_BF16 => (Dtypes::of(&[ACL_FLOAT, ACL_DOUBLE]), ACL_FLOAT),
            _ => (Dtypes::INDEX, ACL_INT32),
        };
        validate::type_in(scalar.name, scalar.dtype, allowed)?;
        scalar_as(scalar, dtype)
    }

    /// Plans a formula that also gets `scalar`, a tensor of one element. Where the kernel `takes_float`, that may be a
    /// FLOAT for tensors of FLOAT16.
    pub fn plan_with_tensor(self, card: &Card, scalar: In, takes_float: bool, formula: Arithmetic) -> Result<Plan> {
        if self.count() == 0 {
            return Ok(Plan::empty());
        }
        let (own, wide) = match self.dtype {
            ACL_FLOAT16 => (ACL_FLOAT16, ACL_DOUBLE),
            ACL_FLOAT | ACL_BF16 => (ACL_FLOAT, ACL_DOUBLE),
            _ => (ACL_INT32, ACL_INT64),
        };
        let kernels = Dtypes::of(&[own]).and_if(takes_float && own == ACL_FLOAT16, &[ACL_FLOAT]);
        // The written entry points let the widest type of the kind pass, and then find no kernel for it.
        validate::dtype_in(&scalar, kernels.and_if(!self.is_generated, &[wide]))?;
        validate::dtype_in(&scalar, kernels)
            .and(validate::rank_at_most(&scalar, 8))
            .and(validate::count_is(&scalar, 1))
            .map_err(|error| self.in_tiling(error))?;
        self.plan(card, |_| Some(scalar.broadcast_to(&[]).into()), formula)
    }

    /// Plans a formula that also gets the element of `scalars` for its position. That tensor has the type of the lists.
    pub fn plan_with_elements(self, card: &Card, scalars: In, formula: Arithmetic) -> Result<Plan> {
        if self.count() > 0 {
            let is_typed = validate::of_type(&scalars, &[self.dtype]);
            if self.is_generated {
                is_typed.clone()?;
            } else {
                validate::taken_for_contiguous(card, &scalars);
            }
            is_typed
                .and(validate::rank_at_most(&scalars, 8))
                .and(validate::count_is(&scalars, self.count()))
                .map_err(|error| self.in_tiling(error))?;
        }
        let scalar_at = |mut position: usize| {
            let mut skipped = 0;
            for (length, stride) in zip(scalars.dims(), scalars.strides()).rev() {
                (skipped, position) = (skipped + position % length * stride, position / length);
            }
            Some(scalars.restrided(&[], &[], skipped).into())
        };
        self.plan(card, scalar_at, formula)
    }

    /// Plans a formula that also gets the member of `scalars` for its position, as a FLOAT or an INT32.
    pub fn plan_with_scalars(self, card: &Card, scalars: Scalars, formula: Arithmetic) -> Result<Plan> {
        validate::same_length(&scalars, &self.inputs[0]).map_err(validate::in_tiling)?;
        let dtype = working_type(self.dtype);
        let values = scalars.iter().map(|&scalar| scalar_as(scalar, dtype)).collect::<Result<Vec<_>>>()?;
        self.plan(card, |position| Some(Source::Exact(values[position])), formula)
    }

    /// Plans a formula that also gets [`Self::scalar`].
    pub fn plan_with_scalar(self, card: &Card, scalar: Scalar, takes_float: bool, formula: Arithmetic) -> Result<Plan> {
        let scalar = self.scalar(scalar, takes_float)?;
        self.plan(card, |_| Some(Source::Exact(scalar)), formula)
    }

    fn in_tiling(&self, error: Error) -> Error {
        if self.is_generated { validate::in_tiling(error) } else { validate::in_planning(error) }
    }
}
