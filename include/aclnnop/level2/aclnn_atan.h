// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_ATAN_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_ATAN_H

#include "../aclnn_atan.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_ATAN_H */
