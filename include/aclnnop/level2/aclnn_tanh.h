// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_TANH_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_TANH_H

#include "../aclnn_tanh.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_TANH_H */
