//! Losses and their gradients.

pub mod binary;
pub mod classes;
pub mod cross_entropy;
pub mod ctc;
mod ctc_paths;
pub mod distance;
pub mod divergence;
pub mod margin;
pub mod nll;
pub mod nll_2d;
mod reduction;
