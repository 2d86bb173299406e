//! Decompositions of matrices, and distances between their rows.

pub mod cholesky;
pub mod distance;
pub mod elimination;
mod matrices;
pub mod qr;
pub mod svd;
pub mod trace;
