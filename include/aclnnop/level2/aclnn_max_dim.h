// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_MAX_DIM_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_MAX_DIM_H

#include "../aclnn_max_dim.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_MAX_DIM_H */
