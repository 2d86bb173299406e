//! What a formula reads: a tensor, or one value that stands for a whole tensor.

use super::lanes::lane_of;
use crate::base::DataType::{self, *};
use crate::base::{Element, In, InSlot, Launch, Operands, Result, Scalar, View};
use crate::kernels::blocks::convert_element;
use crate::kernels::copy::Constant;
use crate::kernels::number::{Number, read_element};
use crate::validate::{self, Dtypes};

pub enum Source {
    /// Converted to the operator's type first, as the next one is.
    Tensor(In),
    Scalar(Scalar),
    /// Converted straight to the working type, which may be the wider.
    Exact(Element),
}

impl From<In> for Source {
    fn from(tensor: In) -> Source {
        Source::Tensor(tensor)
    }
}

impl From<Scalar> for Source {
    fn from(scalar: Scalar) -> Source {
        Source::Scalar(scalar)
    }
}

/// Converts a scalar argument to `dtype`, which is one of [`Dtypes::CONVERTIBLE`].
pub fn scalar_as(scalar: Scalar, dtype: DataType) -> Result<Element> {
    const READABLE: Dtypes = Dtypes::CONVERTIBLE.and(&[ACL_HIFLOAT8, ACL_FLOAT8_E5M2, ACL_FLOAT8_E4M3FN]);
    validate::type_in(scalar.name, scalar.dtype, READABLE)?;
    Ok(convert_element(scalar.value, dtype))
}

/// The value of a scalar argument.
pub fn value_of<T: Number>(scalar: Scalar) -> Result<T> {
    scalar_as(scalar, T::DTYPE).map(read_element)
}

/// A [`Source`] that a plan has declared.
pub(super) enum Input {
    Tensor(InSlot),
    Constant(Constant),
}

impl Input {
    pub fn declare(source: Source, dtype: DataType, operands: &mut Operands) -> Result<Input> {
        let element = match source {
            Source::Tensor(tensor) => {
                validate::whole_bytes(&tensor)?;
                return Ok(Input::Tensor(operands.reads(tensor)));
            }
            Source::Scalar(scalar) => scalar_as(scalar, dtype)?,
            Source::Exact(element) => element,
        };
        Ok(Input::Constant(Constant::new(convert_element(element, lane_of(dtype)))))
    }

    /// Its elements, and the type that they are still to be rounded to.
    pub fn bind<'a>(&'a self, launch: &Launch<'a>, dtype: DataType) -> (View<'a>, DataType) {
        match self {
            Input::Tensor(slot) => (launch[*slot].clone(), dtype),
            Input::Constant(constant) => (constant.view(), lane_of(dtype)),
        }
    }
}
