//! What nearly every operator uses.

pub use std::iter::zip;

pub use num_complex::{Complex32, Complex64};

pub use crate::base::DataType::{self, *};
pub use crate::base::parameter::*;
pub use crate::base::{A2, Card, NEWER, P310B, P310P, P910, P950};
pub use crate::base::{Dims, Done, Element, Error, Launch, Operands, Plan, Restride, Result, Reuse};
pub(crate) use crate::drivers::*;
pub use crate::kernels::number::{Number, working_type, zeroed};
pub(crate) use crate::validate::{self, Category, Dtypes};
