// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_SCATTER_PA_KV_CACHE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_SCATTER_PA_KV_CACHE_H

#include "../aclnn_scatter_pa_kv_cache.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_SCATTER_PA_KV_CACHE_H */
