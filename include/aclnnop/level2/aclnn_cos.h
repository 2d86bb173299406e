// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_COS_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_COS_H

#include "../aclnn_cos.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_COS_H */
