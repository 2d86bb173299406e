// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_PERMUTE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_PERMUTE_H

#include "../aclnn_permute.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_PERMUTE_H */
