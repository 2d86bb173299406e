// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_TRANSFORM_BIAS_RESCALE_QKV_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_TRANSFORM_BIAS_RESCALE_QKV_H

#include "../aclnn_transform_bias_rescale_qkv.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_TRANSFORM_BIAS_RESCALE_QKV_H */
