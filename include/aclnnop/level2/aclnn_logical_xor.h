// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGICAL_XOR_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGICAL_XOR_H

#include "../aclnn_logical_xor.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGICAL_XOR_H */
