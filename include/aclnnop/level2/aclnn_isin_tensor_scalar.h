// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_ISIN_TENSOR_SCALAR_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_ISIN_TENSOR_SCALAR_H

#include "../aclnn_isin_tensor_scalar.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_ISIN_TENSOR_SCALAR_H */
