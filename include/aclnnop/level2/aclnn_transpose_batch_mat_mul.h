// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_TRANSPOSE_BATCH_MAT_MUL_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_TRANSPOSE_BATCH_MAT_MUL_H

#include "../aclnn_transpose_batch_mat_mul.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_TRANSPOSE_BATCH_MAT_MUL_H */
