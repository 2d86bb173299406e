//! Turns an operator's model into test cases, and runs cases against any aclnn library.
//!
//! `generate` and `check` share only the `case` format and `dtype`. The library shares only the names, codes and widths
//! of types and formats with them, and no arithmetic, so that a mistake in it cannot hide in its own check.

pub mod case;
pub mod check;
pub mod dtype;
#[cfg(feature = "generate")]
pub mod generate;
