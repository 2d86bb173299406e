//! Activation functions.

mod checks;
pub mod exponential;
pub mod gated;
pub mod gated_backward;
pub mod gelu;
pub mod leaky;
pub mod piecewise;
pub mod rectifiers;
pub mod sigmoid;
pub mod smooth;
pub mod softmax;
