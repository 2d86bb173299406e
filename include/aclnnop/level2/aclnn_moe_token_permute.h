// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_MOE_TOKEN_PERMUTE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_MOE_TOKEN_PERMUTE_H

#include "../aclnn_moe_token_permute.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_MOE_TOKEN_PERMUTE_H */
