// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_RIGHT_SHIFT_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_RIGHT_SHIFT_H

#include "../aclnn_right_shift.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_RIGHT_SHIFT_H */
