// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_AMAX_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_AMAX_H

#include "../aclnn_amax.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_AMAX_H */
