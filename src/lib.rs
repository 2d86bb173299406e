//! The `aclnn` and AscendCL C API on a CPU.

pub mod base;
pub mod kernels;
pub mod protocol;
