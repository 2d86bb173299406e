//! Symbolic values: what the evaluator computes when shapes and attributes are left open.
//!
//! The constructors simplify as they build. They assume concrete tensors, so no dimension is negative.
//! Simplifying one kind of term takes the others, so the files here call each other freely.

mod arithmetic;
mod comparison;
mod conditional;
mod logic;
mod op;
pub mod render;
mod rewrite;
mod sequence;
mod tensor;
mod term;
pub mod tidy;

pub use arithmetic::*;
pub use comparison::*;
pub use conditional::*;
pub use logic::*;
pub use op::*;
pub use sequence::*;
pub use tensor::*;
pub use term::*;
