// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FLOOR_DIVIDE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FLOOR_DIVIDE_H

#include "../aclnn_floor_divide.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FLOOR_DIVIDE_H */
