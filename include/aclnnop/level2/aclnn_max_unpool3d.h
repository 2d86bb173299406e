// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_MAX_UNPOOL3D_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_MAX_UNPOOL3D_H

#include "../aclnn_max_unpool3d.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_MAX_UNPOOL3D_H */
