// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_RRELU_WITH_NOISE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_RRELU_WITH_NOISE_H

#include "../aclnn_rrelu_with_noise.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_RRELU_WITH_NOISE_H */
