// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_REPEAT_INTERLEAVE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_REPEAT_INTERLEAVE_H

#include "../aclnn_repeat_interleave.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_REPEAT_INTERLEAVE_H */
