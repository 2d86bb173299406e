//! Arithmetic on checked views. Kernels know no handle, stream or product.

pub mod embedding_backward;
pub mod gather;
pub mod pool;
