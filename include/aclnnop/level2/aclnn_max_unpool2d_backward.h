// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_MAX_UNPOOL2D_BACKWARD_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_MAX_UNPOOL2D_BACKWARD_H

#include "../aclnn_max_unpool2d_backward.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_MAX_UNPOOL2D_BACKWARD_H */
