// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGSIGMOID_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGSIGMOID_H

#include "../aclnn_logsigmoid.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGSIGMOID_H */
