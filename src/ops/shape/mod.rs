//! Joining, splitting and rearranging tensors.

pub mod cat;
