//! Sums, extremes, norms, scans and sorting along axes.

pub mod amax;
pub mod cumsum;
pub mod extreme;
pub mod histogram;
pub mod logical;
pub mod median;
mod order;
pub mod product;
mod reduced;
pub mod renorm;
pub mod scan;
pub mod search;
pub mod sort;
pub mod spread;
pub mod sum;
pub mod totals;
mod types;
pub mod unique;
pub mod vector_norm;
