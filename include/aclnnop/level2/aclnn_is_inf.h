// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_IS_INF_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_IS_INF_H

#include "../aclnn_is_inf.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_IS_INF_H */
