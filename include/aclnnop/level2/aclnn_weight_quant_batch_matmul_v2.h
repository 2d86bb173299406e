// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_WEIGHT_QUANT_BATCH_MATMUL_V2_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_WEIGHT_QUANT_BATCH_MATMUL_V2_H

#include "../aclnn_weight_quant_batch_matmul_v2.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_WEIGHT_QUANT_BATCH_MATMUL_V2_H */
