//! The `aclnn` and AscendCL C API on a CPU.
