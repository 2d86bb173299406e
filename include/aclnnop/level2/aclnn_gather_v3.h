// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_GATHER_V3_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_GATHER_V3_H

#include "../aclnn_gather_v3.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_GATHER_V3_H */
