// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_MAX_POOL2D_WITH_INDICES_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_MAX_POOL2D_WITH_INDICES_H

#include "../aclnn_max_pool2d_with_indices.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_MAX_POOL2D_WITH_INDICES_H */
