//! The channels of a batch norm.

use crate::base::Format::{ACL_FORMAT_NCDHW, ACL_FORMAT_NDHWC, ACL_FORMAT_NHWC};
use crate::ops::prelude::*;

/// Where the input has its channels.
pub struct Channels {
    dims: Dims,
    axis: usize,
    pub count: usize,
}

impl Channels {
    pub fn of(card: &Card, input: &In) -> Result<Channels> {
        validate::dtype_in(input, Dtypes::core_floats(card))?;
        if input.rank() == 5 && card.is(P950) {
            validate::format_in(input, &[ACL_FORMAT_NCDHW, ACL_FORMAT_NDHWC])?;
        }
        validate::public_format(&[input])?;
        validate::rank_within(input, 2..=8)?;
        let says_last = matches!(input.format(), ACL_FORMAT_NHWC | ACL_FORMAT_NDHWC);
        validate::undocumented(card, says_last && !card.is(P950), || {
            format!("input has the format {}", input.format())
        });
        Ok(Channels::along(input, if says_last && card.is(P950) { input.rank() - 1 } else { 1 }))
    }

    pub fn along(input: &In, axis: usize) -> Channels {
        Channels { dims: Dims::from_slice(input.dims()), axis, count: input.dims()[axis] }
    }

    /// For the single steps of a batch norm, which have at least one channel, on axis 1.
    pub fn of_step(input: &In) -> Result<Channels> {
        validate::public_format(&[input])?;
        validate::rank_within(input, 2..=8)?;
        validate::require(input.dims()[1] > 0, || {
            format!("{} has shape {:?}; it must have a channel", input.name, input.dims())
        })?;
        Ok(Channels::along(input, 1))
    }

    /// Checks that `tensor` has a value of one of the `dtypes` for each.
    pub fn check(&self, tensor: &Operand, dtypes: Dtypes) -> Result<()> {
        validate::dtype_in(tensor, dtypes)?;
        validate::shape_is(tensor, &[self.count])
    }

    /// How many axes come after them.
    pub fn trailing(&self) -> usize {
        self.dims.len() - 1 - self.axis
    }

    /// A row for each channel.
    pub fn axes(&self) -> Axes {
        Axes::along(&self.dims, &(0..self.dims.len()).filter(|&axis| axis != self.axis).collect::<Dims>())
    }

    /// A value for each channel, lined up with the input.
    pub fn aligned(&self, tensor: Option<In>, default: f64) -> Source {
        or_constant(tensor.map(|tensor| (0..self.trailing()).fold(tensor, |it, _| it.unsqueezed(1))), default)
    }
}
