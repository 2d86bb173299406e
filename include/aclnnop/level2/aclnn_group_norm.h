// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUP_NORM_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUP_NORM_H

#include "../aclnn_group_norm.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_GROUP_NORM_H */
