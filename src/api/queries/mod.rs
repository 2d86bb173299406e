//! Plain functions in the operators' headers. A file's exports join the generated ones of the header with its name.

mod aclnn_trans_matmul_weight;

pub use aclnn_trans_matmul_weight::*;
