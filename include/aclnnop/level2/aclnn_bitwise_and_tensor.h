// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_BITWISE_AND_TENSOR_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_BITWISE_AND_TENSOR_H

#include "../aclnn_bitwise_and_tensor.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_BITWISE_AND_TENSOR_H */
