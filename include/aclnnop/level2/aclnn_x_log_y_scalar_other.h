// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_X_LOG_Y_SCALAR_OTHER_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_X_LOG_Y_SCALAR_OTHER_H

#include "../aclnn_x_log_y_scalar_other.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_X_LOG_Y_SCALAR_OTHER_H */
