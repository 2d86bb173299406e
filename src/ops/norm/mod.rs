//! Normalisation.

pub mod batch_norm;
pub mod group_norm;
pub mod layer_norm;
pub mod layer_norm_backward;
mod moments;
pub mod rms_norm;
