// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_BINARY_CROSS_ENTROPY_WITH_LOGITS_BACKWARD_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_BINARY_CROSS_ENTROPY_WITH_LOGITS_BACKWARD_H

#include "../aclnn_binary_cross_entropy_with_logits_backward.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_BINARY_CROSS_ENTROPY_WITH_LOGITS_BACKWARD_H */
