//! Operators that draw random numbers, and those that apply the masks of dropout.

pub mod bernoulli;
pub mod dropout;
pub mod multinomial;
pub mod normal;
pub mod permutation;
mod runs;
pub mod uniform;
