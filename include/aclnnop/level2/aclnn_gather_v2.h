// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_GATHER_V2_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_GATHER_V2_H

#include "../aclnn_gather_v2.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_GATHER_V2_H */
