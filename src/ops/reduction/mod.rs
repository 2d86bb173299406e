//! Sums, extremes, norms, scans and sorting along axes.

pub mod cumsum;
pub mod extreme;
pub mod logical;
mod order;
mod reduced;
pub mod sort;
pub mod sum;
pub mod vector_norm;
