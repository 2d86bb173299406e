// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_MOE_COMPUTE_EXPERT_TOKENS_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_MOE_COMPUTE_EXPERT_TOKENS_H

#include "../aclnn_moe_compute_expert_tokens.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_MOE_COMPUTE_EXPERT_TOKENS_H */
