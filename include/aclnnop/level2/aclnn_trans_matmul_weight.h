// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_TRANS_MATMUL_WEIGHT_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_TRANS_MATMUL_WEIGHT_H

#include "../aclnn_trans_matmul_weight.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_TRANS_MATMUL_WEIGHT_H */
