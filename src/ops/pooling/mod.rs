//! Means and maxima over the windows of an image.

pub mod adaptive;
pub mod argmax;
pub mod average;
pub mod max;
mod windows;
