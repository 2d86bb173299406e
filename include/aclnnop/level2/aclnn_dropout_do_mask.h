// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_DROPOUT_DO_MASK_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_DROPOUT_DO_MASK_H

#include "../aclnn_dropout_do_mask.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_DROPOUT_DO_MASK_H */
