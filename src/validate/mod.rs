//! The checks that operators share. Each words its own error: the argument, its value and what is allowed.
#![forbid(unsafe_code)]

mod array;
mod conversion;
mod dtype;
mod elementwise;
mod format;
mod manual;
mod planning;
mod promotion;
mod reuse;
mod shape;
mod unpacked;
mod value;

pub use array::*;
pub use conversion::*;
pub use dtype::*;
pub use elementwise::*;
pub use format::*;
pub use manual::*;
pub use planning::*;
pub use promotion::*;
pub use reuse::*;
pub use shape::*;
pub use unpacked::*;
pub use value::*;
