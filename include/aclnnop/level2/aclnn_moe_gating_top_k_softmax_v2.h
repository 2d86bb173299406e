// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_MOE_GATING_TOP_K_SOFTMAX_V2_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_MOE_GATING_TOP_K_SOFTMAX_V2_H

#include "../aclnn_moe_gating_top_k_softmax_v2.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_MOE_GATING_TOP_K_SOFTMAX_V2_H */
