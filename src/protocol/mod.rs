//! What the library and the `aclsim` command agree on: settings, products and the report.
//!
//! The command compiles this module by path instead of linking the library, so it refers to nothing outside itself.
#![forbid(unsafe_code)]

pub mod fault;
pub mod generation;
pub mod junit;
pub mod kind;
pub mod product;
pub mod report;
pub mod settings;
pub mod suppressions;
