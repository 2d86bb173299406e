// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_APPLY_TOP_K_TOP_P_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_APPLY_TOP_K_TOP_P_H

#include "../aclnn_apply_top_k_top_p.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_APPLY_TOP_K_TOP_P_H */
