// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUP_NORM_SILU_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUP_NORM_SILU_H

#include "../aclnn_group_norm_silu.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUP_NORM_SILU_H */
