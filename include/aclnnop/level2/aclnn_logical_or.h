// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGICAL_OR_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGICAL_OR_H

#include "../aclnn_logical_or.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGICAL_OR_H */
