// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_KL_DIV_BACKWARD_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_KL_DIV_BACKWARD_H

#include "../aclnn_kl_div_backward.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_KL_DIV_BACKWARD_H */
