//! Means and maxima over the windows of an image or a volume.

pub mod adaptive;
pub mod adaptive_max;
pub mod argmax;
pub mod argmax_volume;
pub mod average;
pub mod average_backward;
pub mod average_volume;
pub mod global;
pub mod max;
mod positions;
pub mod unpool;
mod windows;
