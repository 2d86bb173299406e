// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_CONSTANT_PAD_ND_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_CONSTANT_PAD_ND_H

#include "../aclnn_constant_pad_nd.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_CONSTANT_PAD_ND_H */
