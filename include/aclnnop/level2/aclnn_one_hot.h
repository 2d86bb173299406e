// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_ONE_HOT_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_ONE_HOT_H

#include "../aclnn_one_hot.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_ONE_HOT_H */
