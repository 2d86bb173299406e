// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_DROPOUT_GEN_MASK_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_DROPOUT_GEN_MASK_H

#include "../aclnn_dropout_gen_mask.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_DROPOUT_GEN_MASK_H */
