//! Resizing images, and reading them at the points of a grid.

pub mod affine_grid;
pub mod antialiased;
pub mod cubic;
mod filter;
pub mod grid_sample;
pub mod linear;
pub mod nearest;
pub mod nearest_exact;
mod resize;
mod sampler;
pub mod separable;
