// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_NORMAL_OUT_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_NORMAL_OUT_H

#include "../aclnn_normal_out.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_NORMAL_OUT_H */
