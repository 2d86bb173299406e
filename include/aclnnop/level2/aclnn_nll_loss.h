// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_NLL_LOSS_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_NLL_LOSS_H

#include "../aclnn_nll_loss.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_NLL_LOSS_H */
