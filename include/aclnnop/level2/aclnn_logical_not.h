// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGICAL_NOT_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGICAL_NOT_H

#include "../aclnn_logical_not.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGICAL_NOT_H */
