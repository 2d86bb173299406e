// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_NAN_TO_NUM_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_NAN_TO_NUM_H

#include "../aclnn_nan_to_num.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_NAN_TO_NUM_H */
