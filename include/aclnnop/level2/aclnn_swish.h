// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_SWISH_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_SWISH_H

#include "../aclnn_swish.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_SWISH_H */
