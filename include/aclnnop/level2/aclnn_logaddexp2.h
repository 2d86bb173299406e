// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGADDEXP2_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGADDEXP2_H

#include "../aclnn_logaddexp2.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGADDEXP2_H */
