// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_ROTARY_POSITION_EMBEDDING_GRAD_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_ROTARY_POSITION_EMBEDDING_GRAD_H

#include "../aclnn_rotary_position_embedding_grad.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_ROTARY_POSITION_EMBEDDING_GRAD_H */
