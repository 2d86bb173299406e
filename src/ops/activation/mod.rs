//! Activation functions.

pub mod softmax;
