// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_ROPE_WITH_SIN_COS_CACHE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_ROPE_WITH_SIN_COS_CACHE_H

#include "../aclnn_rope_with_sin_cos_cache.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_ROPE_WITH_SIN_COS_CACHE_H */
