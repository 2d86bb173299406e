// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_BATCH_MATMUL_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_BATCH_MATMUL_H

#include "../aclnn_batch_matmul.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_BATCH_MATMUL_H */
