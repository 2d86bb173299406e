// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_SOFT_MARGIN_LOSS_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_SOFT_MARGIN_LOSS_H

#include "../aclnn_soft_margin_loss.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_SOFT_MARGIN_LOSS_H */
