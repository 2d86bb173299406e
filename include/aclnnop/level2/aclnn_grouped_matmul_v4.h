// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUPED_MATMUL_V4_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUPED_MATMUL_V4_H

#include "../aclnn_grouped_matmul_v4.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUPED_MATMUL_V4_H */
