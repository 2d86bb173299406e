//! Arithmetic and conversions, element by element.

pub mod add;
pub mod bitwise;
pub mod cast;
pub mod clamp;
pub mod copy;
pub mod div;
pub mod exponential;
pub mod fused;
pub mod mul;
pub mod pow;
pub mod roots;
pub mod rounding;
mod scalar;
pub mod sign;
pub mod sub;
pub mod sum;
pub mod trigonometric;
