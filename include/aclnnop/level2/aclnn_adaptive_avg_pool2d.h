// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_ADAPTIVE_AVG_POOL2D_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_ADAPTIVE_AVG_POOL2D_H

#include "../aclnn_adaptive_avg_pool2d.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_ADAPTIVE_AVG_POOL2D_H */
