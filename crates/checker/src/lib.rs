//! Turns an operator's model into test cases, and runs cases against any aclnn library.
//!
//! `generate` and `check` share only the `case` format and the table of `dtype`s. Nothing here is shared with the
//! library, so that a mistake in it cannot hide in its own check.

pub mod case;
pub mod check;
pub mod dtype;
#[cfg(feature = "generate")]
pub mod generate;
