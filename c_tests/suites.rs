//! The Rust tests that look at the library from outside, in one binary so that it is linked once.
//!
//! A suite keeps its C programs in a subfolder, where `main.rs` does not run them.

mod api_tables;
mod headers;
mod layers;
mod misuse;
// Cargo runs no tests of a build script.
#[path = "../build/null_status.rs"]
mod null_status;
mod support;
