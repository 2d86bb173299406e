// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_EQ_TENSOR_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_EQ_TENSOR_H

#include "../aclnn_eq_tensor.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_EQ_TENSOR_H */
