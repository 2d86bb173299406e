// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUPED_MATMUL_WEIGHT_NZ_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUPED_MATMUL_WEIGHT_NZ_H

#include "../aclnn_grouped_matmul_weight_nz.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUPED_MATMUL_WEIGHT_NZ_H */
