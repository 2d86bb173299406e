// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_ATANH_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_ATANH_H

#include "../aclnn_atanh.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_ATANH_H */
