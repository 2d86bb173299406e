// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_QUANT_MATMUL_V4_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_QUANT_MATMUL_V4_H

#include "../aclnn_quant_matmul_v4.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_QUANT_MATMUL_V4_H */
