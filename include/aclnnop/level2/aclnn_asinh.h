// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_ASINH_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_ASINH_H

#include "../aclnn_asinh.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_ASINH_H */
