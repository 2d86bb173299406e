//! Mixtures of experts: choosing them, sending tokens to them, their products, and joining their results.

pub mod combine;
pub mod gating;
pub mod grouped;
pub mod routing;
pub mod routing_quantised;
pub mod sampling;
mod slots;
