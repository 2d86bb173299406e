//! Convolutions in one to three dimensions, plain and transposed, and their gradients.

pub mod backward;
pub mod forward;
mod plan;
pub mod time_first;
mod types;
mod window;
