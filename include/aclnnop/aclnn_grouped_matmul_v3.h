// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GROUPED_MATMUL_V3_H
#define ACLSIM_ACLNNOP_ACLNN_GROUPED_MATMUL_V3_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#endif  /* ACLSIM_ACLNNOP_ACLNN_GROUPED_MATMUL_V3_H */
