// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_INDEX_FILL_TENSOR_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_INDEX_FILL_TENSOR_H

#include "../aclnn_index_fill_tensor.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_INDEX_FILL_TENSOR_H */
