// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_GT_TENSOR_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_GT_TENSOR_H

#include "../aclnn_gt_tensor.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_GT_TENSOR_H */
