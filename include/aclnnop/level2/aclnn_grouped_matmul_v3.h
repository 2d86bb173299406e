// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUPED_MATMUL_V3_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUPED_MATMUL_V3_H

#include "../aclnn_grouped_matmul_v3.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUPED_MATMUL_V3_H */
