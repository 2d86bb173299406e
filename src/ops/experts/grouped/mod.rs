//! A product for each expert.

mod call;
mod kernel;
mod plan;
mod shapes;
pub mod versions;
