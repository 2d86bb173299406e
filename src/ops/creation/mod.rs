//! Operators that write a tensor without reading one.

pub mod arange;
pub mod fill;
