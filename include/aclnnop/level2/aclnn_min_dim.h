// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_MIN_DIM_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_MIN_DIM_H

#include "../aclnn_min_dim.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_MIN_DIM_H */
