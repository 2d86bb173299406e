//! Arithmetic on checked views. Kernels know no handle, stream or product.

pub mod blocks;
pub mod convolution;
pub mod copy;
mod cpu;
pub mod embedding_backward;
pub mod exponential;
pub mod gather;
pub mod matmul;
pub mod number;
pub mod offsets;
pub mod philox;
pub mod pool;
mod runs;
pub mod saturation;
pub mod scatter;
#[cfg(test)]
mod testing;
