//! Comparisons, tests of single values, and choosing by their results.

pub mod equality;
pub mod extremes;
pub mod logical;
pub mod matching;
pub mod order;
pub mod predicates;
mod relation;
pub mod select;
