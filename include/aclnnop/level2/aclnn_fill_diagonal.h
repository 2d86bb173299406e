// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FILL_DIAGONAL_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FILL_DIAGONAL_H

#include "../aclnn_fill_diagonal.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FILL_DIAGONAL_H */
