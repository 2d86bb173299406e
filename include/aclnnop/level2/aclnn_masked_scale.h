// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_MASKED_SCALE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_MASKED_SCALE_H

#include "../aclnn_masked_scale.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_MASKED_SCALE_H */
