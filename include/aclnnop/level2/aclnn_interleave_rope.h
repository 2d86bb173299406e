// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_INTERLEAVE_ROPE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_INTERLEAVE_ROPE_H

#include "../aclnn_interleave_rope.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_INTERLEAVE_ROPE_H */
