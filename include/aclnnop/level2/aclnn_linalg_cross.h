// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_LINALG_CROSS_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_LINALG_CROSS_H

#include "../aclnn_linalg_cross.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_LINALG_CROSS_H */
