// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_UPSAMPLE_NEAREST_2D_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_UPSAMPLE_NEAREST_2D_H

#include "../aclnn_upsample_nearest_2d.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_UPSAMPLE_NEAREST_2D_H */
