// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_EXPM1_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_EXPM1_H

#include "../aclnn_expm1.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_EXPM1_H */
