//! Attention for training: a forward pass that keeps the maximum and the sum of each softmax, and its gradient.

pub mod backward;
pub mod forward;
mod scores;
mod shape;
mod sparse;
pub mod v4;
