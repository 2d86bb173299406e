//! Normalisation.

pub mod add_layer_norm;
pub mod add_rms_norm_quant;
pub mod batch_norm;
pub mod batch_norm_stats;
pub mod batch_norm_steps;
mod channels;
pub mod group_norm;
pub mod group_norm_backward;
pub mod group_norm_silu;
pub mod instance_norm;
pub mod layer_norm;
pub mod layer_norm_backward;
mod moments;
pub mod rms_norm;
pub mod rms_norm_backward;
pub mod rms_norm_dynamic_quant;
pub mod rms_norm_quant;
mod rows;
