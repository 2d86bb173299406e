//! Symbolic values: what the evaluator computes when shapes and attributes are left open.
//!
//! The constructors simplify as they build. They assume concrete tensors, so no dimension is negative.

mod arithmetic;
mod logic;
pub mod render;
mod sequence;
mod tensor;
mod term;
pub mod tidy;

pub use arithmetic::*;
pub use logic::*;
pub use sequence::*;
pub use tensor::*;
pub use term::*;
