// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FUSED_SGD_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FUSED_SGD_H

#include "../aclnn_fused_sgd.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FUSED_SGD_H */
