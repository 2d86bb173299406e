// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_INVERSE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_INVERSE_H

#include "../aclnn_inverse.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_INVERSE_H */
