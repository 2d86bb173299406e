// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGICAL_AND_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGICAL_AND_H

#include "../aclnn_logical_and.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGICAL_AND_H */
