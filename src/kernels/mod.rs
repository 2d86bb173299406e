//! Arithmetic on checked views. Kernels know no handle, stream or product.

mod cpu;
pub mod elementwise;
pub mod embedding_backward;
pub mod gather;
pub mod number;
mod offsets;
pub mod pool;
pub mod scatter;
mod strided;
#[cfg(test)]
mod testing;
