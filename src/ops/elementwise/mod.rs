//! Arithmetic and conversions, element by element.

pub mod add;
pub mod cast;
pub mod copy;
pub mod exponential;
pub mod mul;
mod scalar;
