//! Three drivers own the loops, the packing, the casts and the threads, so that a formula is safe code of a few lines.
//!
//! | Driver | The formula gets | For |
//! |---|---|---|
//! | [`map`] | one element of each input | element-wise operators |
//! | [`rows`] | one dense row of each operand, along given axes | reductions, softmax, norms, scans |
//! | [`whole`] | the operands themselves | products, joins, shapes that depend on data |
#![forbid(unsafe_code)]

mod formula;
mod lanes;
mod map;
mod matmul;
mod moves;
mod optional;
mod rows;
mod source;
mod tensor;
mod whole;

pub(crate) use formula::formula;
pub use formula::{Formula, Formulas};
pub use lanes::{Lane, add_terms, dot, fill, sum, sum_of};
pub use map::{map, map_each};
pub use matmul::{Matrix, Rounding, matmul_into, matmul_then};
pub use moves::constants;
pub use optional::{dense_if_given, or_constant};
pub use rows::{Axes, rows};
pub use source::{Source, scalar_as, value_of};
pub use tensor::{Target, Tensor};
pub use whole::{Overwrites, Resized, constant, copy, rearrange, unchanged, whole};
