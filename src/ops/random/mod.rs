//! Operators that draw random numbers, and those that apply the masks of dropout.

pub mod bernoulli;
pub mod dropout;
pub mod dropout_v3;
pub mod exponential;
pub mod multinomial;
pub mod normal;
mod origin;
pub mod permutation;
mod runs;
pub mod uniform;
