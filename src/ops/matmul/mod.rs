//! Products of matrices and vectors.

pub mod addbmm;
mod addend;
pub mod addmm;
pub mod addmv;
pub mod batch;
pub(super) mod cube;
pub(super) mod factor;
pub(super) mod packed_scale;
pub mod product;
pub mod solve;
pub mod tiles;
pub mod transposed;
pub mod vectors;
pub mod weight_quant;
pub(super) mod weights;
