// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_LEFT_SHIFT_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_LEFT_SHIFT_H

#include "../aclnn_left_shift.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_LEFT_SHIFT_H */
