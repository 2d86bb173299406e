// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_ADAPTIVE_AVG_POOL2D_BACKWARD_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_ADAPTIVE_AVG_POOL2D_BACKWARD_H

#include "../aclnn_adaptive_avg_pool2d_backward.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_ADAPTIVE_AVG_POOL2D_BACKWARD_H */
