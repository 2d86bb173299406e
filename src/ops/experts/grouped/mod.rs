//! A product for each expert.

mod call;
mod kernel;
mod shapes;
pub mod versions;
