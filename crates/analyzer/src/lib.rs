//! Reads a CANN operator's source folder and writes its interface model.
//!
//! `cpp` turns source into a small syntax tree, `eval` runs that tree on the values of `symbolic`, and `steps` draws
//! the [`model`] and the report from what the runs leave behind.

#![forbid(unsafe_code)]

mod command;
mod cpp;
mod discovery;
mod distinct;
mod eval;
pub mod model;
mod platform;
mod report;
mod repository;
mod steps;
mod symbolic;
mod target;

pub use command::{AnalyzeArgs, run, run_to};
pub use cpp::lexer;
pub use cpp::source::decode;
