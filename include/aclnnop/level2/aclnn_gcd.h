// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_GCD_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_GCD_H

#include "../aclnn_gcd.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_GCD_H */
