//! Activation functions.

pub mod gated;
pub mod gelu;
pub mod rectifiers;
pub mod sigmoid;
pub mod softmax;
pub mod swi_glu_backward;
