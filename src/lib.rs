//! The `aclnn` and AscendCL C API on a CPU, with every misuse reported at its call site.
//!
//! C and C++ programs link against the shared library. A Rust program calls the same functions from this crate.
#![cfg_attr(test, allow(dead_code, unused_imports))]

mod api;
mod base;
mod boundary;
mod drivers;
mod kernels;
mod ops;
mod os;
mod runtime;
mod sanitizer;
mod validate;

pub use api::*;
pub use base::status::*;
pub use base::{DataType, Format};
pub use boundary::c_types::*;
