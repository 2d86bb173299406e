// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_MSE_LOSS_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_MSE_LOSS_H

#include "../aclnn_mse_loss.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_MSE_LOSS_H */
