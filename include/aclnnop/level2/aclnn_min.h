// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_MIN_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_MIN_H

#include "../aclnn_min.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_MIN_H */
