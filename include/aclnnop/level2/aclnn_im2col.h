// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_IM2COL_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_IM2COL_H

#include "../aclnn_im2col.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_IM2COL_H */
