//! Arithmetic and conversions, element by element.

pub mod add;
pub mod bitwise;
pub mod cast;
pub mod circular;
pub mod clamp;
pub mod complex;
pub mod copy;
pub mod div;
pub mod exponential;
mod function;
pub mod fused;
pub mod hyperbolic;
pub mod log_pairs;
pub mod logit;
pub mod modulo;
pub mod mul;
pub mod pow;
pub mod replace;
pub mod roots;
pub mod rounding;
mod scalar;
pub mod shift;
pub mod sign;
pub mod special;
pub mod sub;
pub mod sum;
