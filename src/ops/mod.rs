//! The operators, by family. Each is one `pub fn aclnn*`, from which `build.rs` writes its two exports.
#![forbid(unsafe_code)]
#![allow(non_snake_case, clippy::too_many_arguments)]

pub mod activation;
pub mod attention;
mod bad_index;
pub mod compare;
pub mod convolution;
pub mod creation;
pub mod elementwise;
pub mod experts;
pub mod foreach;
pub mod indexing;
pub mod linalg;
pub mod loss;
pub mod matmul;
pub mod norm;
pub mod optimizer;
pub mod pooling;
mod prelude;
pub mod quantization;
pub mod random;
pub mod recurrent;
pub mod reduction;
pub mod resampling;
pub mod shape;
