//! Operators that fill a tensor with constants, sequences or patterns.

pub mod arange;
pub mod diagonal;
pub mod fill;
pub mod one_hot;
pub mod spaced;
