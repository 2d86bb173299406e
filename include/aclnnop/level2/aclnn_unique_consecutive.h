// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_UNIQUE_CONSECUTIVE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_UNIQUE_CONSECUTIVE_H

#include "../aclnn_unique_consecutive.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_UNIQUE_CONSECUTIVE_H */
