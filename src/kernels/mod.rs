//! Arithmetic on checked views. Kernels know no handle, stream or product.

mod cpu;
pub mod embedding_backward;
pub mod gather;
mod offsets;
pub mod pool;
#[cfg(test)]
mod testing;
