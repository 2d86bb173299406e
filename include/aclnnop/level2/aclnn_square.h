// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_SQUARE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_SQUARE_H

#include "../aclnn_square.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_SQUARE_H */
